#include "soroban/spec/arguments.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scenario/words.hpp"
#include "soroban/spec/scalars.hpp"
#include "soroban/spec/values.hpp"
#include "soroban/xdr/value.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// An exact match comes before a loose one.
template <typename Named>
const Named* match_by_name(const std::vector<Named>& items, std::string_view typed) {
    auto found = std::ranges::find(items, typed, &Named::name);
    if (found == items.end()) {
        found = std::ranges::find_if(
            items, [&](const Named& item) { return is_same_name(typed, item.name); });
    }
    return found == items.end() ? nullptr : &*found;
}

const SpecField& require_input(const SpecFunction& function, const std::string& typed) {
    if (const SpecField* input = match_by_name(function.inputs, typed)) {
        return *input;
    }
    std::vector<std::string> names;
    std::ranges::transform(function.inputs, std::back_inserter(names), &SpecField::name);
    throw InputError("there is no argument '{}'{}", printable(typed), suggestion(typed, names));
}

void give_once(Json& given, const SpecField& input, Json value) {
    if (!given.emplace(input.name, std::move(value)).second) {
        throw InputError("the argument '{}' is given twice", printable(input.name));
    }
}

Json file_as_json(const std::string& path, const SpecType& type) {
    if (is_bytes_kind(type.kind == "option" ? type.parts.at(0).kind : type.kind)) {
        return read_file(path, "argument file");
    }
    return word_as_json(std::string(trim(read_text_file(path, "argument file"))), type);
}

Json given_by_words(const std::vector<std::string>& words, const SpecFunction& function) {
    Json given = Json::object();
    for (size_t at = 0; at < words.size(); ++at) {
        if (!words[at].starts_with("--")) {
            throw InputError("'{}' has no name; write each argument as --name value",
                             printable(words[at]));
        }
        const size_t equals = words[at].find('=');
        std::string name = words[at].substr(0, equals).substr(2);
        const bool is_file = name.ends_with(scenario::argument_file_suffix) &&
                             match_by_name(function.inputs, name) == nullptr;
        name.resize(name.size() - (is_file ? scenario::argument_file_suffix.size() : 0));
        const SpecField& input = require_input(function, name);

        std::string word = "true";
        if (equals != std::string::npos) {
            word = words[at].substr(equals + 1);
        } else if (at + 1 < words.size() && !words[at + 1].starts_with("--")) {
            word = words[++at];
        } else if (input.type.kind != "bool" || is_file) {
            throw InputError("{} needs a value", printable(words[at]));
        }
        give_once(given, input, (is_file ? file_as_json : word_as_json)(word, input.type));
    }
    return given;
}

Json given_by_text(const std::string& text, const SpecFunction& function) {
    Json given = Json::object();
    if (trim(text).empty()) {
        return given;
    }
    if (!trim(text).starts_with('{')) {
        throw InputError(R"(the arguments must be a JSON object, such as {{"admin": "alice"}})");
    }
    const Json object = parse_argument_json(text, "the arguments");
    for (const auto& item : object.items()) {
        give_once(given, require_input(function, item.key()), item.value());
    }
    return given;
}

/// The loaded contract that an argument such as `pool` or `pool_wasm_hash` must mean.
std::optional<std::string> contract_meant_by(const SpecField& input, const NameTable& names) {
    const bool wants_address = input.type.kind == "address" || input.type.kind == "muxed_address";
    const bool wants_hash = input.type.kind == "bytes_n" && input.type.length == Hash().size();
    for (const std::string& name : names.loaded_names()) {
        const bool is_named = is_same_name(input.name, name);
        if (wants_address && is_named && names.is_contract(name)) {
            return name;
        }
        if (wants_hash && (is_named || is_same_name(input.name, name + "_wasm_hash")) &&
            names.code_hash(name)) {
            return name;
        }
    }
    return std::nullopt;
}

void complete_arguments(Json& given, const SpecFunction& function, const NameTable& names,
                        std::vector<std::string>& filled) {
    std::vector<std::string> missing;
    for (const SpecField& input : function.inputs) {
        if (given.contains(input.name)) {
            continue;
        }
        if (input.type.kind == "option" || input.type.kind == "void") {
            given[input.name] = nullptr;
        } else if (input.type.kind == "bool") {
            given[input.name] = false;
        } else if (const auto contract = contract_meant_by(input, names)) {
            given[input.name] = *contract;
            filled.push_back(input.name);
        } else {
            missing.push_back("'" + printable(input.name) + "'");
        }
    }
    if (!missing.empty()) {
        throw InputError("missing argument{} {}", missing.size() == 1 ? "" : "s", join(missing));
    }
}

void add_addresses(std::set<std::string>& addresses, const Value& value) {
    if (value.kind == Value::Kind::address) addresses.insert(value.text);
    for (const Value& item : value.items) add_addresses(addresses, item);
}

}  // namespace

bool is_same_name(std::string_view typed, std::string_view name) {
    const auto letters = [](std::string_view text) {
        std::string kept;
        for (const char letter : text) {
            if (letter != '-' && letter != '_') {
                kept += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
            }
        }
        return kept;
    };
    return letters(typed) == letters(name);
}

const SpecFunction* match_function(const Spec& spec, std::string_view typed) {
    const SpecFunction* function = match_by_name(spec.functions, typed);
    return function != nullptr && is_callable(*function) ? function : nullptr;
}

const SpecFunction& require_function(const Spec& spec, const std::string& typed,
                                     const std::string& contract) {
    if (const SpecFunction* function = match_function(spec, typed)) {
        return *function;
    }
    if (spec.find_function(typed) != nullptr) {
        throw InputError("only the host calls {}; profile a call that leads to it", typed);
    }
    const std::vector<std::string> names = callable_names(spec);
    const std::string nearest = suggestion(typed, names);
    throw InputError("{} has no function '{}'{}", printable(contract), printable(typed),
                     !nearest.empty() || names.empty() ? nearest : "; it has " + join(names));
}

std::vector<Bytes> bind_arguments(const scenario::Arguments& arguments,
                                  const SpecFunction& function, const Spec& spec, NameTable& names,
                                  std::vector<std::string>& filled) {
    try {
        Json given = arguments.form == scenario::Arguments::Form::words
                         ? given_by_words(arguments.words, function)
                         : given_by_text(arguments.text, function);
        complete_arguments(given, function, names, filled);
        std::vector<Bytes> values;
        values.reserve(function.inputs.size());
        for (const SpecField& input : function.inputs) {
            values.push_back(encode_xdr(
                "ScVal", to_value(given[input.name], input.type, input.name, spec, names)));
        }
        return values;
    } catch (const InputError& error) {
        throw InputError("{}\n  {}", error.what(), signature(function));
    }
}

std::set<std::string> addresses_in(const std::vector<Bytes>& arguments) {
    std::set<std::string> addresses;
    for (const Bytes& argument : arguments) add_addresses(addresses, read_value(argument));
    return addresses;
}

std::string filled_note(const std::vector<std::string>& filled, const std::string& call) {
    return printable(fmt::format("{} of {} {} left out, and filled in from the contracts' names",
                                 join(filled), call, filled.size() == 1 ? "was" : "were"));
}

}  // namespace costprof::soroban
