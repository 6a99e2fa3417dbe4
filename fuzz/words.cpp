// Checks that any text is read or refused as an amount, a gate, an argument's arithmetic or a path
// into a result, and that it can be searched as Rust.

#include <nlohmann/json.hpp>

#include "diagnose/rust_expression.hpp"
#include "harness.hpp"
#include "profile/gate.hpp"
#include "soroban/spec/expressions.hpp"
#include "soroban/spec/name_table.hpp"
#include "soroban/xdr/json.hpp"
#include "support/amount.hpp"
#include "support/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    const std::string_view text = as_text({data, size});
    if (const auto amount = parse_amount(text))
        fuzz::require(parse_amount(with_commas(*amount)) == amount, "an amount reads as it prints");
    fuzz::accepts([&] {
        static_cast<void>(profile::parse_gate(text).is_exceeded(UINT64_MAX / 2, UINT64_MAX));
    });

    static const Bytes loan = soroban::encode_xdr("ScVal", soroban::Json::parse(R"(
        {"map": [{"key": {"symbol": "assets"}, "val": {"vec": [{"i128": "-7"}, "void"]}}]})"));
    soroban::NameTable names;
    names.set_clock(1'700'000'000, 100);
    names.save_result("loan", loan);
    fuzz::accepts([&] { soroban::evaluate(text, names); });
    fuzz::accepts([&] { soroban::part_of_value(loan, text); });

    const diagnose::Tokens tokens(text);
    constexpr size_t most_starts = 32;
    for (size_t first = 0; first < std::min(tokens.size(), most_starts); ++first)
        diagnose::operations_at(tokens, first);
    return 0;
}
