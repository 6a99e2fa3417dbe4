#include "soroban/spec/arguments.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "soroban/spec/show.hpp"
#include "soroban/xdr/json.hpp"
#include "soroban/xdr/strkey.hpp"
#include "testing/errors.hpp"
#include "testing/paths.hpp"

namespace costprof::soroban {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

SpecType named_type(const std::string& name) {
    return {.kind = "udt", .name = name};
}

SpecType fixed_bytes(uint32_t length) {
    return {.kind = "bytes_n", .length = length};
}

std::string show_json_value(const Json& value, const Names& names = {},
                            size_t length = default_shown_length) {
    return show_value(encode_xdr("ScVal", value), names, length);
}

class Arguments : public ::testing::Test {
protected:
    Arguments() {
        using Kind = UserType::Kind;
        spec.types["Order"] = {Kind::structure,
                               {{"to", "", {"address"}},
                                {"amount", "", {"i128"}},
                                {"due", "", {"option", {{"timepoint"}}}}}};
        spec.types["Pair"] = {Kind::structure, {{"0", "", {"u32"}}, {"1", "", {"bool"}}}};
        spec.types["Side"] = {Kind::integer_enum, {}, {{"Buy", "", 1}, {"Sell", "", 2}}};
        spec.types["Fault"] = {Kind::error_enum, {}, {{"Late", "", 7}}};
        spec.types["Key"] = {
            Kind::enum_with_values,
            {},
            {{"Admin"}, {"Of", "", 0, {{"address"}}}, {"Both", "", 0, {{"u32"}, {"symbol"}}}}};
        names.add_contract("pool", contract_address({1}));
        names.add_code("pool", {.hash = std::string(64, 'a')});
    }

    Json bind(const std::vector<SpecField>& inputs, std::vector<std::string> words) {
        Json values = Json::array();
        for (const Bytes& value :
             bind_arguments({.words = std::move(words)}, {"f", "", inputs}, spec, names, filled)) {
            values.push_back(decode_xdr("ScVal", value));
        }
        return values;
    }

    Json value(const SpecType& type, const std::string& word) {
        return bind({{"x", "", type}}, {"--x", word})[0];
    }

    std::string shown(const SpecType& type, const std::string& word) {
        return show_json_value(value(type, word), names.shown());
    }

    std::string refused(const SpecType& type, const std::string& word) {
        return testing::error_of([&] { value(type, word); });
    }

    Spec spec;
    NameTable names;
    std::vector<std::string> filled;
};

TEST_F(Arguments, IntegersReachTheirBoundsAndNoFurther) {
    const std::vector<std::array<std::string, 3>> bounds{
        {"u32", "4294967295", "4294967296"},
        {"u32", "0", "-1"},
        {"i32", "-2147483648", "-2147483649"},
        {"u64", "18446744073709551615", "18446744073709551616"},
        {"i64", "-9223372036854775808", "9223372036854775808"},
        {"timepoint", "18446744073709551615", "-1"},
        {"duration", "60", "1.5"},
        {"u128", "340282366920938463463374607431768211455",
         "340282366920938463463374607431768211456"},
        {"i128", "-170141183460469231731687303715884105728", "1e3"},
        {"u256", "1" + std::string(77, '0'), "2" + std::string(77, '0')},
        {"i256", "-5" + std::string(76, '0'), "6" + std::string(76, '0')}};
    for (const auto& [kind, inside, outside] : bounds) {
        EXPECT_EQ(union_arm(value({kind}, inside)), kind);
        EXPECT_EQ(shown({kind}, inside), inside);
        EXPECT_EQ(value({"vec", {{kind}}}, "[" + inside + "]")["vec"][0], value({kind}, inside));
        EXPECT_THAT(refused({kind}, outside), HasSubstr("a whole number from")) << kind;
    }
    EXPECT_EQ(shown({"u256"}, "0xff"), "255");
    EXPECT_EQ(shown({"i128"}, "1_000"), "1000");
    EXPECT_THAT(refused({"u32"}, R"({"bool": true})"), HasSubstr("not a valid u32"));
}

TEST_F(Arguments, TextIsBareOrJson) {
    EXPECT_EQ(value({"symbol"}, "123"), (Json{{"symbol", "123"}}));
    EXPECT_EQ(shown({"string"}, R"({"a": é\n)"), R"("{"a": é\n")");
    EXPECT_EQ(read_value(encode_xdr("ScVal", value({"string"}, R"("a\nb\\")"))).text, "a\nb\\");
    EXPECT_EQ(shown({"string"}, "null"), "\"null\"");
    EXPECT_THAT(refused({"symbol"}, "a-b"), HasSubstr("letters, digits and underscores"));
    EXPECT_THAT(refused({"symbol"}, std::string(33, 'a')), HasSubstr("up to 32"));
    EXPECT_THAT(refused({"string"}, "\xff"), HasSubstr("UTF-8"));
}

TEST_F(Arguments, BytesAreHexOrArrays) {
    EXPECT_EQ(shown({"bytes"}, "0012"), "0x0012");
    EXPECT_EQ(shown({"bytes"}, "[0, 255]"), "0x00ff");
    EXPECT_EQ(shown(fixed_bytes(3), "abc"), "0x000abc");
    EXPECT_THAT(refused({"bytes"}, "abc"), HasSubstr("pairs of hex digits"));
    EXPECT_THAT(refused({"bytes"}, "[256]"), HasSubstr("not a valid Bytes"));
    EXPECT_THAT(refused(fixed_bytes(2), "[1]"), HasSubstr("2 bytes"));
    EXPECT_THAT(refused(fixed_bytes(2), "010203"), HasSubstr("2 bytes"));
}

TEST_F(Arguments, NamesStandForAddressesAndHashesAtAnyDepth) {
    const SpecType nested{"map", {{"address"}, {"tuple", {fixed_bytes(32), {"address"}}}}};
    const Json entry = value(nested, R"({"alice": ["pool", "pool"]})")["map"][0];
    EXPECT_EQ(entry["key"]["address"], TestKey("alice").address());
    EXPECT_EQ(entry["val"]["vec"][0]["bytes"], std::string(64, 'a'));
    EXPECT_EQ(entry["val"]["vec"][1]["address"], contract_address({1}));
    EXPECT_EQ(value(fixed_bytes(32), "bob.key")["bytes"], to_hex(TestKey("bob").public_key()));
}

TEST_F(Arguments, ABrokenStrkeyIsNeverTakenForAName) {
    const std::string good = TestKey("alice").address();
    EXPECT_EQ(value({"address"}, good)["address"], good);
    EXPECT_THAT(refused({"address"}, good.substr(0, 55)), HasSubstr("not a valid G, C or M"));
    const std::string secret = "S" + good.substr(1);
    EXPECT_THAT(refused({"address"}, secret),
                AllOf(HasSubstr("not a valid"), Not(HasSubstr(secret))));

    Bytes muxed{0, 0, 1, 0};
    muxed.resize(44, 7);
    const std::string address = decode_xdr("MuxedAccount", muxed);
    EXPECT_EQ(value({"muxed_address"}, address)["address"], address);
    EXPECT_THAT(refused({"address"}, address), HasSubstr("its G address"));
}

TEST_F(Arguments, MapsAreSortedByValueNotByText) {
    const SpecType map{"map", {{"i32"}, {"bool"}}};
    EXPECT_EQ(shown(map, R"({"10": true, "9": false, "-1": true})"),
              "{-1: true, 9: false, 10: true}");
    EXPECT_THAT(refused(map, R"({"10": true, "1_0": false})"), HasSubstr("each key once"));
}

TEST_F(Arguments, StructsTakeExactlyTheirFields) {
    const SpecType order = named_type("Order");
    EXPECT_EQ(shown(order, R"({"to": "bob", "amount": 5})"), "{amount: 5, due: (), to: bob}");
    EXPECT_THAT(refused(order, R"({"to": "bob"})"), HasSubstr("its field amount: i128"));
    EXPECT_THAT(refused(order, R"({"to": "bob", "amuont": 5})"),
                HasSubstr("did you mean 'amount'"));
    EXPECT_THAT(refused({"vec", {order}}, R"([{"to": "bob", "amount": "x"}])"),
                HasSubstr("x[0].amount: \"x\" is not a valid i128"));
    EXPECT_EQ(shown(named_type("Pair"), "[1, true]"), "[1, true]");
    EXPECT_EQ(shown(named_type("Pair"), R"({"1": true, "0": 1})"), "[1, true]");
    EXPECT_THAT(refused(named_type("Pair"), "[1]"), HasSubstr("array of 2 values"));
}

TEST_F(Arguments, EnumsOfEveryKind) {
    const SpecType key = named_type("Key");
    EXPECT_EQ(value(key, "Admin"), Json::parse(R"({"vec": [{"symbol": "Admin"}]})"));
    EXPECT_EQ(shown(key, R"({"Of": "alice"})"), "Of(alice)");
    EXPECT_EQ(shown(key, R"({"Both": [1, "a"]})"), "Both(1, a)");
    EXPECT_THAT(refused(key, "Of"), HasSubstr(R"({"Of": value})"));
    EXPECT_THAT(refused(key, "Admni"), HasSubstr("did you mean 'Admin'"));
    EXPECT_EQ(value(named_type("Side"), "2"), (Json{{"u32", 2}}));
    EXPECT_THAT(refused(named_type("Side"), "3"), HasSubstr("1 (Buy), 2 (Sell)"));
    EXPECT_EQ(shown(named_type("Fault"), "Late"), "Error(Contract, #7)");
}

TEST_F(Arguments, AnyValueIsAnScValAsJson) {
    EXPECT_EQ(value({"val"}, R"({"u32": 1})"), (Json{{"u32", 1}}));
    EXPECT_EQ(shown({"val"}, R"({"error": {"wasm_vm": "invalid_action"}})"),
              "Error(WasmVm, InvalidAction)");
    EXPECT_THAT(refused({"val"}, "1"), HasSubstr("an ScVal as JSON"));
    EXPECT_THAT(refused({"val"}, std::string(100'000, '[')), HasSubstr("nested too deeply"));
}

TEST_F(Arguments, FlagsAreReadAsTheStellarCliReadsThem) {
    const std::vector<SpecField> inputs{{"is_urgent", "", {"bool"}},
                                        {"min_out", "", {"i32"}},
                                        {"memo", "", {"option", {{"string"}}}}};
    const auto bound = [&](std::vector<std::string> words) {
        return show_json_value({{"vec", bind(inputs, std::move(words))}});
    };
    EXPECT_EQ(bound({"--is-urgent", "--min-out", "-5"}), "[true, -5, ()]");
    EXPECT_EQ(bound({"--memo=a=b", "--min_out=5"}), "[false, 5, \"a=b\"]");
    EXPECT_EQ(bound({"--min_out", "5", "--is_urgent", "false", "--memo", "null"}),
              "[false, 5, ()]");

    const auto error = [&](const std::vector<std::string>& words) {
        return testing::error_of([&] { bound(words); });
    };
    EXPECT_EQ(
        error({}),
        "missing argument 'min_out'\n  f(is_urgent: bool, min_out: i32, memo: Option<String>)");
    EXPECT_THAT(error({"--min-ot", "1"}), HasSubstr("did you mean 'min_out'"));
    EXPECT_THAT(error({"--min_out"}), HasSubstr("needs a value"));
    EXPECT_THAT(error({"--min_out", "1", "--min-out", "2"}), HasSubstr("given twice"));
    EXPECT_THAT(error({"5"}), HasSubstr("--name value"));
}

TEST_F(Arguments, AFileHoldsJsonOrRawBytes) {
    testing::TempDir folder;
    const Json values = bind({{"raw", "", {"bytes"}}, {"list", "", {"vec", {{"u32"}}}}},
                             {"--raw-file-path", folder.write("raw", "12\n"), "--list-file-path",
                              folder.write("list", "\xef\xbb\xbf[1,\r\n2]\r\n")});
    EXPECT_EQ(show_json_value({{"vec", values}}), "[0x31320a, [1, 2]]");
}

TEST_F(Arguments, OnlyRequiredArgumentsAreFilledInFromNames) {
    const Json values =
        bind({{"pool", "", {"address"}}, {"pool_wasm_hash", "", fixed_bytes(32)}}, {});
    EXPECT_EQ(values[0]["address"], contract_address({1}));
    EXPECT_EQ(values[1]["bytes"], std::string(64, 'a'));
    EXPECT_THAT(filled, ElementsAre("pool", "pool_wasm_hash"));
    EXPECT_EQ(bind({{"pool", "", {"option", {{"address"}}}}}, {})[0], "void");
    EXPECT_THAT(testing::error_of([&] { bind({{"pool", "", {"u32"}}}, {}); }),
                HasSubstr("missing"));
}

TEST_F(Arguments, ASavedResultMustFitTheType) {
    names.announce_result("count");
    EXPECT_THAT(refused({"address"}, "count"), HasSubstr("a step that comes later"));
    names.save_result("count", encode_xdr("ScVal", {{"u32", 7}}));
    EXPECT_EQ(value({"i128"}, "count"), (Json{{"i128", "7"}}));
    EXPECT_EQ(shown({"string"}, "count"), "\"count\"");
    EXPECT_THAT(refused({"address"}, "count"), HasSubstr("is 7, not an address"));
    EXPECT_THAT(refused({"bool"}, "count"), HasSubstr("that result is 7"));
}

TEST_F(Arguments, ShownValuesAreOneShortPrintableLine) {
    EXPECT_EQ(shown({"string"}, "\x1b[2J\n"), R"("\u{1b}[2J\n")");
    EXPECT_EQ(show_json_value(value({"string"}, "aéé"), {}, 3), "\"a…");
}

}  // namespace
}  // namespace costprof::soroban
