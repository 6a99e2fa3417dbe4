#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace costprof::diagnose {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Whether any of the parts occurs in the text.
inline bool mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    });
}

}  // namespace costprof::diagnose
