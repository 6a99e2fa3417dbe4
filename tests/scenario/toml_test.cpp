#include "scenario/toml.hpp"

#include <gmock/gmock.h>

#include "testing/errors.hpp"

namespace costprof::scenario {
namespace {

TEST(AnyToml, TakesFloatsAndDates) {
    const auto document =
        parse_toml("a = 1.5\nb = 2026-01-01\n[c]\nd = [['e', 2, true]]", "config.toml");
    EXPECT_EQ(document.dump(), R"({"a":1.5,"b":null,"c":{"d":[["e",2,true]]}})");
    EXPECT_EQ(parse_toml("", "config.toml").dump(), "{}");
}

TEST(AnyToml, ErrorsGiveTheLineAndDoNotSpeakOfScenarios) {
    const std::vector<std::string> mistakes{"a = é", "a = { b = 1,\n}", "a = 1 2",
                                            "a" + std::string(70, '.'),
                                            "a = " + std::string(70, '[') + std::string(70, ']')};
    for (const std::string& mistake : mistakes) {
        const std::string error =
            testing::error_of([&] { parse_toml("\n" + mistake, "config.toml"); });
        EXPECT_THAT(error, ::testing::StartsWith("config.toml:2"));
        EXPECT_THAT(error, ::testing::Not(::testing::ContainsRegex("scenario|step")));
    }
}

}  // namespace
}  // namespace costprof::scenario
