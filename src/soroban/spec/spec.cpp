#include "soroban/spec/spec.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/xdr/bridge.hpp"
#include "support/text.hpp"
#include "wasm/module.hpp"

namespace costprof::soroban {
namespace {

std::vector<SpecType> read_spec_types(const rust::Vec<formats::SpecType>& types) {
    std::vector<SpecType> read;
    read.reserve(types.size());
    for (const formats::SpecType& type : types) {
        read.push_back({std::string(type.kind), read_spec_types(type.parts),
                        text_from_rust(type.name), type.length});
    }
    return read;
}

std::vector<SpecField> read_spec_fields(const formats::SpecEntry& entry) {
    std::vector<SpecField> fields;
    for (const formats::SpecMember& field : entry.members) {
        fields.push_back({text_from_rust(field.name), text_from_rust(field.doc),
                          read_spec_types(field.types).front()});
    }
    return fields;
}

SpecFunction read_spec_function(const formats::SpecEntry& entry) {
    SpecFunction function{text_from_rust(entry.name), text_from_rust(entry.doc),
                          read_spec_fields(entry)};
    if (!entry.outputs.empty()) function.output = read_spec_types(entry.outputs).front();
    return function;
}

UserType read_enum(UserType::Kind kind, const formats::SpecEntry& entry) {
    UserType type{.kind = kind};
    for (const formats::SpecMember& one : entry.members) {
        type.cases.push_back({text_from_rust(one.name), text_from_rust(one.doc), one.number,
                              read_spec_types(one.types)});
    }
    return type;
}

void add_spec_entry(Spec& spec, const formats::SpecEntry& entry) {
    using Kind = UserType::Kind;
    using EntryKind = formats::SpecEntryKind;
    const std::string name = text_from_rust(entry.name);
    if (entry.kind == EntryKind::function && spec.find_function(name) == nullptr) {
        spec.functions.push_back(read_spec_function(entry));
    } else if (entry.kind == EntryKind::structure) {
        spec.types.emplace(name, UserType{Kind::structure, read_spec_fields(entry)});
    } else if (entry.kind == EntryKind::enum_with_values) {
        spec.types.emplace(name, read_enum(Kind::enum_with_values, entry));
    } else if (entry.kind == EntryKind::integer_enum) {
        spec.types.emplace(name, read_enum(Kind::integer_enum, entry));
    } else if (entry.kind == EntryKind::error_enum) {
        // Crates that are linked together often each have an enum called `Error`.
        const auto cases = read_enum(Kind::error_enum, entry).cases;
        auto& known = spec.types.emplace(name, UserType{Kind::error_enum}).first->second;
        if (known.kind == Kind::error_enum) {
            known.cases.insert(known.cases.end(), cases.begin(), cases.end());
        }
    }
}

/// One case for each name.
std::vector<SpecCase> errors_numbered(const Spec& spec, uint32_t number) {
    std::vector<SpecCase> found;
    for (const auto& [name, type] : spec.types) {
        for (const SpecCase& one : type.cases) {
            if (type.kind == UserType::Kind::error_enum && one.number == number &&
                std::ranges::count(found, one.name, &SpecCase::name) == 0) {
                found.push_back(one);
            }
        }
    }
    return found;
}

}  // namespace

const SpecFunction* Spec::find_function(std::string_view name) const {
    const auto found = std::ranges::find(functions, name, &SpecFunction::name);
    return found == functions.end() ? nullptr : &*found;
}

std::optional<SpecCase> Spec::find_error(uint32_t number) const {
    const std::vector<SpecCase> cases = errors_numbered(*this, number);
    if (cases.empty()) return std::nullopt;
    return SpecCase{join(error_names(number), " or "), cases.size() == 1 ? cases[0].doc : "",
                    number};
}

std::vector<std::string> Spec::error_names(uint32_t number) const {
    std::vector<std::string> names;
    std::ranges::transform(errors_numbered(*this, number), std::back_inserter(names),
                           &SpecCase::name);
    return names;
}

Bytes joined_sections(ByteView module, std::string_view name) {
    Bytes joined;
    for (const wasm::Section& section : wasm::read_sections(module)) {
        if (section.id == 0 && section.name == name) {
            joined.insert(joined.end(), section.data.begin(), section.data.end());
        }
    }
    return joined;
}

Spec read_spec(ByteView module) {
    const Bytes section = joined_sections(module, "contractspecv0");
    Spec spec;
    try {
        for (const formats::SpecEntry& entry : formats::read_spec(to_rust(section))) {
            add_spec_entry(spec, entry);
        }
    } catch (const std::exception& error) {
        throw InputError("its contractspecv0 section is damaged ({}); build the contract again",
                         error.what());
    }
    return spec;
}

Spec readable_spec(ByteView module) {
    try {
        return read_spec(module);
    } catch (const InputError&) {
        return {};
    }
}

bool is_callable(const SpecFunction& function) {
    return !function.name.starts_with("__");
}

std::vector<std::string> callable_names(const Spec& spec) {
    std::vector<std::string> names;
    for (const SpecFunction& function : spec.functions) {
        if (is_callable(function)) {
            names.push_back(printable(function.name));
        }
    }
    return names;
}

std::optional<uint32_t> module_protocol(ByteView module) {
    constexpr size_t entry_size = 12;
    const Bytes section = joined_sections(module, "contractenvmetav0");
    if (section.size() < entry_size) {
        return std::nullopt;
    }
    return ask_bridge([&] { return formats::required_protocol(to_rust(section)); });
}

// NOLINTNEXTLINE(misc-no-recursion)
std::string type_name(const SpecType& type) {
    static const std::map<std::string, std::string> spellings{
        {"val", "Val"},           {"void", "()"},
        {"error", "Error"},       {"timepoint", "Timepoint"},
        {"duration", "Duration"}, {"u256", "U256"},
        {"i256", "I256"},         {"bytes", "Bytes"},
        {"string", "String"},     {"symbol", "Symbol"},
        {"address", "Address"},   {"muxed_address", "MuxedAddress"},
        {"option", "Option"},     {"result", "Result"},
        {"vec", "Vec"},           {"map", "Map"}};
    if (type.kind == "udt") {
        return printable(type.name);
    }
    if (type.kind == "bytes_n") {
        return fmt::format("BytesN<{}>", type.length);
    }
    std::vector<std::string> parts;
    std::ranges::transform(type.parts, std::back_inserter(parts), type_name);
    if (type.kind == "tuple") {
        return fmt::format("({})", join(parts));
    }
    const auto spelling = spellings.find(type.kind);
    const std::string& name = spelling == spellings.end() ? type.kind : spelling->second;
    return parts.empty() ? name : fmt::format("{}<{}>", name, join(parts));
}

std::string signature(const SpecFunction& function) {
    std::vector<std::string> inputs;
    inputs.reserve(function.inputs.size());
    for (const SpecField& input : function.inputs) {
        inputs.push_back(fmt::format("{}: {}", input.name, type_name(input.type)));
    }
    const std::string output = function.output ? " -> " + type_name(*function.output) : "";
    return printable(fmt::format("{}({}){}", function.name, join(inputs), output));
}

std::vector<std::string> function_signatures(ByteView module) {
    std::vector<std::string> signatures;
    std::ranges::transform(read_spec(module).functions, std::back_inserter(signatures), signature);
    return signatures;
}

}  // namespace costprof::soroban
