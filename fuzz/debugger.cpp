// Checks that the debugger's messages are the same however their bytes are cut, and that any text
// is evaluated or refused as an expression, a log message or a hit condition.

#include <nlohmann/json.hpp>

#include "dap/framing.hpp"
#include "debug/breakpoint_syntax.hpp"
#include "debug/expression.hpp"
#include "harness.hpp"

namespace {

using costprof::chain::ShownValue;

/// Up to the first that is malformed.
std::vector<costprof::dap::Json> messages_in(std::string_view bytes, size_t piece) {
    std::vector<costprof::dap::Json> messages;
    costprof::dap::MessageReader reader;
    costprof::fuzz::accepts([&] {
        for (size_t at = 0; at < bytes.size(); at += piece) {
            reader.add(bytes.substr(at, piece));
            while (auto message = reader.next()) messages.push_back(std::move(*message));
        }
    });
    return messages;
}

std::optional<ShownValue> look_up(std::string_view name) {
    const auto item = [](size_t index) {
        return ShownValue{fmt::format("[{}]", index), std::to_string(index), "u32"};
    };
    const auto field = [](size_t) {
        return ShownValue{"amount", "-170141183460469231731687303715884105728", "i128"};
    };
    if (name == "list") return ShownValue{"list", "[0, 1, 2]", "Vec<u32>", 3, true, item};
    if (name == "order") return ShownValue{"order", "Order { .. }", "Order", 1, false, field};
    if (name == "to") return ShownValue{"to", "alice", "Address"};
    return std::nullopt;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    const std::string_view text = as_text({data, size});
    fuzz::require(messages_in(text, size) == messages_in(text, 1 + size % 7),
                  "messages do not depend on how they arrive");
    fuzz::accepts([&] { debug::parse_expression(text)(look_up); });
    fuzz::accepts([&] { debug::parse_log_message(text)(look_up); });
    fuzz::accepts([&] { debug::parse_hit_condition(text)(size); });
    fuzz::accepts([&] { debug::names_bytes(text, size, 8); });
    debug::split_contract(text);
    return 0;
}
