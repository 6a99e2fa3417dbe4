#include "profile/build.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "profile/saved.hpp"
#include "testing/errors.hpp"
#include "testing/paths.hpp"

namespace costprof::profile {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// A record that names a setting in each text that can.
record::Record naming_settings() {
    const std::string advice = fmt::format("raise {}", Setting::max_memory);
    record::Record record;
    record.facts.notes = {advice};
    record.facts.warnings = {advice};
    record.failure = {
        .kind = record::FailureKind::host_error, .message = advice, .details = {advice}};
    record.caught = {*record.failure};
    return record;
}

void expect_advice(const Profile& profile, const std::string& advice) {
    EXPECT_THAT(profile.facts.notes, ElementsAre(advice));
    EXPECT_THAT(profile.facts.warnings, ElementsAre(advice));
    for (const Failure& failure : {profile.failure.value(), profile.caught.at(0)}) {
        EXPECT_EQ(failure.message, advice);
        EXPECT_THAT(failure.details, ElementsAre(advice));
    }
    EXPECT_THAT(to_json(profile), Not(HasSubstr("\\ufdd0")));
}

TEST(Build, SpellsSettingsAsNamesOrAsFlags) {
    symbols::SymbolStore store;
    expect_advice(build(naming_settings(), "call", store), "raise `max_memory`");
    expect_advice(build(naming_settings(), "call", store, {.spelling = Spelling::flag}),
                  "raise --max-memory");
}

TEST(Build, ABadPathInTheStoreFailsEachProfileButNotTheConstructor) {
    const testing::TempDir folder;
    symbols::SymbolStore both_bad({folder / "absent"}, {folder / "absent"});
    symbols::SymbolStore bad_root({}, {folder / "absent"});
    for (int attempt = 0; attempt < 2; ++attempt) {
        EXPECT_THAT(testing::error_of([&] { build({}, "call", both_bad); }),
                    StartsWith("--symbols /"));
        EXPECT_THAT(testing::error_of([&] { build({}, "call", bad_root); }),
                    StartsWith("--source-root /"));
    }
}

}  // namespace
}  // namespace costprof::profile
