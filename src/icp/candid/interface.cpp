#include "icp/candid/interface.hpp"

#include <mutex>
#include <utility>

#include "bridge/formats.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

formats::CandidSlot to_bridge_slot(Slot slot) {
    if (slot == Slot::init) return formats::CandidSlot::Init;
    return slot == Slot::reply ? formats::CandidSlot::Reply : formats::CandidSlot::Arguments;
}

/// Drops the parser's long list of expected tokens.
std::string candid_error(const std::exception& error) {
    const std::string_view text = error.what();
    return printable(text.substr(0, std::min<size_t>(text.find("\nExpected one of"), 500)));
}

}  // namespace

struct Interface::Types {
    explicit Types(rust::Box<formats::CandidInterface> box) : parsed(std::move(box)) {}

    rust::Box<formats::CandidInterface> parsed;
    /// The Candid crate's reference counts are not atomic, and even a read changes them.
    std::mutex mutex;
};

std::optional<ByteView> metadata(std::span<const wasm::Section> sections, std::string_view name) {
    for (const wasm::Section& section : sections) {
        if (section.name == fmt::format("icp:public {}", name) ||
            section.name == fmt::format("icp:private {}", name)) {
            return section.data;
        }
    }
    return std::nullopt;
}

std::string blob_text(ByteView bytes) {
    std::string text = "blob \"";
    for (const uint8_t byte : bytes) fmt::format_to(std::back_inserter(text), "\\{:02x}", byte);
    return text + '"';
}

std::string principal_text(const Principal& principal) {
    return fmt::format("principal \"{}\"", to_text(principal));
}

Bytes bytes_of(const nlohmann::json& value) {
    if (!value.is_string()) return {};
    return from_hex(value.get_ref<const std::string&>()).value_or(Bytes());
}

Interface::Interface() : Interface(from_text("")) {}

Interface Interface::from_text(std::string_view service, std::string_view init) {
    return Interface(
        std::make_shared<Types>(formats::candid_from_text(valid_utf8(service), valid_utf8(init))));
}

Interface Interface::from_file(const std::filesystem::path& did) {
    const std::string text = valid_utf8(read_text_file(did, "Candid interface"));
    try {
        return Interface(
            std::make_shared<Types>(formats::candid_from_file(valid_utf8(did.string()), text)));
    } catch (const std::exception& error) {
        throw InputError("cannot read the Candid interface {}: {}", printable(did.string()),
                         candid_error(error));
    }
}

Interface Interface::from_metadata(std::span<const wasm::Section> sections) {
    const auto text = [&](std::string_view name) {
        return as_text(metadata(sections, name).value_or(ByteView()));
    };
    try {
        return from_text(text("candid:service"), text("candid:args"));
    } catch (const std::exception& error) {
        throw InputError("its Candid metadata is damaged ({}); give the interface with {} FILE",
                         candid_error(error), Setting::did);
    }
}

std::string Interface::types(Slot slot, const std::string& method) const {
    const std::scoped_lock lock(m_types->mutex);
    return std::string(m_types->parsed->type_text(to_bridge_slot(slot), valid_utf8(method)));
}

Bytes Interface::encode(Slot slot, const std::string& method, const std::string& text,
                        const Names& names) const {
    const std::string wanted = types(slot, method);
    if (text != valid_utf8(text)) throw InputError("the Candid text is not valid UTF-8");
    // A single text argument may be unquoted, so do not expand names in it.
    const bool is_bare_text = wanted == "(text)" && !trim(text).starts_with('(');
    try {
        const std::scoped_lock lock(m_types->mutex);
        const auto bytes = m_types->parsed->encode(to_bridge_slot(slot), valid_utf8(method),
                                                   is_bare_text ? text : names.expand(text));
        return {bytes.data(), bytes.data() + bytes.size()};
    } catch (const std::exception& error) {
        if (wanted.empty()) {
            throw InputError("bad Candid text: {}; write values as in '(42 : nat, \"text\")'",
                             candid_error(error));
        }
        throw InputError("{} takes {}: {}", printable(method), printable(wanted),
                         candid_error(error));
    }
}

std::optional<std::vector<std::string>> Interface::decode(Slot slot, const std::string& method,
                                                          ByteView bytes) const {
    try {
        const std::scoped_lock lock(m_types->mutex);
        const auto values = m_types->parsed->decode(to_bridge_slot(slot), valid_utf8(method),
                                                    {bytes.data(), bytes.size()});
        return std::vector<std::string>(values.begin(), values.end());
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

nlohmann::json Interface::first_value(Slot slot, const std::string& method, ByteView bytes) const {
    try {
        const std::scoped_lock lock(m_types->mutex);
        const rust::String text = m_types->parsed->decode_json(
            to_bridge_slot(slot), valid_utf8(method), {bytes.data(), bytes.size()});
        return std::move(nlohmann::json::parse(text.begin(), text.end())[0]);
    } catch (const std::exception& error) {
        throw InputError("{}", candid_error(error));
    }
}

std::string Interface::show(Slot slot, const std::string& method, ByteView bytes) const {
    if (const auto values = decode(slot, method, bytes)) return fmt::format("({})", join(*values));
    return bytes.empty() ? "(no data)" : fmt::format("0x{}", to_hex(bytes));
}

}  // namespace costprof::icp
