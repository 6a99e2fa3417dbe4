#include "debug/expression.hpp"

#include <gmock/gmock.h>

#include <random>

#include "debug/breakpoint_syntax.hpp"
#include "debug/operators.hpp"
#include "debug/target.hpp"
#include "support/error.hpp"

namespace costprof::debug {
namespace {

using chain::ShownValue;
using ::testing::HasSubstr;

std::optional<ShownValue> sample(std::string_view name) {
    ShownValue steps = group_of("steps", {{"[0]", "4"}, {"[1]", "5"}}, "[4, 5]");
    steps.is_list = true;
    const ShownValue order = group_of("0", {{"amount", "-5"}, steps}, "Order { amount: -5, … }");
    for (const ShownValue& known :
         {group_of("found", {order}, "Some(…)"), steps, ShownValue{"to", "alice"},
          ShownValue{"side", "Side::Buy"}, ShownValue{"name", "\"a b\""}, ShownValue{"rate", "0.5"},
          ShownValue{"pair", "(1, 'x')"}, ShownValue{"long", "[1, 2…"},
          ShownValue{"most", "340282366920938463463374607431768211455"}}) {
        if (known.name == name) return known;
    }
    return std::nullopt;
}

std::string result_of(const std::string& text) {
    try {
        return parse_expression(text)(sample).text;
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(Expressions, FollowRustsPrecedence) {
    EXPECT_EQ(result_of("1 + 2 * 3 - 8 / 2 % 3"), "6");
    EXPECT_EQ(result_of("(1 + 2) * -steps[0]"), "-12");
    EXPECT_EQ(result_of("10 - 2 - 3"), "5");
    EXPECT_EQ(result_of("true || false && false"), "true");
    EXPECT_EQ(result_of("!(1 < 2) || 2 <= 2 && 3 >= 4"), "false");
    EXPECT_EQ(result_of("false && missing"), "false");
}

TEST(Expressions, TakeValuesAsTheSourceWritesThem) {
    for (const char* text :
         {"found.amount == -5i128", "*found.0.steps[steps[0] - 3] == 0x5", "steps.len() == 2",
          "1_000u32 == 1000", "to == alice", "to == \"alice\"", "to != bob", "side == Buy",
          "side == Side::Buy", "name == \"a b\"", "name != \"ab\"", "pair == (1,'x')",
          "steps == [4,5]", "rate < 0.75", "rate == 0.50", "most > 1",
          "-170141183460469231731687303715884105728 < 0"}) {
        EXPECT_EQ(result_of(text), "true") << text;
    }
}

TEST(Expressions, SayWhatIsWrong) {
    for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"", "expected a value at the end"},
             {"1 2", "expected an operator before `2`"},
             {"steps[0", "expected `]`"},
             {"Some(1", "a `(` is not closed"},
             {"to = bob", "compare with =="},
             {"steps.first()", "only `len()`"},
             {"to.len()", "has no items"},
             {"steps[2]", "has 2 items"},
             {"found.amont", "did you mean 'amount'"},
             {"1 == limt", "no variable `limt`"},
             {"to < 5", "`alice` is not a number"},
             {"1 && true", "neither true nor false"},
             {"1 / 0", "divides by zero"},
             {"most + 1", "not an integer of 128 bits"},
             {"-170141183460469231731687303715884105728 / -1", "does not fit"},
             {"long == long", "too long to compare"}}) {
        EXPECT_THAT(result_of(text), HasSubstr(complaint)) << text;
    }
}

TEST(Expressions, OfRandomWordsGiveAValueOrAnInputError) {
    const std::vector<std::string> words{"steps", "found", "to", "1", "-", "0", "(",  ")",  "[",
                                         "]",     ".",     "::", "*", "/", "!", "==", "&&", "\"",
                                         "'",     "len",   "{",  "}", ",", "<", "é",  "//"};
    std::mt19937 random(1);
    size_t values = 0;
    for (int turn = 0; turn < 20'000; ++turn) {
        std::string text;
        for (size_t count = random() % 7; count-- > 0;)
            text += words[random() % words.size()] + " ";
        try {
            parse_expression(text)(sample);
            ++values;
        } catch (const InputError&) {
            continue;
        }
    }
    EXPECT_GT(values, 500);
}

std::string hits_of(std::string_view condition) {
    const auto is_hit = parse_hit_condition(condition);
    std::string hits;
    for (uint64_t hit = 1; hit <= 5; ++hit) hits += is_hit(hit) ? std::to_string(hit) : "";
    return hits;
}

TEST(HitConditions, ChooseHitsByTheirNumber) {
    for (const auto& [condition, hits] :
         std::vector<std::pair<std::string, std::string>>{{"3", "3"},
                                                          {" == 3 ", "3"},
                                                          {"=3", "3"},
                                                          {"!= 3", "1245"},
                                                          {"<3", "12"},
                                                          {"<= 3", "123"},
                                                          {"> 3", "45"},
                                                          {">=3", "345"},
                                                          {"% 2", "24"}}) {
        EXPECT_EQ(hits_of(condition), hits) << condition;
    }
    for (const char* bad : {"% 0", "=> 3", "3 times", "-1", ">", "1,5"})
        EXPECT_THROW(parse_hit_condition(bad), InputError) << bad;
}

TEST(StorageKeys, AreNamedWholeOrByTheirVariant) {
    const char* key = "persistent Balance(alice, 5)";
    for (const char* typed : {key, "Balance(alice,5)", "DataKey::Balance", "persistent Balance"})
        EXPECT_TRUE(names_key(typed, key)) << typed;
    for (const char* typed : {"Bal", "Balance(alice)", "temporary Balance", "balance"})
        EXPECT_FALSE(names_key(typed, key)) << typed;
    EXPECT_TRUE(names_bytes("0x10", 16, 1));
    EXPECT_TRUE(names_bytes("0..17", 16, 8));
    EXPECT_FALSE(names_bytes("0..16", 16, 8));
    EXPECT_FALSE(names_bytes("24", 16, 8));
}

}  // namespace
}  // namespace costprof::debug
