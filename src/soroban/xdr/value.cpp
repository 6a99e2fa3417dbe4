#include "soroban/xdr/value.hpp"

#include "soroban/xdr/bridge.hpp"

namespace costprof::soroban {

static_assert(static_cast<int>(Value::Kind::nonce) == static_cast<int>(formats::ValueKind::nonce));

Value from_rust(const formats::Value& value) {
    Value copy{.kind = static_cast<Value::Kind>(value.kind),
               .text = text_from_rust(value.text),
               .error = {static_cast<ErrorType>(value.error_type), value.error_code},
               .xdr_type = value.xdr_type};
    copy.items.reserve(value.items.size());
    for (const formats::Value& item : value.items) copy.items.push_back(from_rust(item));
    return copy;
}

std::string Value::type() const {
    return std::string(formats::value_type_name(xdr_type));
}

const Value* Value::field(std::string_view name) const {
    if (kind != Kind::map && kind != Kind::instance) return nullptr;
    for (size_t key = 0; key < items.size(); key += 2) {
        if (items[key].is_symbol(name)) return &items[key + 1];
    }
    return nullptr;
}

std::optional<HostError> Event::error_after(std::string_view first) const {
    const bool has_error =
        topics.size() == 2 && has_topic(first) && topics[1].kind == Value::Kind::error;
    return has_error ? std::optional(topics[1].error) : std::nullopt;
}

Value read_value(ByteView xdr) {
    return from_rust(ask_bridge([&] { return formats::read_value(to_rust(xdr)); }));
}

Event read_event(ByteView xdr) {
    const formats::Event read = ask_bridge([&] { return formats::read_event(to_rust(xdr)); });
    Event event{.contract = std::string(read.contract),
                .is_diagnostic = read.is_diagnostic,
                .in_successful_contract_call = read.in_successful_contract_call,
                .data = from_rust(read.data)};
    for (const formats::Value& topic : read.topics) event.topics.push_back(from_rust(topic));
    return event;
}

std::string escaped_text(std::string_view text) {
    return std::string(ask_bridge([&] { return formats::escaped_text(to_rust(as_bytes(text))); }));
}

Bytes integer_value(const std::string& type, const std::string& digits) {
    return ask_for_xdr([&] { return formats::integer_value(type, digits); });
}

Bytes sorted_map(ByteView map) {
    return ask_for_xdr([&] { return formats::sorted_map(to_rust(map)); });
}

}  // namespace costprof::soroban
