#include <gmock/gmock.h>

#include <costprof/costprof.hpp>

#include "support/files.hpp"
#include "testing/command.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

TEST(Library, GivesTheFilesThatTheCommandWrites) {
    const TempDir folder;
    const std::filesystem::path scenario = source_path("examples/swap.toml");
    const Profile profile = Profiler().run({.scenario = scenario}).at(0);
    const std::pair<Format, const char*> files[] = {
        {Format::svg, "p.svg"},     {Format::html, "p.html"},
        {Format::json, "p.json"},   {Format::folded, "p.folded"},
        {Format::pprof, "p.pb.gz"}, {Format::speedscope, "p.speedscope.json"}};
    std::vector<std::string> words{"--scenario", scenario, "--metric", "memory", "--verbose"};
    for (const auto& [format, file] : files) words.insert(words.end(), {"-o", file});
    const Finished command = run_profiler(words, folder.path());
    for (const auto& [format, file] : files) {
        EXPECT_TRUE(profile.render(format, Metric::memory) ==
                    as_text(read_file(folder / file, "output")))
            << file;
    }
    EXPECT_THAT(command.out, HasSubstr(profile.render(Format::text, Metric::memory)));

    const Profile loaded = Profile::load(folder / "p.json");
    EXPECT_EQ(loaded.name(), profile.name());
    EXPECT_THAT(loaded.render(Format::json), HasSubstr(std::to_string(profile.cpu())));
    EXPECT_THAT(loaded.render(Format::json), HasSubstr(std::to_string(profile.memory())));
}

TEST(Library, AFailedCallIsAProfileOnEitherChain) {
    const Profiler profiler;
    const Request endless{
        .wasm = example("failures"), .fn = "test_infinite", .max_instructions = 2'000'000};
    EXPECT_THAT(profiler.run(endless).at(0).failure().value(), HasSubstr("Budget"));
    Request canister{.wasm = example("canisters/workload"), .fn = "explore", .arguments = {"(3)"}};
    EXPECT_EQ(profiler.run(canister).at(0).failure(), std::nullopt);
    canister.max_instructions = 100;
    EXPECT_THAT(profiler.run(canister).at(0).failure().value(), HasSubstr("Budget"));
}

TEST(Library, AnErrorNamesTheFieldAndNotTheFlag) {
    const auto run = [] {
        (void)Profiler().run({.wasm = example("token"), .fn = "total_supply", .protocol = 3});
    };
    EXPECT_THAT(run,
                ThrowsMessage<Error>(AllOf(HasSubstr("give `protocol` 27"), Not(HasSubstr("--")))));
    EXPECT_THAT([] { Profile::load("absent.json"); },
                ThrowsMessage<Error>(HasSubstr("absent.json")));
}

TEST(Library, WarningsReachTheCaller) {
    TempDir folder;
    std::vector<std::string> warnings;
    (void)Profiler().run(
        {.wasm = example("token"),
         .extra_wasm = {folder.write("empty.wasm", {"\0asm\1\0\0\0", 8})},
         .fn = "total_supply",
         .on_warning = [&](const std::string& text) { warnings.push_back(text); }});
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("empty.wasm is not a Soroban contract")));
}

#ifdef __cpp_lib_jthread
TEST(Library, AStopRequestLeavesAPartialProfile) {
    const std::stop_source source;
    source.request_stop();
    const Request endless{
        .wasm = example("canisters/workload"), .fn = "explore", .arguments = {"(60)"}};
    EXPECT_THAT(Profiler().run(endless, source.get_token()).at(0).failure().value(),
                HasSubstr("Interrupted"));
}
#endif

}  // namespace
}  // namespace costprof::testing
