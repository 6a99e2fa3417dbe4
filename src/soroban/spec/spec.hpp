#pragma once

// What a module says about itself: its functions, types and errors, and its protocol.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/bytes.hpp"

namespace costprof::soroban {

struct SpecType {
    /// The arm of `ScSpecTypeDef`: "u32", "address", "vec", "bytes_n", "udt".
    std::string kind;
    /// Of an option, a result, a vector, a map or a tuple.
    std::vector<SpecType> parts;
    /// Of a "udt".
    std::string name;
    /// Of a "bytes_n".
    uint32_t length = 0;
};

struct SpecField {
    std::string name;
    std::string doc;
    SpecType type;
};

struct SpecFunction {
    std::string name;
    std::string doc;
    std::vector<SpecField> inputs;
    std::optional<SpecType> output;
};

/// A case of an enum or of an error enum.
struct SpecCase {
    std::string name;
    std::string doc;
    uint32_t number = 0;
    std::vector<SpecType> values;
};

struct UserType {
    enum class Kind : uint8_t { structure, enum_with_values, integer_enum, error_enum };
    Kind kind = Kind::structure;
    std::vector<SpecField> fields;
    std::vector<SpecCase> cases;
};

struct Spec {
    std::vector<SpecFunction> functions;
    std::map<std::string, UserType> types;

    [[nodiscard]] const SpecFunction* find_function(std::string_view name) const;
    /// The case with that number. Where several error enums have it, their names are joined by
    /// " or " and there is no doc.
    [[nodiscard]] std::optional<SpecCase> find_error(uint32_t number) const;
    /// Those names, one by one.
    [[nodiscard]] std::vector<std::string> error_names(uint32_t number) const;
};

/// The content of all custom sections with that name.
Bytes joined_sections(ByteView module, std::string_view name);

/// Empty if there is no `contractspecv0` section. Throws `InputError` on damage.
Spec read_spec(ByteView module);
/// The same for explaining a failure, which does without a damaged spec.
Spec readable_spec(ByteView module);

/// The functions of the built-in asset contract.
const Spec& asset_spec();

/// Only the host calls a function whose name starts with two underscores.
bool is_callable(const SpecFunction& function);
std::vector<std::string> callable_names(const Spec& spec);

/// The protocol that `contractenvmetav0` asks for.
std::optional<uint32_t> module_protocol(ByteView module);

/// As Rust spells it: "Vec<Address>".
std::string type_name(const SpecType& type);
/// "balance(id: Address) -> i128".
std::string signature(const SpecFunction& function);
/// The signature of each function in a module's spec.
std::vector<std::string> function_signatures(ByteView module);

}  // namespace costprof::soroban
