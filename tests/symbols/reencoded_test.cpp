#include "symbols/matching/reencoded.hpp"

#include <gmock/gmock.h>

#include "testing/wat.hpp"

namespace costprof::symbols {
namespace {
using ::testing::ElementsAre;
using ::testing::Pair;

constexpr std::string_view as_compiled = R"((module
    (import "ic0" "unused" (func)) (import "ic0" "reply" (func $reply))
    (memory 1) (data (i32.const 0) "line 14") (table 1 funcref) (elem (i32.const 0) $in_table)
    (func $dropped (call $reply))
    (func $one (call $reply))
    (func $in_table (call $reply))
    (func (export "go") (local $unused i32) (local $a i32) (local $b i32)
      nop
      (if (local.get $a) (then (call $one) (br 0) (block (call $dropped))))
      (local.set $b (i32.const 7)))))";

/// In another order, without what cannot run, and with an empty `else`.
std::string as_rewritten() {
    return R"((module
    (import "ic0" "reply" (func $reply))
    (memory 1) (data (i32.const 0) "line 14") (table 1 funcref) (elem (i32.const 0) $in_table)
    (func (export "go") (local $b i32) (local $a i32)
      (if (local.get $a) (then (call $one) (br 0)) (else nop))
      (local.set $b (i32.const 7)))
    (func $in_table (call $reply))
    (func $one (call $reply))))";
}

std::optional<Reencoding> match_texts(const std::string& shipped) {
    return match_reencoded(*wasm::decode(testing::shared_wat(shipped)),
                           *wasm::decode(testing::shared_wat(as_compiled)));
}

TEST(Reencoding, FunctionsWithEqualBodiesAreToldApartByWhoCallsThem) {
    const auto found = match_texts(as_rewritten());
    ASSERT_TRUE(found);
    EXPECT_THAT(found->functions, ElementsAre(Pair(0, 1), Pair(1, 5), Pair(2, 4), Pair(3, 3)));
}

TEST(Reencoding, AnyOtherChangeIsOtherCode) {
    for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
             {"i32.const 7", "i32.const 8"},
             {"line 14", "line 15"},
             {"(br 0)", "(br 1)"},
             {"(else nop)", "(else (call $one))"},
             {"\"reply\"", "\"unused\""},
             {"\"go\"", "\"run\""},
             {"local.set $b", "local.set $a"},
             {"(func $in_table (call $reply))", "(func $in_table)"}}) {
        std::string text = as_rewritten();
        EXPECT_FALSE(match_texts(text.replace(text.find(from), from.size(), to))) << to;
    }
}

}  // namespace
}  // namespace costprof::symbols
