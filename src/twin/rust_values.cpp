#include "twin/rust_values.hpp"

#include <fmt/format.h>

#include <memory>

#include "support/text.hpp"
#include "twin/rust_shapes.hpp"

namespace costprof::twin {

namespace {

Shape shape_in(const ValueSource& source, const Typed& value) {
    return shape_of(source.types, value, source.memory, static_cast<bool>(source.show));
}

std::pair<std::string_view, std::string_view> brackets_of(const Shape& shape) {
    if (shape.kind == Shape::Kind::list) return {"[", "]"};
    if (shape.kind == Shape::Kind::tuple) return {"(", ")"};
    if (shape.kind != Shape::Kind::fields) return {"{", "}"};
    if (shape.count == 0) return {};
    return {" { ", " }"};
}

// NOLINTBEGIN(misc-no-recursion)
void write_value(std::string& text, const ValueSource& source, const Typed& value, size_t depth) {
    const Shape shape = depth > deepest_nesting ? Shape{} : shape_in(source, value);
    if (shape.kind == Shape::Kind::host_value) {
        const auto shown = source.show(shape.host_value);
        text += shown ? shown->text : "…";
        return;
    }
    const bool has_fields = shape.kind == Shape::Kind::fields;
    if (has_fields || shape.kind == Shape::Kind::tuple || shape.kind == Shape::Kind::text)
        text += shape.text;
    if (shape.kind == Shape::Kind::text) return;
    const auto [open, close] = brackets_of(shape);
    text += open;
    for (uint64_t index = 0; index < shape.count && text.size() <= longest_value; ++index) {
        const Shape::Part part = shape.part(index);
        if (index != 0) text += ", ";
        if (has_fields) text += part.name + ": ";
        if (shape.kind == Shape::Kind::map) {
            write_value(text, source, part.key, depth + 1);
            text += ": ";
        }
        write_value(text, source, part.value, depth + 1);
    }
    text += close;
}

/// `owner` has the variable's own bytes, which `value` may be a part of.
chain::ShownValue tree_of(const ValueSource& source, const Typed& value, std::string name,
                          const std::shared_ptr<const Bytes>& owner) {
    const Shape shape = shape_in(source, value);
    chain::ShownValue tree;
    if (shape.kind == Shape::Kind::host_value) {
        tree = source.show(shape.host_value).value_or(chain::ShownValue{.text = "…"});
    } else {
        const bool is_list = shape.kind == Shape::Kind::list || shape.kind == Shape::Kind::set;
        tree = {.text = rust_value(source, value), .parts = shape.count, .is_list = is_list};
        tree.part = [source, shape, is_list, owner](size_t index) {
            const Shape::Part part = shape.part(index);
            std::string label = is_list ? fmt::format("[{}]", index) : printable(part.name);
            if (shape.kind == Shape::Kind::map) label = rust_value(source, part.key);
            return tree_of(source, part.value, std::move(label), owner);
        };
    }
    tree.name = std::move(name);
    tree.type = printable(source.types.name(value.type));
    return tree;
}
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string rust_value(const ValueSource& source, const Typed& value) {
    std::string text;
    write_value(text, source, value, 0);
    if (text.size() <= longest_value) return printable(text);
    return printable(text.substr(0, longest_value)) + "…";
}

chain::ShownValue rust_tree(const ValueSource& source, const symbols::DwarfVariable& variable) {
    if (variable.bytes.empty())
        return {printable(variable.name), "<no longer kept>",
                printable(source.types.name(variable.type))};
    const auto bytes = std::make_shared<const Bytes>(variable.bytes);
    return tree_of(source, {variable.type, *bytes}, printable(variable.name), bytes);
}

}  // namespace costprof::twin
