#include "profile/saved.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "samples/samples.hpp"
#include "support/error.hpp"
#include "testing/paths.hpp"

namespace costprof::profile {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;

std::string refusal_of(std::string_view text) {
    try {
        from_json(text, "p.json");
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

std::string refusal_with(const std::string& pointer, json value) {
    json document = json::parse(to_json(samples::everything()));
    document[json::json_pointer(pointer)] = std::move(value);
    return refusal_of(document.dump());
}

TEST(SavedProfile, HasTheKeysThatScriptsRelyOn) {
    const json saved = json::parse(to_json(samples::panicked()));
    EXPECT_EQ(saved.at("format_version"), 1);
    EXPECT_EQ(saved.at("platform"), "soroban");
    EXPECT_EQ(saved.at("totals"), json({{"cpu", 1'000'000}, {"memory", 5000}}));
    const json& outcome = saved.at("outcome");
    EXPECT_EQ(outcome.at("status"), "failed");
    EXPECT_EQ(outcome.at("label"), "[PANIC: Overflow]");
    EXPECT_EQ(outcome.at("error"), "Error(WasmVm, InvalidAction)");
    EXPECT_EQ(outcome.at("result"), nullptr);
    const json& innermost = saved.at("backtrace").at(0);
    EXPECT_EQ(innermost.at("contract"), "pool");
    EXPECT_EQ(innermost.at("function"), "update_reserves");
    EXPECT_EQ(innermost.at("file"), "src/pool.rs");
    EXPECT_EQ(innermost.at("line"), 7);
}

TEST(SavedProfile, OfASuccessHasAResultAndNoLabel) {
    const json saved = json::parse(to_json(samples::swap()));
    EXPECT_EQ(saved.at("outcome"),
              json({{"status", "ok"}, {"label", nullptr}, {"error", nullptr}, {"result", "997"}}));
    EXPECT_EQ(saved.at("backtrace"), json::array());
}

TEST(SavedProfile, SaysNullWhereAPlaceIsNotKnown) {
    Profile profile = samples::panicked();
    profile.failure->backtrace[0].at = {};
    const json innermost = json::parse(to_json(profile)).at("backtrace").at(0);
    EXPECT_EQ(innermost.at("file"), nullptr);
    EXPECT_EQ(innermost.at("line"), nullptr);
}

TEST(SavedProfile, IsWrittenAgainAsItWasRead) {
    for (const Profile& profile : {samples::empty(), samples::swap(), samples::runaway(),
                                   samples::everything(samples::hostile)}) {
        const std::string saved = to_json(profile);
        EXPECT_EQ(to_json(from_json(saved, "p.json")), saved);
    }
}

TEST(SavedProfile, KeepsCostsThatADoubleWouldRound) {
    Profile profile = samples::empty();
    constexpr uint64_t large = (uint64_t{1} << 60) + 1;
    samples::add(profile, root_stack, {FrameKind::host, "", "f"}, {.self = {large, 1}});
    EXPECT_EQ(from_json(to_json(profile), "p.json").stacks[1].self.cpu, large);
}

// Users keep baselines for years. Never rewrite this file; a new version gets one of its own.
TEST(SavedProfile, OfVersion1AlwaysOpens) {
    const Profile profile = load(testing::source_path("tests/profile/samples/version-1.json"));
    EXPECT_EQ(profile.totals, (Cost{1'000'000, 5000}));
    EXPECT_EQ(profile.failure->label, "[PANIC: Overflow]");
    EXPECT_EQ(profile.failure->backtrace[0].at, (Location{1, 7}));
    EXPECT_EQ(profile.stacks[11].by_cost_type.at("ValSer"), (Cost{200'000, 200}));
    EXPECT_EQ(profile.facts.replica->estimated_page_charges, 3000);
}

TEST(SavedProfile, MayHaveKeysThatWeDoNotKnow) {
    EXPECT_EQ(refusal_with("/stacks/1/added_later", 5), "accepted");
}

TEST(SavedProfile, OfANewerVersionAsksForAnUpgrade) {
    EXPECT_THAT(refusal_of(R"({"format_version": 2})"),
                AllOf(HasSubstr("'p.json' is of format version 2"), HasSubstr("upgrade")));
}

TEST(SavedProfile, ThatIsSomethingElseIsRefusedWithTheFix) {
    EXPECT_THAT(refusal_of(" \n"), AllOf(HasSubstr("empty"), HasSubstr("--output profile.json")));
    EXPECT_THAT(refusal_of("<svg>"), HasSubstr("not JSON at byte 1"));
    EXPECT_THAT(refusal_of("[]"), HasSubstr("it is not an object"));
    EXPECT_THAT(refusal_of("{}"), HasSubstr("'format_version' is missing"));
    EXPECT_THAT(refusal_of("[1e999]"), HasSubstr("too large"));
    EXPECT_THAT(refusal_of(to_json(samples::swap()).substr(0, 900)), HasSubstr("cut short"));
    EXPECT_THAT(refusal_of(std::string(100'000, '[') + std::string(100'000, ']')),
                HasSubstr("not an object"));
}

TEST(SavedProfile, NamesTheValueThatIsDamaged) {
    EXPECT_THAT(refusal_with("/stacks/3/cpu", -1), HasSubstr("'stacks[3].cpu' is not a whole"));
    EXPECT_THAT(refusal_with("/stacks/3/frame", 1ULL << 32), HasSubstr("'stacks[3].frame'"));
    EXPECT_THAT(refusal_with("/frames/1/kind", "thing"), HasSubstr("'frames[1].kind'"));
    EXPECT_THAT(refusal_with("/outcome/status", "fine"), HasSubstr("'outcome.status'"));
    EXPECT_THAT(refusal_with("/files", 1), HasSubstr("'files' is not a list"));
}

TEST(SavedProfile, ThatContradictsItselfIsRefused) {
    EXPECT_THAT(refusal_with("/stacks/2/parent", 3), HasSubstr("does not come after its parent"));
    EXPECT_THAT(refusal_with("/stacks/2/parent", 2), HasSubstr("does not come after its parent"));
    EXPECT_THAT(refusal_with("/stacks/0/parent", 1), HasSubstr("does not come after its parent"));
    EXPECT_THAT(refusal_with("/stacks", json::array()), HasSubstr("no stacks"));
    EXPECT_THAT(refusal_with("/stacks/2/frame", 99), HasSubstr("has no frame"));
    EXPECT_THAT(refusal_with("/stacks/2/cpu", UINT64_MAX), HasSubstr("impossible cost"));
    EXPECT_THAT(refusal_with("/totals/cpu", 999'999), HasSubstr("do not sum"));
    for (const std::string holder : {"/stacks/2", "/frames/2", "/storage/0", "/trace/0",
                                     "/backtrace/0", "/outcome/runaway", "/outcome/candidates/0"}) {
        EXPECT_THAT(refusal_with(holder + "/file_index", 3), HasSubstr("does not list")) << holder;
    }
    EXPECT_THAT(refusal_with("/outcome/culprit", 3), HasSubstr("does not list"));
    EXPECT_THAT(refusal_with("/caught/0/stack", 99), HasSubstr("does not list"));
}

}  // namespace
}  // namespace costprof::profile
