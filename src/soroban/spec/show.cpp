#include "soroban/spec/show.hpp"

#include <algorithm>
#include <functional>

#include "soroban/xdr/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// The SDK stores an enum's case as a vector that starts with the case's name.
bool is_enum_case(const std::vector<Value>& items) {
    if (items.empty() || items[0].kind != Value::Kind::symbol) {
        return false;
    }
    const std::string& name = items[0].text;
    const bool more_symbols = items.size() > 1 && items[1].kind == Value::Kind::symbol;
    const bool has_lower = name.find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos;
    return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && (has_lower || !more_symbols);
}

/// The declared type if the spec defines it, else the only struct with just the value's fields.
const std::pair<const std::string, UserType>* named_type(const Spec* spec, const Value& value,
                                                         const SpecType* type) {
    if (spec == nullptr) return nullptr;
    if (type != nullptr && type->kind != "val") {
        const auto known = spec->types.find(type->name);
        return known == spec->types.end() ? nullptr : &*known;
    }
    if (value.kind != Value::Kind::map || value.items.empty()) return nullptr;
    const auto fits = [&](const auto& named) {
        const std::vector<SpecField>& fields = named.second.fields;
        return 2 * fields.size() == value.items.size() &&
               std::ranges::all_of(fields, [&](const SpecField& field) {
                   return value.field(field.name) != nullptr;
               });
    };
    if (std::ranges::count_if(spec->types, fits) != 1) return nullptr;
    return &*std::ranges::find_if(spec->types, fits);
}

// Values nest no deeper than XDR lets them.
// NOLINTBEGIN(misc-no-recursion)
class ValuePrinter {
public:
    ValuePrinter(const Names& names, size_t max_length, bool shortens_addresses = true)
        : m_names(names), m_limit(max_length), m_shortens_addresses(shortens_addresses) {}

    std::string print(const Value& value, const Spec* spec = nullptr,
                      const SpecType* type = nullptr) && {
        m_spec = spec;
        write(value, type);
        if (m_text.size() > m_limit) {
            size_t end = m_limit;
            while (end > 0 && (m_text[end] & 0xc0) == 0x80) {
                --end;
            }
            m_text = m_text.substr(0, end) + "…";
        }
        return printable(m_text);
    }

private:
    /// Gives the type of an item by its index, or null.
    using ItemTypes = std::function<const SpecType*(size_t)>;

    static ItemTypes listed_types(const std::vector<SpecType>& types, size_t first = 0) {
        return [&types, first](size_t index) {
            return types.empty() ? nullptr : &types[(index - first) % types.size()];
        };
    }

    void write(const Value& value, const SpecType* type) {
        if (type != nullptr && (type->kind == "option" || type->kind == "result")) {
            if (type->kind == "result" || value.kind != Value::Kind::nothing)
                return write(value, type->parts.data());
            m_text += "None";
        } else if (const auto* named = named_type(m_spec, value, type)) {
            write_named(value, named->first, named->second);
        } else {
            static const std::vector<SpecType> unknown;
            write_plain(value, listed_types(type != nullptr ? type->parts : unknown));
        }
    }

    void write_plain(const Value& value, const ItemTypes& types) {
        if (value.kind == Value::Kind::vector) {
            write_vector(value.items, types);
        } else if (value.kind == Value::Kind::map || value.kind == Value::Kind::instance) {
            m_text += value.kind == Value::Kind::instance ? "instance " : "";
            write_map(value.items, types);
        } else {
            m_text += scalar(value);
        }
    }

    void write_named(const Value& value, const std::string& name, const UserType& type) {
        for (const SpecCase& one : type.cases) {
            if (type.kind == UserType::Kind::integer_enum &&
                value.text == std::to_string(one.number)) {
                m_text += one.name;
                return;
            }
            if (!value.items.empty() && value.items[0].is_symbol(one.name))
                return write_plain(value, listed_types(one.values, 1));
        }
        const bool is_map = value.kind == Value::Kind::map;
        if (is_map) m_text += name + " ";
        write_plain(value, [&](size_t index) -> const SpecType* {
            if (is_map && index % 2 == 0) return nullptr;
            const auto field = std::ranges::find(
                type.fields, is_map ? value.items[index - 1].text : std::to_string(index),
                &SpecField::name);
            return field == type.fields.end() ? nullptr : &field->type;
        });
    }

    [[nodiscard]] std::string scalar(const Value& value) const {
        switch (value.kind) {
            case Value::Kind::nothing:
                return "()";
            case Value::Kind::instance_key:
                return "instance";
            case Value::Kind::address:
                return m_shortens_addresses || m_names.addresses.contains(value.text)
                           ? show_address(value.text, m_names)
                           : value.text;
            case Value::Kind::error:
                return value.error.text();
            case Value::Kind::string:
                return '"' + value.text + '"';
            case Value::Kind::bytes:
                return "0x" + to_hex(as_bytes(value.text));
            case Value::Kind::nonce:
                return "nonce " + value.text;
            default:
                return value.text;
        }
    }

    void write_vector(const std::vector<Value>& items, const ItemTypes& types) {
        if (!is_enum_case(items)) {
            write_items(items, types, 0, "[", "]");
            return;
        }
        write(items[0], nullptr);
        if (items.size() > 1) {
            write_items(items, types, 1, "(", ")");
        }
    }

    void write_items(const std::vector<Value>& items, const ItemTypes& types, size_t first,
                     const char* open, const char* close) {
        m_text += open;
        for (size_t index = first; index < items.size() && m_text.size() <= m_limit; ++index) {
            m_text += index == first ? "" : ", ";
            write(items[index], types(index));
        }
        m_text += close;
    }

    void write_map(const std::vector<Value>& entries, const ItemTypes& types) {
        m_text += '{';
        for (size_t index = 0; index < entries.size() && m_text.size() <= m_limit; index += 2) {
            m_text += index == 0 ? "" : ", ";
            write(entries[index], types(index));
            m_text += ": ";
            write(entries[index + 1], types(index + 1));
        }
        m_text += '}';
    }

    const Names& m_names;
    const Spec* m_spec = nullptr;
    size_t m_limit;
    bool m_shortens_addresses;
    std::string m_text;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string show_value(ByteView value, const Names& names, size_t max_length) {
    return show_value(read_value(value), names, max_length);
}

std::string show_value(const Value& value, const Names& names, size_t max_length) {
    return ValuePrinter(names, max_length).print(value);
}

std::string show_typed(const Value& value, const SpecType* type, const Spec& spec,
                       const Names& names) {
    constexpr size_t max_length = 600;
    return ValuePrinter(names, max_length).print(value, &spec, type);
}

std::string show_result(ByteView value, const Names& names) {
    constexpr size_t max_length = 10'000;
    return ValuePrinter(names, max_length, false).print(read_value(value));
}

std::string show_address(const std::string& address, const Names& names) {
    const auto named = names.addresses.find(address);
    return named == names.addresses.end() ? short_address(address) : named->second;
}

}  // namespace costprof::soroban
