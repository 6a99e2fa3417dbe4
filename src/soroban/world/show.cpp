#include "soroban/world/show.hpp"

#include <fmt/core.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "soroban/world/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// "wasm_vm" becomes "WasmVm".
std::string camel_case(std::string_view snake) {
    std::string camel;
    bool starts_word = true;
    for (const char letter : snake) {
        if (letter != '_') {
            camel += starts_word ? static_cast<char>(std::toupper(letter)) : letter;
        }
        starts_word = letter == '_';
    }
    return camel;
}

/// The SDK stores an enum's case as a vector that starts with the case's name.
bool is_enum_case(const Json& items) {
    if (items.empty() || !items[0].contains("symbol")) {
        return false;
    }
    const auto& name = items[0]["symbol"].get_ref<const std::string&>();
    const bool more_symbols = items.size() > 1 && items[1].contains("symbol");
    const bool has_lower = name.find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos;
    return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && (has_lower || !more_symbols);
}

// Values nest no deeper than XDR lets them.
// NOLINTBEGIN(misc-no-recursion)
class ValuePrinter {
public:
    ValuePrinter(const Names& names, size_t max_length, bool shortens_addresses = true)
        : m_names(names), m_limit(max_length), m_shortens_addresses(shortens_addresses) {}

    std::string print(const Json& value) && {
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
    void write(const Json& value) {
        const std::string arm = union_arm(value);
        if (value.is_string()) {
            m_text += arm == "void" ? "()" : "instance";
        } else if (arm == "vec") {
            write_vector(value.front());
        } else if (arm == "map") {
            write_map(value.front());
        } else if (arm == "contract_instance") {
            m_text += "instance ";
            write_map(value.front().at("storage"));
        } else {
            m_text += scalar(arm, value.front());
        }
    }

    [[nodiscard]] std::string scalar(const std::string& arm, const Json& inner) const {
        if (arm == "address") {
            const bool is_whole = !m_shortens_addresses && !m_names.addresses.contains(inner);
            return is_whole ? inner.get<std::string>() : show_address(inner, m_names);
        }
        if (arm == "error") {
            return show_error(inner);
        }
        if (arm == "symbol") {
            return xdr_text(inner);
        }
        if (arm == "string" || arm == "executable_tag") {
            return '"' + xdr_text(inner) + '"';
        }
        if (arm == "bytes") {
            return "0x" + inner.get<std::string>();
        }
        if (arm == "ledger_key_nonce") {
            return fmt::format("nonce {}", json_int64(inner.at("nonce")));
        }
        return inner.is_string() ? inner.get<std::string>() : inner.dump();
    }

    void write_vector(const Json& items) {
        if (!is_enum_case(items)) {
            write_items(items, 0, "[", "]");
            return;
        }
        write(items[0]);
        if (items.size() > 1) {
            write_items(items, 1, "(", ")");
        }
    }

    void write_items(const Json& items, size_t first, const char* open, const char* close) {
        m_text += open;
        for (size_t index = first; index < items.size() && m_text.size() <= m_limit; ++index) {
            m_text += index == first ? "" : ", ";
            write(items[index]);
        }
        m_text += close;
    }

    void write_map(const Json& entries) {
        m_text += '{';
        for (size_t index = 0; index < entries.size() && m_text.size() <= m_limit; ++index) {
            m_text += index == 0 ? "" : ", ";
            write(entries[index].at("key"));
            m_text += ": ";
            write(entries[index].at("val"));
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
    return show_json_value(decode_xdr("ScVal", value), names, max_length);
}

std::string show_json_value(const Json& value, const Names& names, size_t max_length) {
    return ValuePrinter(names, max_length).print(value);
}

std::string show_result(ByteView value, const Names& names) {
    constexpr size_t max_length = 10'000;
    return ValuePrinter(names, max_length, false).print(decode_xdr("ScVal", value));
}

std::string show_error(const Json& error) {
    const Json& code = error.front();
    return fmt::format("Error({}, {})", camel_case(union_arm(error)),
                       code.is_string() ? camel_case(code.get<std::string>()) : "#" + code.dump());
}

std::string xdr_text(const Json& text) {
    const std::string_view escaped = text.get_ref<const std::string&>();
    std::string plain;
    for (size_t at = 0; at < escaped.size(); ++at) {
        if (escaped[at] != '\\' || at + 1 == escaped.size()) {
            plain += escaped[at];
            continue;
        }
        switch (const char code = escaped[++at]) {
            case 'x':
                plain += as_text(from_hex(escaped.substr(at + 1, 2)).value_or(Bytes{}));
                at += 2;
                break;
            case '0':
                plain += '\0';
                break;
            case 'n':
                plain += '\n';
                break;
            case 'r':
                plain += '\r';
                break;
            case 't':
                plain += '\t';
                break;
            default:
                plain += code;
        }
    }
    return plain;
}

std::string show_address(const std::string& address, const Names& names) {
    const auto named = names.addresses.find(address);
    return named == names.addresses.end() ? short_address(address) : named->second;
}

}  // namespace costprof::soroban
