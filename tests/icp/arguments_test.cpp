#include <gmock/gmock.h>

#include "icp/harness.hpp"
#include "icp/steps/icp_chain.hpp"
#include "support/files.hpp"

namespace costprof::testing {
namespace {
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// `echo` replies with its argument, typed by `did` if that is not empty.
PlanFixture& echoing(PlanFixture& fixture, const std::string& did) {
    fixture.canister("echo",
                     {"msg_arg_data_size:a",
                      "msg_arg_data_copy aaa:", "msg_reply_data_append aa:", "msg_reply:"},
                     R"((func (export "canister_query echo")
                        (call $msg_arg_data_copy (i32.const 0) (i32.const 0) (call $msg_arg_data_size))
                        (call $msg_reply_data_append (i32.const 0) (call $msg_arg_data_size))
                        (call $msg_reply)))");
    fixture.plan.modules.back().id = "ryjl3-tyaaa-aaaaa-aaaba-cai";
    if (!did.empty()) {
        fixture.plan.modules.back().did =
            fixture.folder.write("echo.did", "service : { echo : " + did + " -> " + did + " }");
    }
    return fixture;
}

std::string echoed(const std::string& types, const std::string& text) {
    PlanFixture fixture;
    const std::string error = echoing(fixture, types).profile("echo", text).input_error();
    return error.empty() ? fixture.outcomes().at(0) : error;
}

TEST(Arguments, TakeTheirTypesFromTheInterface) {
    EXPECT_EQ(echoed("(nat8, opt text)", "(7)"), "(7 : nat8, null)");
    EXPECT_EQ(echoed("(record { to : nat })", "record { to = 1_000 }"),
              "(record { to = 1_000 : nat })");
    EXPECT_EQ(echoed("(text)", "echo as it is"), "(\"echo as it is\")");
    EXPECT_EQ(echoed("", "(7, 7 : nat16)"), "(7 : int, 7 : nat16)");
    EXPECT_EQ(echoed("", ""), "()");
}

TEST(Arguments, NamesStandForPrincipals) {
    const std::string id = "principal \"ryjl3-tyaaa-aaaaa-aaaba-cai\"";
    EXPECT_EQ(echoed("(principal, vec principal)", "(echo, vec { principal \"echo\" })"),
              "(" + id + ", vec { " + id + " })");
    EXPECT_EQ(echoed("(principal)", "(anonymous)"), "(principal \"2vxsx-fae\")");
    EXPECT_NE(echoed("", "(principal \"alice\")"), echoed("", "(principal \"bob\")"));
    EXPECT_EQ(echoed("(variant { echo }, record { echo : text })",
                     "(variant { echo }, record { echo = \"echo\" })"),
              "(variant { echo }, record { echo = \"echo\" })");
}

TEST(Arguments, ASavedResultCanBePassedOn) {
    PlanFixture fixture;
    fixture.example("counter", "(opt 21)")
        .step(scenario::Call{.function = "get", .result = "count"});
    EXPECT_THAT(fixture.profile("add", "(count)").outcomes(), ElementsAre("(42 : nat64)"));
}

TEST(Arguments, BadOnesAreRefusedWithTheCause) {
    EXPECT_THAT(echoed("(nat8)", "(\"7\")"), HasSubstr("echo takes (nat8): type mismatch"));
    EXPECT_THAT(echoed("(nat8)", "(256)"), HasSubstr("too large"));
    EXPECT_THAT(echoed("(nat8)", "(1, 2)"), HasSubstr("too many values"));
    EXPECT_THAT(echoed("(nat8)", ""), HasSubstr("echo takes (nat8)"));
    EXPECT_THAT(echoed("", "(1,"), HasSubstr("bad Candid text"));
    EXPECT_THAT(echoed("", "(\"\xff\")"), HasSubstr("not valid UTF-8"));
    EXPECT_THAT(echoed("", "(principal \"ryjl3-tyaaa-aaaaa-aaaba-cia\")"),
                HasSubstr("not a valid principal"));
    EXPECT_THAT(echoed("", std::string(100'000, '(')), HasSubstr("nests more than 200 deep"));
    EXPECT_THAT(echoed("(unknown)", "()"), HasSubstr("cannot read the Candid interface"));
    EXPECT_THAT(PlanFixture().example("counter").profile("ad").input_error(),
                HasSubstr("did you mean 'add'"));
}

TEST(Arguments, AFileHoldsTextOrEncodedBytes) {
    using namespace std::string_literals;
    const auto from_file = [](const std::string& content) {
        PlanFixture fixture;
        fixture.plan.options.icp.argument_file = fixture.folder.write("argument", content);
        return echoing(fixture, "(nat8)").profile("echo").outcomes().at(0);
    };
    EXPECT_EQ(from_file("\xef\xbb\xbf(\r\n  9, // nine\r\n)\r\n"), "(9 : nat8)");
    EXPECT_EQ(from_file("DIDL\x00\x01\x7b\x09"s), "(9 : nat8)");
    // Two billion zero-sized values: too many to print, so the reply is shown in hex.
    EXPECT_EQ(from_file("DIDL\x01\x6d\x7f\x01\x00\x80\xa8\xd6\xb9\x07"s),
              "0x4449444c016d7f010080a8d6b907");
}

TEST(Signatures, AreDescribedEvenIfThePlanCannotRun) {
    PlanFixture fixture;
    echoing(fixture, "(nat8)").plan.options.icp.log_visibility = "nobody";
    EXPECT_THAT(icp::open_chain(fixture.plan, {})->describe(""), HasSubstr("echo : (nat8) -> "));
    EXPECT_THAT(fixture.input_error(), HasSubstr("--log-visibility is 'nobody'"));
}

TEST(Signatures, ListEachMethodWithItsTypesAndKind) {
    EXPECT_THAT(
        icp::function_signatures(read_file(example_canister("counter"), "module")),
        ElementsAre("add : (nat64) -> (nat64) update", "add_later : (nat64, nat64) -> () update",
                    "add_random : () -> (nat64) update", "get : () -> (nat64) query"));
    EXPECT_THAT(icp::open_chain(PlanFixture().example("shelf").plan, {})->describe("lend"),
                HasSubstr("lend : (nat) -> (text) update\n"));
}

}  // namespace
}  // namespace costprof::testing
