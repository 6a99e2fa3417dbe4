#include "soroban/spec/expressions.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "soroban/xdr/json.hpp"
#include "testing/errors.hpp"

namespace costprof::soroban {
namespace {

TEST(Expressions, ReachIntoASavedResult) {
    NameTable names;
    names.save_result("loan", encode_xdr("ScVal", Json::parse(R"({"map": [
        {"key": {"symbol": "amount"}, "val": {"i128": "-40"}},
        {"key": {"symbol": "rates"}, "val": {"vec": [{"u32": 3}, {"u32": 5}]}}]})")));
    EXPECT_EQ(evaluate("loan.amount / 2 + loan.rates.1 * loan.rates[0]", names), "-5");
    EXPECT_THAT(testing::error_of([&] { evaluate("loan.rates.2 + 1", names); }),
                ::testing::HasSubstr("has no part '2'"));
}

TEST(Expressions, OtherTextIsLeftToTheReaderOfNumbers) {
    for (const char* text : {"12", "-1_000", "0x10", "1 +", "(1", "alice * 2", "1.5 * 2"}) {
        EXPECT_EQ(evaluate(text, {}), std::nullopt) << text;
    }
    EXPECT_THAT(
        testing::error_of([] { evaluate("100000000000000000000 * 100000000000000000000", {}); }),
        ::testing::HasSubstr("128 bits"));
}

}  // namespace
}  // namespace costprof::soroban
