#include "soroban/world/spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bridge/formats.hpp"
#include "soroban/world/show.hpp"
#include "support/text.hpp"
#include "wasm/module.hpp"

namespace costprof::soroban {
namespace {

Bytes joined_sections(ByteView module, std::string_view name) {
    Bytes joined;
    for (const wasm::Section& section : wasm::read_sections(module)) {
        if (section.id == 0 && section.name == name) {
            joined.insert(joined.end(), section.data.begin(), section.data.end());
        }
    }
    return joined;
}

// NOLINTNEXTLINE(misc-no-recursion): types nest no deeper than XDR lets them.
SpecType read_spec_type(const Json& definition) {
    SpecType type{.kind = union_arm(definition)};
    if (definition.is_string()) {
        return type;
    }
    const Json& inner = definition.front();
    if (type.kind == "udt") {
        type.name = xdr_text(inner.at("name"));
    }
    type.length = inner.value("n", uint32_t{0});
    for (const char* key : {"key_type", "value_type", "element_type", "ok_type", "error_type"}) {
        if (inner.contains(key)) {
            type.parts.push_back(read_spec_type(inner[key]));
        }
    }
    for (const Json& part : inner.value("value_types", Json::array())) {
        type.parts.push_back(read_spec_type(part));
    }
    return type;
}

std::vector<SpecField> read_spec_fields(const Json& fields) {
    std::vector<SpecField> read;
    for (const Json& field : fields) {
        read.push_back({xdr_text(field.at("name")), xdr_text(field.at("doc")),
                        read_spec_type(field.at("type"))});
    }
    return read;
}

SpecFunction read_spec_function(const Json& entry) {
    SpecFunction function{xdr_text(entry.at("name")), xdr_text(entry.at("doc")),
                          read_spec_fields(entry.at("inputs"))};
    if (!entry.at("outputs").empty()) {
        function.output = read_spec_type(entry["outputs"][0]);
    }
    return function;
}

UserType read_enum(UserType::Kind kind, const Json& entry) {
    UserType type{.kind = kind};
    for (const Json& listed : entry.at("cases")) {
        const Json& one = kind == UserType::Kind::enum_with_values ? listed.front() : listed;
        SpecCase read{xdr_text(one.at("name")), xdr_text(one.at("doc")),
                      one.value("value", uint32_t{0})};
        for (const Json& value : one.value("type", Json::array())) {
            read.values.push_back(read_spec_type(value));
        }
        type.cases.push_back(std::move(read));
    }
    return type;
}

void add_spec_entry(Spec& spec, const std::string& arm, const Json& entry) {
    using Kind = UserType::Kind;
    const std::string name = xdr_text(entry.at("name"));
    if (arm == "function_v0" && spec.find_function(name) == nullptr) {
        spec.functions.push_back(read_spec_function(entry));
    } else if (arm == "udt_struct_v0") {
        spec.types.emplace(name, UserType{Kind::structure, read_spec_fields(entry.at("fields"))});
    } else if (arm == "udt_union_v0") {
        spec.types.emplace(name, read_enum(Kind::enum_with_values, entry));
    } else if (arm == "udt_enum_v0") {
        spec.types.emplace(name, read_enum(Kind::integer_enum, entry));
    } else if (arm == "udt_error_enum_v0") {
        // Crates that are linked together often each have an enum called `Error`.
        const auto cases = read_enum(Kind::error_enum, entry).cases;
        auto& known = spec.types.emplace(name, UserType{Kind::error_enum}).first->second;
        if (known.kind == Kind::error_enum) {
            known.cases.insert(known.cases.end(), cases.begin(), cases.end());
        }
    }
}

}  // namespace

const SpecFunction* Spec::find_function(std::string_view name) const {
    const auto found = std::ranges::find(functions, name, &SpecFunction::name);
    return found == functions.end() ? nullptr : &*found;
}

std::optional<SpecCase> Spec::find_error(uint32_t number) const {
    std::vector<std::string> names;
    std::string doc;
    for (const auto& [name, type] : types) {
        for (const SpecCase& one : type.cases) {
            if (type.kind == UserType::Kind::error_enum && one.number == number &&
                std::ranges::count(names, one.name) == 0) {
                doc = names.empty() ? one.doc : "";
                names.push_back(one.name);
            }
        }
    }
    if (names.empty()) {
        return std::nullopt;
    }
    return SpecCase{join(names, " or "), doc, number};
}

Spec read_spec(ByteView module) {
    const Bytes section = joined_sections(module, "contractspecv0");
    Spec spec;
    try {
        const std::string entries(formats::spec_to_json({section.data(), section.size()}));
        for (const Json& entry : Json::parse(entries)) {
            add_spec_entry(spec, union_arm(entry), entry.front());
        }
    } catch (const std::exception& error) {
        throw InputError("its contractspecv0 section is damaged ({}); build the contract again",
                         error.what());
    }
    return spec;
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
    const Json entry = decode_xdr("ScEnvMetaEntry", ByteView(section).first(entry_size));
    return entry.front().at("protocol").get<uint32_t>();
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

}  // namespace costprof::soroban
