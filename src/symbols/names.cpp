#include "symbols/names.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "bridge/formats.hpp"
#include "wasm/reader.hpp"

namespace costprof::symbols {
namespace {

constexpr uint8_t module_name_subsection = 0;
constexpr uint8_t function_names_subsection = 1;
/// Far longer than any real name. It bounds the recursion over nested types.
constexpr size_t max_shortened_name = 4096;

/// Calls `read` with each such subsection of the name section, up to any damage.
template <typename Read>
void read_name_subsections(std::span<const wasm::Section> sections, uint8_t wanted, Read read) {
    const auto section = std::ranges::find(sections, "name", &wasm::Section::name);
    if (section == sections.end()) return;
    try {
        for (wasm::Reader subsections(section->data); !subsections.done();) {
            const uint8_t id = subsections.byte();
            wasm::Reader entries(subsections.bytes(subsections.u32()));
            if (id == wanted) read(entries);
        }
    } catch (const InputError&) {
        return;
    }
}

/// Splits at each separator that is not inside brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separator) {
    std::vector<std::string_view> parts;
    size_t begin = 0;
    int depth = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const bool arrow = c == '>' && i > 0 && text[i - 1] == '-';
        if (c == '<' || c == '(' || c == '[' || c == '{') ++depth;
        if ((c == '>' && !arrow) || c == ')' || c == ']' || c == '}') --depth;
        if (c == separator.front() && depth == 0 && i >= begin &&
            text.substr(i).starts_with(separator)) {
            parts.push_back(text.substr(begin, i - begin));
            begin = i + separator.size();
        }
    }
    parts.push_back(text.substr(begin));
    return parts;
}

/// "&mut alloc::vec::Vec<u8>" becomes "Vec".
std::string short_type(std::string_view type) {
    for (const std::string_view prefix : {"&", "mut ", "*const ", "*mut ", "dyn "}) {
        if (type.starts_with(prefix)) return short_type(type.substr(prefix.size()));
    }
    if (type.starts_with('[')) return type.find(';') == std::string_view::npos ? "slice" : "array";
    if (type.starts_with('(')) return "tuple";
    const std::string_view last = split_outside_brackets(type, "::").back();
    return std::string(last.substr(0, last.find('<')));
}

/// The type in "<Type as Trait>", "<impl Trait for Type>", "<impl Type>" or "<Type>".
std::string implementing_type(std::string_view segment) {
    std::string_view inside = segment.substr(1, segment.size() - 2);
    if (inside.starts_with("impl ")) inside.remove_prefix(5);
    const auto sides =
        split_outside_brackets(split_outside_brackets(inside, " for ").back(), " as ");
    const std::string type = short_type(sides.front());
    // For a blanket implementation, the trait is a more useful name than "T".
    return type.size() <= 1 && sides.size() > 1 ? short_type(sides.back()) : type;
}

}  // namespace

std::map<uint32_t, std::string> function_names(std::span<const wasm::Section> sections) {
    std::map<uint32_t, std::string> names;
    read_name_subsections(sections, function_names_subsection, [&](wasm::Reader& entries) {
        for (uint32_t left = entries.u32(); left > 0; --left) {
            const uint32_t function = entries.u32();
            names.emplace_hint(names.end(), function, entries.name());
        }
    });
    return names;
}

std::string module_name(std::span<const wasm::Section> sections) {
    constexpr size_t longest = 64;
    std::string name;
    read_name_subsections(sections, module_name_subsection,
                          [&](wasm::Reader& entries) { name = entries.name(); });
    name = name.substr(0, name.find('.'));
    const bool is_plain = std::ranges::all_of(name, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    });
    return is_plain && name.size() <= longest ? name : "";
}

std::string without_hash(const std::string& name) {
    constexpr size_t hash_digits = 16;
    const size_t hash = name.rfind("::h");
    if (hash == std::string::npos || name.size() - hash != 3 + hash_digits ||
        !from_hex(name.substr(hash + 3))) {
        return name;
    }
    // Mangled again, its escapes such as "$LT$" are undone too.
    std::string symbol = "_ZN";
    for (const std::string_view segment : split_outside_brackets(name, "::"))
        symbol += std::to_string(segment.size()).append(segment);
    const std::string demangled = demangle(symbol + "E");
    return demangled.starts_with("_ZN") ? name.substr(0, hash) : demangled;
}

std::string demangle(std::string_view symbol) {
    return std::string(formats::demangle({as_bytes(symbol).data(), symbol.size()}));
}

std::string without_modules(std::string_view type) {
    std::string text;
    for (size_t at = 0; at < type.size(); ++at) {
        if (type.substr(at).starts_with("::")) {
            text.erase(text.find_last_of("<(&[*, ") + 1);
            ++at;
        } else {
            text += type[at];
        }
    }
    // Nobody writes the default allocator.
    constexpr std::string_view allocator = ", Global>";
    for (size_t at = 0; (at = text.find(allocator, at)) != std::string::npos;) {
        text.replace(at, allocator.size(), ">");
    }
    return text;
}

std::vector<std::string> generic_arguments(std::string_view instance) {
    std::vector<std::string> arguments;
    const size_t open = instance.find('<');
    if (open == std::string_view::npos || !instance.ends_with('>')) return arguments;
    const std::string_view list = instance.substr(open + 1, instance.size() - open - 2);
    for (const std::string_view argument : split_outside_brackets(list, ", ")) {
        arguments.push_back(without_modules(argument));
    }
    return arguments;
}

std::string short_name(std::string_view demangled) {
    if (demangled.size() > max_shortened_name) {
        return std::string(demangled.substr(0, max_shortened_name));
    }
    const auto segments = split_outside_brackets(demangled, "::");
    if (segments.size() == 1) return std::string(demangled);

    std::string owner;
    std::string name;
    bool name_is_type = false;
    bool in_closure = false;
    for (size_t i = 0; i < segments.size(); ++i) {
        const std::string_view segment = segments[i];
        if (segment.empty()) continue;
        if (segment.starts_with('{')) {
            in_closure = in_closure || segment.find("closure") != std::string_view::npos;
            continue;
        }
        const bool bracketed = segment.starts_with('<');
        if (bracketed && i > 0 && !segment.starts_with("<impl ")) continue;  // generic arguments
        owner = name_is_type ? name : "";
        name = bracketed ? implementing_type(segment) : segment.substr(0, segment.find('<'));
        name_is_type = bracketed || (segment[0] >= 'A' && segment[0] <= 'Z');
        in_closure = false;
    }
    return (owner.empty() ? "" : owner + "::") + name + (in_closure ? "::{closure}" : "");
}

}  // namespace costprof::symbols
