// The example contracts, as the script `build-examples` beside this file builds them.

#include <gmock/gmock.h>

#include <iostream>

#include "build/tools.hpp"
#include "profile/names.hpp"
#include "profile/saved.hpp"
#include "soroban/spec/release.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "testing/command.hpp"
#include "testing/marked_sites.hpp"

namespace costprof::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Contains;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

#ifdef COSTPROF_BUILT_EXAMPLES
constexpr std::string_view examples_folder = COSTPROF_BUILT_EXAMPLES;
#else
constexpr std::string_view examples_folder;
#endif

struct ExampleCall {
    std::string contract;
    Words words;
};

/// Together these calls run every example.
std::vector<ExampleCall> example_calls() {
    const std::string other_token =
        "CAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD2KM=./token.wasm";
    return {{"compute", {"--", "arithmetic", "--rounds", "500"}},
            {"compute", {"--", "sort", "--count", "60"}},
            {"compute", {"--", "fibonacci", "--n", "12"}},
            {"failures", {"--", "wide_overflow", "--a", "99999999999", "--b", "1"}},
            {"token",
             {"--before", "mint --to alice --amount 9", "--", "transfer", "--from", "alice", "--to",
              "bob", "--amount", "4"}},
            {"factory",
             {"--extra-wasm", "pool.wasm", "--extra-wasm", "token.wasm", "--extra-wasm",
              other_token, "--init", R"({"pool_wasm_hash": "pool"})", "--", "create_pool",
              "--token_a", "token", "--token_b", other_token.substr(0, other_token.find('='))}},
            {"hot_spot", {"--", "award", "--players", "5"}},
            {"router",
             {"--extra-wasm", "pool.wasm", "--extra-wasm", "token.wasm", "--fn", "execute_swap"}}};
}

class BuiltExamples : public ::testing::Test {
protected:
    void SetUp() override {
        if (examples_folder.empty())
            GTEST_SKIP() << "the examples are not rebuilt under sanitizers";
    }

    static fs::path way(std::string_view name) { return fs::path(examples_folder) / name; }

    profile::Profile profile_of(const fs::path& folder, const ExampleCall& call) {
        Words words{"--wasm", call.contract + ".wasm", "--output", m_scratch / "profile.json"};
        words.insert(words.end(), call.words.begin(), call.words.end());
        fs::remove(m_scratch / "profile.json");
        m_last = run_profiler(words, folder);
        EXPECT_LE(m_last.status, 1) << m_last.err;
        return profile::load(m_scratch / "profile.json");
    }

    TempDir m_scratch;
    Finished m_last;
};

TEST_F(BuiltExamples, AreTheReleaseBuildsByteForByte) {
    size_t compared = 0;
    for (const std::string suffix : {"", "-optimised"}) {
        for (const auto& entry : fs::directory_iterator(way("release" + suffix))) {
            SCOPED_TRACE(entry.path());
            const auto release = load_module(entry.path());
            const auto built = load_module(way("built" + suffix) / entry.path().filename());
            EXPECT_TRUE(std::ranges::equal(built->code, release->code));
            EXPECT_TRUE(soroban::as_released(*built->bytes) ==
                        soroban::as_released(*release->bytes));
            ++compared;
        }
    }
    EXPECT_GE(compared, 12U);
    EXPECT_LT(load_module(way("built-optimised/pool.wasm"))->code.size(),
              load_module(way("built/pool.wasm"))->code.size());
}

TEST_F(BuiltExamples, CostWhatTheReleaseBuildsCost) {
    for (const std::string suffix : {"", "-optimised"}) {
        for (const ExampleCall& call : example_calls()) {
            SCOPED_TRACE(call.contract + suffix);
            const profile::Profile built = profile_of(way("built" + suffix), call);
            EXPECT_FALSE(built.failure) << m_last.out;
            EXPECT_EQ(built.totals, profile_of(way("release" + suffix), call).totals);
        }
    }
}

TEST_F(BuiltExamples, KeepALineForNearlyAllWasmCostWhenOptimised) {
    for (const ExampleCall& call : example_calls()) {
        const profile::Profile profile = profile_of(way("built-optimised"), call);
        std::map<std::string, double> all;
        std::map<std::string, double> placed;
        for (const profile::Stack& stack : profile.stacks) {
            const profile::Frame& frame = profile.frames[stack.frame];
            if (frame.kind != profile::FrameKind::function &&
                frame.kind != profile::FrameKind::inlined)
                continue;
            all[frame.contract] += static_cast<double>(stack.self.cpu);
            if (stack.at.line != 0) placed[frame.contract] += static_cast<double>(stack.self.cpu);
        }
        EXPECT_TRUE(all.contains(call.contract));
        for (const auto& [contract, cost] : all) {
            std::cout << fmt::format("{}: {:.1f}% has a line\n", contract,
                                     100 * placed[contract] / cost);
            EXPECT_GE(placed[contract], 0.95 * cost) << contract << " " << join(call.words, " ");
        }
    }
}

TEST_F(BuiltExamples, GiveEveryFailureItsLineAndLabelWithNoDoubt) {
    for (const char* built : {"built", "built-optimised"}) {
        for (const MarkedSite& site : marked_sites("fails")) {
            SCOPED_TRACE(built + (" " + join(site.words, " ")));
            ExampleCall call{"failures", {"--"}};
            call.words.insert(call.words.end(), site.words.begin(), site.words.end());
            const profile::Profile profile = profile_of(way(built), call);
            const profile::Failure& failure = profile.failure.value();
            EXPECT_EQ(failure.label, site.label);
            EXPECT_EQ(location_text(profile, failure.backtrace.at(failure.culprit.value()).at),
                      fmt::format("{}:{}", site.file, site.line));
            EXPECT_EQ(failure.doubt + m_last.err, "");
        }
    }
}

TEST_F(BuiltExamples, GiveEveryRunawayItsLineWhenOptimised) {
    for (const MarkedSite& site : marked_sites("loops")) {
        SCOPED_TRACE(join(site.words, " "));
        ExampleCall call{"failures", {"--max-instructions", "10000000", "--"}};
        call.words.insert(call.words.end(), site.words.begin(), site.words.end());
        const profile::Profile profile = profile_of(way("built-optimised"), call);
        EXPECT_EQ(location_text(profile, profile.failure.value().runaway.value().at),
                  fmt::format("{}:{}", site.file, site.line));
        EXPECT_EQ(m_last.err, "");
    }
}

TEST_F(BuiltExamples, WithoutTwinsKeepMostFailureSitesAndMarkTheRest) {
    fs::copy(way("built-optimised/failures.wasm"), m_scratch.path());
    const std::vector<MarkedSite> sites = marked_sites("fails");
    size_t exact = 0;
    for (const MarkedSite& site : sites) {
        SCOPED_TRACE(join(site.words, " "));
        ExampleCall call{"failures", {"--source-root", source_path("examples/soroban"), "--"}};
        call.words.insert(call.words.end(), site.words.begin(), site.words.end());
        const profile::Profile profile = profile_of(m_scratch.path(), call);
        ASSERT_TRUE(profile.failure && profile.failure->culprit);
        const profile::Failure& failure = *profile.failure;
        const auto is_site = [&](const profile::BacktraceFrame& frame) {
            return frame.at.line == site.line && profile.files.at(frame.at.file).path == site.file;
        };
        if (is_site(failure.backtrace[*failure.culprit])) {
            ++exact;
            EXPECT_EQ(failure.label, site.label);
        } else {
            EXPECT_THAT(failure.doubt, HasSubstr("optimiser")) << m_last.out;
            EXPECT_THAT(failure.candidates, Contains(::testing::Truly(is_site))) << m_last.out;
        }
    }
    std::cout << fmt::format("{} of {} sites keep their line\n", exact, sites.size());
    EXPECT_GE(sites.size(), 30U);
    EXPECT_GE(exact * 100, sites.size() * 80);
}

TEST_F(BuiltExamples, LendTheirSymbolsToWhatShips) {
    const ExampleCall call{
        "compute",
        {"--verbose", "--symbols", way("built-optimised"), "--", "sort", "--count", "9"}};
    const profile::Profile profile = profile_of(way("release-optimised"), call);
    EXPECT_EQ(profile.contracts.at(0).symbols, "dwarf");
    EXPECT_THAT(m_last.out, HasSubstr("built-optimised/compute.wasm"));
    EXPECT_THAT(profile.frames,
                Contains(::testing::Field(&profile::Frame::function, "insertion_sort")));
}

TEST_F(BuiltExamples, LoseTheirLinesButNotTheirProfileToAPlainWasmOpt) {
    for (const char* built : {"built/compute.wasm", "built-optimised/pool.wasm"}) {
        SCOPED_TRACE(built);
        const std::string name = way(built).stem();
        ASSERT_EQ(run_command({.words = {wasm_opt(), "-Oz", way(built), "-o",
                                         m_scratch / (name + ".wasm")}})
                      .status,
                  0);
        const Words words = name == "pool" ? Words{"--", "reserve", "--token", "a"}
                                           : Words{"--", "sort", "--count", "9"};
        EXPECT_EQ(profile_of(m_scratch.path(), {name, words}).contracts.at(0).symbols, "exports");
        EXPECT_THAT(m_last.err, HasSubstr("describes other code"));
    }
}

TEST_F(BuiltExamples, AreRefusedAsTheSymbolsOfSlightlyDifferentSource) {
    const fs::path project = m_scratch / "project";
    fs::copy(source_path("examples/soroban"), project, fs::copy_options::recursive);
    const fs::path source = project / "compute/src/compute.rs";
    std::string text = read_text_file(source, "source");
    const std::string_view shift = "<< 13";
    ASSERT_THAT(text, HasSubstr(shift));
    write_file(source, text.replace(text.find(shift), shift.size(), "<< 14"));

    Command build = profiler_command({"build", "--optimize=false", "--twin=false", "--locked",
                                      "--out-dir", m_scratch / "edited"},
                                     project / "compute");
    build.environment["CARGO_TARGET_DIR"] = way("target");
    const Finished built = run_command(build);
    ASSERT_EQ(built.status, 0) << built.err;
    EXPECT_EQ(load_module(m_scratch / "edited/compute.wasm")->code.size(),
              load_module(way("release/compute.wasm"))->code.size());

    const ExampleCall call{"compute",
                           {"--symbols", m_scratch / "edited", "--", "sort", "--count", "9"}};
    EXPECT_EQ(profile_of(way("release"), call).contracts.at(0).symbols, "exports");
    EXPECT_THAT(m_last.err, HasSubstr("its code differs"));
}

}  // namespace
}  // namespace costprof::testing
