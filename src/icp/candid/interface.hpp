#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "icp/candid/principal.hpp"
#include "wasm/module.hpp"

namespace costprof::icp {

/// Which type list applies: the init arguments, or a method's arguments or reply.
enum class Slot : uint8_t { init, arguments, reply };

/// A canister's Candid types. Without them, values are typed by their own annotations.
/// It never changes, and copies may be used on different threads.
class Interface {
public:
    /// An interface with no methods.
    Interface();
    /// These two throw `InputError` for an interface that does not parse.
    static Interface from_file(const std::filesystem::path& did);
    static Interface from_metadata(std::span<const wasm::Section> sections);
    /// Throws `std::exception` with the parser's error.
    static Interface from_text(std::string_view service, std::string_view init = {});

    /// "(nat, text)"; empty if it is not known.
    [[nodiscard]] std::string types(Slot slot, const std::string& method) const;

    /// Throws `InputError`, which names the expected types.
    [[nodiscard]] Bytes encode(Slot slot, const std::string& method, const std::string& text,
                               const Names& names) const;
    /// The text of each value; `nullopt` if the bytes are not Candid.
    [[nodiscard]] std::optional<std::vector<std::string>> decode(Slot slot,
                                                                 const std::string& method,
                                                                 ByteView bytes) const;
    /// The first value, which must fit its type; null if there is none. A blob or a principal is
    /// hex, an option its value or null, a variant an object with one member, and a function
    /// `[principal, method]`. A `nat` stops at 64 bits. Throws `InputError`.
    [[nodiscard]] nlohmann::json first_value(Slot slot, const std::string& method,
                                             ByteView bytes) const;
    /// "(1 : nat, true)", or else the bytes in hex.
    [[nodiscard]] std::string show(Slot slot, const std::string& method, ByteView bytes) const;

private:
    struct Types;
    explicit Interface(std::shared_ptr<Types> types) : m_types(std::move(types)) {}

    std::shared_ptr<Types> m_types;
};

/// As Candid text.
std::string blob_text(ByteView bytes);
std::string principal_text(const Principal& principal);

/// The bytes of a blob or a principal that `Interface::first_value` gave; none for null.
Bytes bytes_of(const nlohmann::json& value);

/// The custom section `icp:public NAME` or `icp:private NAME`.
std::optional<ByteView> metadata(std::span<const wasm::Section> sections, std::string_view name);

}  // namespace costprof::icp
