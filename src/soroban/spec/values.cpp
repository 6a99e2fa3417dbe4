#include "soroban/spec/values.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/spec/expressions.hpp"
#include "soroban/spec/scalars.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// The host refuses deeper values.
constexpr size_t max_value_depth = 100;

/// Puts quotes around integers that a double would round, and refuses endless nesting.
std::string with_long_integers_quoted(std::string_view json, std::string_view what) {
    constexpr size_t always_exact = 18;
    std::string quoted;
    size_t depth = 0;
    for (size_t at = 0; at < json.size();) {
        size_t end = at + 1;
        if (json[at] == '"') {
            while (end < json.size() && json[end] != '"') {
                end += json[end] == '\\' ? 2 : 1;
            }
            ++end;
        } else if (json[at] == '-' || std::isdigit(static_cast<unsigned char>(json[at])) != 0) {
            end = std::min(json.find_first_not_of("0123456789.eE+-", at), json.size());
        } else if ((json[at] == '[' || json[at] == '{') && ++depth > 3 * max_value_depth) {
            throw InputError("{} is nested too deeply", what);
        } else if ((json[at] == ']' || json[at] == '}') && depth > 0) {
            --depth;
        }
        const std::string token(json.substr(at, end - at));
        const bool is_long = token.size() > always_exact &&
                             token.find_first_not_of("-0123456789") == std::string::npos;
        quoted += is_long ? '"' + token + '"' : token;
        at = end;
    }
    return quoted;
}

std::string quote_written(const Json& written) {
    constexpr size_t longest = 80;
    const std::string text =
        without_secrets(written.dump(-1, ' ', false, Json::error_handler_t::replace));
    return printable(text.size() > longest ? text.substr(0, longest) + "…" : text);
}

template <typename Named>
std::vector<std::string> names_in(const std::vector<Named>& items) {
    std::vector<std::string> names;
    std::ranges::transform(items, std::back_inserter(names), &Named::name);
    return names;
}

// Bounded by `max_value_depth`.
// NOLINTBEGIN(misc-no-recursion)
/// A written value, the type that it should have, and its place in the argument.
class ValueReader {
public:
    ValueReader(const Json& written, const SpecType& type, std::string path, const Spec& spec,
                NameTable& names, size_t depth)
        : m_written(written),
          m_type(type),
          m_path(std::move(path)),
          m_spec(spec),
          m_names(names),
          m_depth(depth) {}

    Json read() {
        const std::string& kind = m_type.kind;
        if (m_depth > max_value_depth) {
            refuse("a value that is nested less deeply");
        }
        if (kind == "option" || kind == "result") {
            return m_written.is_null() ? Json("void") : part(m_written, m_type.parts.at(0), "");
        }
        if (kind == "address" || kind == "muxed_address") {
            return address();
        }
        if (Json named = named_value(); !named.is_null()) {
            return named;
        }
        if (kind == "vec") {
            return vector();
        }
        if (kind == "tuple" || kind == "void") {
            return m_type.parts.empty() && m_written.is_null() ? Json("void") : tuple(m_type.parts);
        }
        if (kind == "map") {
            return map();
        }
        if (kind == "udt") {
            return user_type();
        }
        if (kind == "val" || kind == "error") {
            return any_value();
        }
        Json scalar = scalar_value(m_written, m_type);
        if (scalar.is_null()) {
            refuse(scalar_advice(m_type));
        }
        return scalar;
    }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        throw InputError("{}: {} is not a valid {}; give {}", printable(m_path),
                         quote_written(m_written), type_name(m_type), printable(wanted));
    }

    Json part(const Json& written, const SpecType& type, const std::string& step) {
        return ValueReader(written, type, m_path + step, m_spec, m_names, m_depth + 1).read();
    }

    Json address() {
        if (!m_written.is_string()) {
            refuse("a name such as alice, or a G or C address");
        }
        const std::string address = m_names.address(m_written);
        if ((address.starts_with('M') || address.starts_with('W')) && m_type.kind == "address") {
            refuse(address.starts_with('M') ? "its G address" : "its C address");
        }
        return {{"address", address}};
    }

    /// Null unless the value is a name that stands for something of this type.
    Json named_value() {
        if (!m_written.is_string()) {
            return nullptr;
        }
        const std::string name = m_written;
        if (is_integer_kind(m_type.kind)) {
            if (const auto number =
                    with_context(printable(m_path), [&] { return evaluate(name, m_names); })) {
                Json converted = scalar_value(*number, m_type);
                if (converted.is_null())
                    refuse(fmt::format("{}; it comes to {}", scalar_advice(m_type), *number));
                return converted;
            }
        }
        // Text that only begins like a result's name stays text.
        const bool is_text = m_type.kind == "string" && name.find(' ') != std::string::npos;
        if (const auto saved = is_text ? std::nullopt : m_names.result(name)) {
            return saved_value(decode_xdr("ScVal", *saved));
        }
        if (const auto key = public_key(name)) {
            if (m_type.kind == "bytes_n" && m_type.length != key->size())
                refuse(fmt::format("{}; that key has {}", scalar_advice(m_type), key->size()));
            return {{"bytes", to_hex(*key)}};
        }
        if (m_type.kind != "bytes_n" || m_type.length != Hash().size()) {
            return nullptr;
        }
        if (const auto hash = m_names.code_hash(name)) {
            return {{"bytes", to_hex(*hash)}};
        }
        if (const auto parsed = parse_address(name)) {
            return {{"bytes", to_hex(parsed->key)}};
        }
        return nullptr;
    }

    /// For "alice.key" or "alice.p256", where bytes are wanted.
    std::optional<Bytes> public_key(const std::string& name) {
        const bool is_passkey = name.ends_with(".p256");
        if (!is_bytes_kind(m_type.kind) || (!is_passkey && !name.ends_with(".key")))
            return std::nullopt;
        const TestKey& account = m_names.account(name.substr(0, name.rfind('.')));
        return is_passkey ? account.passkey() : to_bytes(account.public_key());
    }

    Json saved_value(const Json& saved) {
        const std::string arm = union_arm(saved);
        const std::string& kind = m_type.kind;
        if ((is_integer_kind(kind) && is_integer_kind(arm)) ||
            (kind == "bytes_n" && arm == "bytes")) {
            if (Json converted = scalar_value(saved.front(), m_type); !converted.is_null()) {
                return converted;
            }
        } else if (kind == arm || kind == "val" || kind == "udt" ||
                   (kind == "tuple" && arm == "vec")) {
            return saved;
        } else if (kind == "string" || kind == "symbol") {
            return nullptr;
        }
        refuse("another value: that result is " + show_value(encode_xdr("ScVal", saved)));
    }

    Json vector() {
        if (!m_written.is_array()) {
            refuse("a JSON array");
        }
        return tuple(std::vector(m_written.size(), m_type.parts.at(0)));
    }

    /// An array, or an object with the keys "0", "1", ...
    Json positional(const Json& written, const std::vector<SpecType>& types) {
        Json items = Json::array();
        for (size_t index = 0; index < types.size() && written.size() == types.size(); ++index) {
            const std::string key = std::to_string(index);
            if (written.is_array() || written.contains(key)) {
                const Json& item = written.is_array() ? written[index] : written[key];
                items.push_back(part(item, types[index], "[" + key + "]"));
            }
        }
        if (!written.is_structured() || items.size() != types.size() ||
            written.size() != types.size()) {
            refuse(fmt::format("a JSON array of {} values", types.size()));
        }
        return items;
    }

    Json tuple(const std::vector<SpecType>& types) {
        return {{"vec", positional(m_written, types)}};
    }

    [[nodiscard]] Json sorted(const Json& entries) const {
        try {
            return decode_xdr("ScVal", sorted_map(encode_xdr("ScVal", {{"map", entries}})));
        } catch (const InputError&) {
            refuse("each key once");
        }
    }

    Json map() {
        if (!m_written.is_object()) {
            refuse("a JSON object");
        }
        Json entries = Json::array();
        for (const auto& item : m_written.items()) {
            const SpecType& key_type = m_type.parts.at(0);
            const std::string step = "." + item.key();
            Json key = part(word_as_json(item.key(), key_type), key_type, step);
            Json value = part(item.value(), m_type.parts.at(1), step);
            entries.push_back({{"key", std::move(key)}, {"val", std::move(value)}});
        }
        return sorted(entries);
    }

    Json user_type() {
        const auto found = m_spec.types.find(m_type.name);
        if (found == m_spec.types.end()) {
            return any_value();
        }
        const UserType& type = found->second;
        switch (type.kind) {
            case UserType::Kind::structure:
                return structure(type.fields);
            case UserType::Kind::enum_with_values:
                return enum_case(type.cases);
            case UserType::Kind::integer_enum:
                return {{"u32", case_number(type.cases)}};
            case UserType::Kind::error_enum:
                break;
        }
        return {{"error", {{"contract", case_number(type.cases)}}}};
    }

    Json structure(const std::vector<SpecField>& fields) {
        const auto names = names_in(fields);
        if (std::ranges::count(names, "0") != 0) {
            std::vector<SpecType> types;
            std::ranges::transform(fields, std::back_inserter(types), &SpecField::type);
            return tuple(types);
        }
        if (!m_written.is_object()) {
            refuse("a JSON object with " + join(names));
        }
        for (const auto& item : m_written.items()) {
            if (std::ranges::count(names, item.key()) == 0) {
                refuse(fmt::format("only {}, not '{}'{}", join(names), item.key(),
                                   suggestion(item.key(), names)));
            }
        }
        Json entries = Json::array();
        for (const SpecField& field : fields) {
            if (!m_written.contains(field.name) && field.type.kind != "option") {
                refuse(fmt::format("its field {}: {} too", field.name, type_name(field.type)));
            }
            Json value = part(m_written.value(field.name, Json()), field.type, "." + field.name);
            entries.push_back({{"key", {{"symbol", field.name}}}, {"val", std::move(value)}});
        }
        return sorted(entries);
    }

    Json enum_case(const std::vector<SpecCase>& cases) {
        const bool has_values = m_written.is_object() && m_written.size() == 1;
        const std::string name = has_values || m_written.is_string() ? union_arm(m_written) : "";
        const auto found = std::ranges::find(cases, name, &SpecCase::name);
        if (found == cases.end()) {
            refuse("one of " + join(names_in(cases)) + suggestion(name, names_in(cases)));
        }
        const std::vector<SpecType>& types = found->values;
        if (has_values == types.empty()) {
            const char* values = types.size() == 1 ? "value" : "[values]";
            refuse(types.empty() ? name + " alone" : fmt::format(R"({{"{}": {}}})", name, values));
        }
        Json items = Json::array();
        if (types.size() == 1) {
            items.push_back(part(m_written.front(), types[0], "." + name));
        } else if (has_values) {
            items = positional(m_written.front(), types);
        }
        items.insert(items.begin(), Json{{"symbol", name}});
        return {{"vec", std::move(items)}};
    }

    [[nodiscard]] uint32_t case_number(const std::vector<SpecCase>& cases) const {
        std::vector<std::string> choices;
        for (const SpecCase& one : cases) {
            if (m_written == one.number || m_written == std::to_string(one.number) ||
                m_written == one.name) {
                return one.number;
            }
            choices.push_back(fmt::format("{} ({})", one.number, one.name));
        }
        refuse("one of " + join(choices));
    }

    [[nodiscard]] Json any_value() const {
        try {
            return decode_xdr("ScVal",
                              encode_xdr("ScVal", m_written.is_null() ? "void" : m_written));
        } catch (const InputError&) {
            refuse(R"(an ScVal as JSON, such as {"u32": 1})" +
                   std::string(
                       m_type.kind == "udt"
                           ? ", since the contract's spec names this type but does not define it"
                           : ""));
        }
    }

    const Json& m_written;
    const SpecType& m_type;
    std::string m_path;
    const Spec& m_spec;
    NameTable& m_names;
    size_t m_depth;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Json parse_argument_json(std::string_view text, std::string_view what) {
    return parse_json(with_long_integers_quoted(text, what), what);
}

Json word_as_json(const std::string& word, const SpecType& type) {
    const bool is_optional = type.kind == "option";
    const std::string& kind = is_optional ? type.parts.at(0).kind : type.kind;
    const bool is_text = kind == "string" || kind == "symbol";
    if (word == "null" && (is_optional || !is_text)) {
        return nullptr;
    }
    if (word.starts_with('"') && Json::accept(word)) {
        return Json::parse(word);
    }
    const std::string_view trimmed = trim(word);
    if (!is_text && (trimmed.starts_with('[') || trimmed.starts_with('{'))) {
        return parse_argument_json(word, "the value " + quote_written(word));
    }
    return word;
}

Json to_value(const Json& written, const SpecType& type, const std::string& path, const Spec& spec,
              NameTable& names) {
    return ValueReader(written, type, path, spec, names, 0).read();
}

}  // namespace costprof::soroban
