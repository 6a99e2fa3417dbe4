#include "soroban/host/shown_values.hpp"

#include <fmt/core.h>

#include "soroban/host/val.hpp"
#include "soroban/spec/show.hpp"

namespace costprof::soroban::host {
namespace {

/// The low byte of a `Val`. From `u32` to `i256` a value's `ScValType` is one less.
enum class SmallTag : uint8_t {
    no,
    yes,
    nothing,
    error,
    u32,
    i32,
    u64,
    i64,
    timepoint,
    duration,
    u128,
    i128,
    u256,
    i256,
    symbol,
};

constexpr uint32_t symbol_xdr_type = 15;

/// Six bits a letter, the last letter lowest.
std::string small_symbol(uint64_t body) {
    constexpr std::string_view letters =
        " _0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    std::string text;
    for (; body != 0; body >>= 6) text.insert(text.begin(), letters[body % letters.size()]);
    return text;
}

// NOLINTNEXTLINE(misc-no-recursion): a part is made only when it is asked for
chain::ShownValue tree_of(const std::shared_ptr<const Value>& value,
                          const std::shared_ptr<const Names>& names) {
    const bool is_list = value->kind == Value::Kind::vector;
    return {.text = show_value(*value, *names),
            .type = value->type(),
            .parts = is_list ? value->items.size() : value->items.size() / 2,
            .is_list = is_list,
            .part = [value, names, is_list](size_t index) {
                const Value& item = value->items[is_list ? index : 2 * index + 1];
                chain::ShownValue part = tree_of({value, &item}, names);
                part.name = is_list ? fmt::format("[{}]", index)
                                    : show_value(value->items[2 * index], *names);
                return part;
            }};
}

}  // namespace

std::optional<Value> small_value(engine::Cell cell) {
    using enum SmallTag;
    const auto tag = static_cast<SmallTag>(cell);
    const uint64_t body = cell >> 8;
    const auto number = [&](auto amount) {
        return Value{.kind = Value::Kind::number,
                     .text = std::to_string(amount),
                     .xdr_type = static_cast<uint32_t>(tag) - 1};
    };
    const bool is_32_bits = (body & 0xff'ffff) == 0;
    if (tag <= nothing && body != 0) return std::nullopt;
    switch (tag) {
        case no:
        case yes:
            return Value{.kind = Value::Kind::boolean, .text = tag == yes ? "true" : "false"};
        case nothing:
            return Value{.xdr_type = 1};
        case error:
            return Value{
                .kind = Value::Kind::error, .error = HostError::of_val(cell), .xdr_type = 2};
        case u32:
            return is_32_bits ? std::optional(number(val::major(cell))) : std::nullopt;
        case i32:
            return is_32_bits ? std::optional(number(static_cast<int32_t>(val::major(cell))))
                              : std::nullopt;
        case u64:
        case timepoint:
        case duration:
        case u128:
        case u256:
            return number(body);
        case i64:
        case i128:
        case i256:
            return number(static_cast<int64_t>(cell) >> 8);
        case symbol:
            return Value{.kind = Value::Kind::symbol,
                         .text = small_symbol(body),
                         .xdr_type = symbol_xdr_type};
    }
    return std::nullopt;
}

chain::ShownValue value_tree(Value value, const std::shared_ptr<const Names>& names) {
    return tree_of(std::make_shared<const Value>(std::move(value)), names);
}

}  // namespace costprof::soroban::host
