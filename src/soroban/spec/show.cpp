#include "soroban/spec/show.hpp"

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

// Values nest no deeper than XDR lets them.
// NOLINTBEGIN(misc-no-recursion)
class ValuePrinter {
public:
    ValuePrinter(const Names& names, size_t max_length, bool shortens_addresses = true)
        : m_names(names), m_limit(max_length), m_shortens_addresses(shortens_addresses) {}

    std::string print(const Value& value) && {
        write(value);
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
    void write(const Value& value) {
        if (value.kind == Value::Kind::vector) {
            write_vector(value.items);
        } else if (value.kind == Value::Kind::map || value.kind == Value::Kind::instance) {
            m_text += value.kind == Value::Kind::instance ? "instance " : "";
            write_map(value.items);
        } else {
            m_text += scalar(value);
        }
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

    void write_vector(const std::vector<Value>& items) {
        if (!is_enum_case(items)) {
            write_items(items, 0, "[", "]");
            return;
        }
        write(items[0]);
        if (items.size() > 1) {
            write_items(items, 1, "(", ")");
        }
    }

    void write_items(const std::vector<Value>& items, size_t first, const char* open,
                     const char* close) {
        m_text += open;
        for (size_t index = first; index < items.size() && m_text.size() <= m_limit; ++index) {
            m_text += index == first ? "" : ", ";
            write(items[index]);
        }
        m_text += close;
    }

    void write_map(const std::vector<Value>& entries) {
        m_text += '{';
        for (size_t index = 0; index < entries.size() && m_text.size() <= m_limit; index += 2) {
            m_text += index == 0 ? "" : ", ";
            write(entries[index]);
            m_text += ": ";
            write(entries[index + 1]);
        }
        m_text += '}';
    }

    const Names& m_names;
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

std::string show_result(ByteView value, const Names& names) {
    constexpr size_t max_length = 10'000;
    return ValuePrinter(names, max_length, false).print(read_value(value));
}

std::string show_address(const std::string& address, const Names& names) {
    const auto named = names.addresses.find(address);
    return named == names.addresses.end() ? short_address(address) : named->second;
}

}  // namespace costprof::soroban
