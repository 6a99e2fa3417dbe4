#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace costprof::chain {

/// A value as a debugger shows it: one line of text, which opens into its parts.
struct ShownValue {
    std::string name;
    std::string text;
    /// Empty if it is not known.
    std::string type;
    size_t parts = 0;
    /// Whether the parts are items, with names such as "[0]".
    bool is_list = false;
    /// Makes a part when it is asked for, since a value may have millions.
    std::function<ShownValue(size_t)> part;
};

}  // namespace costprof::chain
