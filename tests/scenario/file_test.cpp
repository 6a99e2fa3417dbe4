#include "scenario/file.hpp"

#include <gmock/gmock.h>

#include "testing/errors.hpp"
#include "testing/paths.hpp"

namespace costprof::scenario {
namespace {
using ::testing::HasSubstr;

std::vector<Step> parse(std::string_view text) {
    return parse_scenario(text, "set up/plan.toml");
}

TEST(ScenarioFile, TakesAccentsInQuotesAndRefusesThemBare) {
    EXPECT_EQ(parse("[[step]]\ncall = 'a.b'\nargs = { \"clé\" = \"\"\"\\\n é\"\"\" }").size(), 1);
    EXPECT_THAT(testing::error_of([] { parse("[[step]]\nasset = é"); }), HasSubstr("plan.toml:2"));
}

TEST(ScenarioFile, ReadsEveryKindOfStep) {
    const auto steps = parse(R"toml(
[[step]]
asset = "USDC"
[[step]]
upload = "pair"
wasm = "pair.wasm"
[[step]]
deploy = "factory"
wasm = "/built/factory.wasm"
args = { admin = "alice", sizes = [1_000, -2], open = true }
[[step]]
advance = { seconds = 3600, ledgers = 720 }
[[step]]
call = "factory.create_pair"
args = '(5 : nat)'
source = "bob"
result = "usdc_pair"
profile = "create"
[[step]]
upgrade = "factory"
wasm = "new.wasm"
profile = "upgrade"
[[step]]
answer = "ledger.balance"
reject = "closed"
)toml");
    ASSERT_EQ(steps.size(), 7);
    EXPECT_EQ(std::get<Asset>(steps[0].action).name, "USDC");
    EXPECT_EQ(std::get<Upload>(steps[1].action).module.file, "set up/pair.wasm");
    const auto& factory = std::get<Deploy>(steps[2].action).module;
    EXPECT_EQ(factory.file, "/built/factory.wasm");
    EXPECT_EQ(factory.init->text, R"({"admin":"alice","open":true,"sizes":[1000,-2]})");
    EXPECT_EQ(std::get<Advance>(steps[3].action).seconds, 3600);
    EXPECT_EQ(std::get<Advance>(steps[3].action).ledgers, 720);
    const auto& call = std::get<Call>(steps[4].action);
    EXPECT_EQ(std::tie(call.contract, call.function, call.arguments.text, call.source, call.result),
              std::tuple("factory", "create_pair", "(5 : nat)", "bob", "usdc_pair"));
    EXPECT_EQ(steps[4].origin, "set up/plan.toml:14: step 5");
    EXPECT_EQ(profile_name(steps[5]), "upgrade");
    EXPECT_TRUE(std::get<Answer>(steps[6].action).rejects);
}

TEST(ScenarioFile, RepeatCountsFromZero) {
    const auto steps = parse(R"([[step]]
call = "token{i}.mint"
args = { to = ["user{i}-{i}"] }
profile = "mint{i}"
repeat = 12)");
    ASSERT_EQ(steps.size(), 12);
    EXPECT_EQ(std::get<Call>(steps[0].action).contract, "token0");
    EXPECT_EQ(std::get<Call>(steps[11].action).arguments.text, R"({"to":["user11-11"]})");
    EXPECT_EQ(profile_name(steps[11]), "mint11");
    EXPECT_THAT(steps[11].origin, HasSubstr("step 1 (i = 11)"));
}

TEST(ScenarioFile, IsReadAsEditorsSaveIt) {
    testing::TempDir folder;
    const auto file = folder.write("scénario à moi/s.toml",
                                   "\xEF\xBB\xBF[[step]]\r\nwasm = \"mon jeton é.wasm\"\r\n"
                                   "deploy = \"token\"\r\n[step.args]\r\nsupply = 1_000\r\n");
    const auto module = std::get<Deploy>(read_scenario(file).steps.at(0).action).module;
    EXPECT_EQ(module.file, folder / "scénario à moi/mon jeton é.wasm");
    EXPECT_EQ(module.init->text, R"({"supply":1000})");
}

TEST(ScenarioFile, DotsInTextAreNotPartsOfAKey) {
    const std::string dots(500, '.');
    const auto steps = parse("# " + dots + "\n[[step]]\ncall = 'f'\nargs = '''" + dots + "''''");
    EXPECT_EQ(std::get<Call>(steps.at(0).action).arguments.text, dots + "'");
}

TEST(ScenarioFile, ErrorsNameThePlaceAndTheFix) {
    std::string long_key;
    for (int part = 0; part < 200'000; ++part) long_key += "a.";
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"", "has no steps"},
        {"[[steps]]\ncall = 'f'", "plan.toml:1: unknown key 'steps'"},
        {"[step]\ncall = 'f'", "double brackets"},
        {"[[step]]\ncal = 'f'", "plan.toml:2: step 1: unknown key 'cal'; did you mean 'call'?"},
        {"[[step]]\ncall = 'f'\nprofle = 'x'", "plan.toml:3: step 1: unknown key 'profle'"},
        {"[[step]]\ncall = 'f'\nasset = 'A'", "both 'asset' and 'call'"},
        {"[[step]]\nrepeat = 2", "it does nothing"},
        {"[[step]]\ndeploy = 'a'", "'wasm' is missing"},
        {"[[step]]\ncall = 5", "'call' takes text"},
        {"[[step]]\ncall = 'pool.'", "plan.toml:2: step 1: 'pool.' names no function"},
        {"[[step]]\ncall = 'f'\nargs = [1]", "'args' takes a table"},
        {"[[step]]\ncall = 'f'\nargs = { a = 1e18 }", "plan.toml:3: a scenario has no fractions"},
        {"[[step]]\ncall = 'f'\nargs = { a = 100000000000000000000 }", "as a string"},
        {"[[step]]\ncall = 'f'\nrepeat = 0", "from 1 to 100,000"},
        {"[[step]]\ncall = 'f'\nrepeat = 2\nprofile = 'x'", "two calls are profiled as 'x'"},
        {"[[step]]\ncall = 'f'\nprofile = '../x'", "leave out slashes"},
        {"[[step]]\ncall = 'f'\nrepeat = 60000\n[[step]]\ncall = 'f'\nrepeat = 60000",
         "repeat less"},
        {"[[step]]\nadvance = { second = 1 }", "unknown key 'second'"},
        {"[[step]]\nadvance = { ledgers = -1 }", "'ledgers' is -1"},
        {"[[step]]\nanswer = 'a.b'", "either 'reply' or 'reject'"},
        {"[[step]]\nwasm = \"C:\\work\\a.wasm\"", "single quotes"},
        {long_key + "a = 1", "more than 64 parts"},
    };
    for (const auto& mistake : mistakes) {
        EXPECT_THAT(testing::error_of([&] { parse(mistake.first); }), HasSubstr(mistake.second));
    }
}

}  // namespace
}  // namespace costprof::scenario
