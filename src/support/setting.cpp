#include "support/setting.hpp"

#include <algorithm>
#include <array>

namespace costprof {
namespace {

#define COSTPROF_NAME(name) std::string_view(#name),
constexpr std::array setting_names{COSTPROF_SETTINGS(COSTPROF_NAME)};
#undef COSTPROF_NAME

/// U+FDD0, which Unicode reserves for a program's internal use.
constexpr std::string_view placeholder_mark = "\xef\xb7\x90";

std::string spell_setting(std::string_view name, Spelling spelling) {
    if (spelling == Spelling::name) return fmt::format("`{}`", name);
    std::string flag = fmt::format("--{}", name);
    std::ranges::replace(flag, '_', '-');
    return flag;
}

}  // namespace

std::string placeholder(Setting setting) {
    return fmt::format("{0}{1}{0}", placeholder_mark, setting_names[static_cast<size_t>(setting)]);
}

std::string spell_settings(std::string_view text, Spelling spelling) {
    std::string result(text);
    if (text.find(placeholder_mark) == std::string_view::npos) return result;
    for (size_t index = 0; index < setting_names.size(); ++index) {
        const std::string wanted = placeholder(static_cast<Setting>(index));
        for (size_t at = 0; (at = result.find(wanted, at)) != std::string::npos;) {
            result.replace(at, wanted.size(), spell_setting(setting_names[index], spelling));
        }
    }
    return result;
}

}  // namespace costprof
