#include "soroban/spec/mismatch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "soroban/spec/show.hpp"
#include "support/text.hpp"

namespace costprof::soroban {

namespace {

// Values nest no deeper than XDR lets them, and types no deeper than a spec's XDR.
// NOLINTBEGIN(misc-no-recursion)
class TypeChecker {
public:
    using Result = std::optional<Mismatch>;

    TypeChecker(const Spec& spec, const Names& names) : m_spec(spec), m_names(names) {}

    [[nodiscard]] Result check(const Value& value, const SpecType& type,
                               const std::string& path) const {
        if (type.kind == "val" || type.kind == "result") return std::nullopt;
        if (type.kind == "option") {
            return value.kind == Value::Kind::nothing ? std::nullopt
                                                      : check(value, type.parts[0], path);
        }
        if (type.kind == "udt") return check_named(value, type, path);
        if (type.kind == "tuple") return check_tuple(value, 0, type.parts, type, path);
        if (!has_kind(value, type)) return wrong(value, type, path);
        for (size_t index = 0; index < value.items.size() && !type.parts.empty(); ++index) {
            const size_t parts = type.parts.size();
            const std::string item = fmt::format("{}[{}]", path, index / parts);
            if (const Result found = check(value.items[index], type.parts[index % parts], item)) {
                return Mismatch{found->text, true};
            }
        }
        return std::nullopt;
    }

private:
    static bool has_kind(const Value& value, const SpecType& type) {
        if (type.kind == "bytes_n") {
            return value.kind == Value::Kind::bytes && value.text.size() == type.length;
        }
        return value.type() == (type.kind == "muxed_address" ? "address" : type.kind);
    }

    [[nodiscard]] Mismatch wrong(const Value& value, const SpecType& type, const std::string& path,
                                 std::string_view remark = "") const {
        return {fmt::format("`{}` wants {}, and got {}{}", printable(path),
                            with_article(type_name(type)), value_with_type(value, m_names),
                            remark)};
    }

    /// The vector's items from `first` on.
    [[nodiscard]] Result check_tuple(const Value& value, size_t first,
                                     const std::vector<SpecType>& parts, const SpecType& type,
                                     const std::string& path) const {
        if (value.kind != Value::Kind::vector || value.items.size() != first + parts.size()) {
            return wrong(value, type, path);
        }
        for (size_t index = 0; index < parts.size(); ++index) {
            const std::string part = fmt::format("{}.{}", path, index);
            if (Result found = check(value.items[first + index], parts[index], part)) return found;
        }
        return std::nullopt;
    }

    [[nodiscard]] Result check_struct(const Value& value, const UserType& defined,
                                      const SpecType& type, const std::string& path) const {
        if (!defined.fields.empty() && defined.fields[0].name == "0") {
            std::vector<SpecType> parts(defined.fields.size());
            std::ranges::transform(defined.fields, parts.begin(), &SpecField::type);
            return check_tuple(value, 0, parts, type, path);
        }
        if (value.kind != Value::Kind::map) return wrong(value, type, path);
        for (const SpecField& field : defined.fields) {
            if (const Value* given = value.field(field.name)) {
                if (Result found = check(*given, field.type, path + "." + field.name)) return found;
            } else if (field.type.kind != "option") {
                return wrong(value, type, path,
                             fmt::format(", in which `{}` is missing", printable(field.name)));
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Result check_named(const Value& value, const SpecType& type,
                                     const std::string& path) const {
        const auto known = m_spec.types.find(type.name);
        if (known == m_spec.types.end()) return std::nullopt;
        const UserType& defined = known->second;
        if (defined.kind == UserType::Kind::error_enum) return std::nullopt;
        if (defined.kind == UserType::Kind::structure) {
            return check_struct(value, defined, type, path);
        }
        for (const SpecCase& one : defined.cases) {
            if (defined.kind == UserType::Kind::integer_enum) {
                if (value.type() == "u32" && value.text == std::to_string(one.number)) {
                    return std::nullopt;
                }
            } else if (!value.items.empty() && value.items[0].is_symbol(one.name)) {
                return check_tuple(value, 1, one.values, type, path);
            }
        }
        return wrong(value, type, path);
    }

    const Spec& m_spec;
    const Names& m_names;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string value_with_type(const Value& value, const Names& names) {
    if (value.kind == Value::Kind::nothing) return "`None`";
    return fmt::format("the {} `{}`", value.type(), show_value(value, names));
}

std::optional<Mismatch> find_mismatch(std::span<const Value> arguments,
                                      const SpecFunction& function, const Spec& spec,
                                      const Names& names) {
    std::optional<Mismatch> first_item;
    for (size_t index = 0; index < std::min(arguments.size(), function.inputs.size()); ++index) {
        const SpecField& input = function.inputs[index];
        auto found = TypeChecker(spec, names).check(arguments[index], input.type, input.name);
        if (found && !found->is_item) return found;
        if (!first_item) first_item = std::move(found);
    }
    return first_item;
}

}  // namespace costprof::soroban
