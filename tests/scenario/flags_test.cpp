#include "scenario/flags.hpp"

#include <gmock/gmock.h>

#include "scenario/words.hpp"
#include "testing/errors.hpp"
#include "testing/paths.hpp"

namespace costprof::scenario {
namespace {
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

auto named(const char* name) {
    return Field(&ModuleFile::name, name);
}

TEST(Words, FollowAShellsQuotes) {
    EXPECT_THAT(split_words(R"( --a 'b c'  "d \"e\"" f\ g '' )"),
                ElementsAre("--a", "b c", R"(d "e")", "f g", ""));
    EXPECT_THAT(testing::error_of([] { split_words("--a 'b"); }), HasSubstr("never closed"));
}

TEST(Words, KeepJsonWhole) {
    EXPECT_THAT(split_words(R"(--path ["a", "b ]"] --key={"k": [1, 2]} x)"),
                ElementsAre("--path", R"(["a", "b ]"])", R"(--key={"k": [1, 2]})", "x"));
    EXPECT_THAT(testing::error_of([] { split_words("[1, 2"); }), HasSubstr("never closed"));
}

TEST(Flags, BeforeCallsPrecedeTheProfiledOne) {
    const Plan plan = plan_from({.modules = {.wasm = {"out/token.wasm"}},
                                 .before = {"mint --to alice", "other.add(1, \"a b\")"},
                                 .arguments = {"transfer", "--amount", "5"}});
    EXPECT_EQ(plan.target, "token");
    ASSERT_EQ(plan.steps.size(), 3);
    EXPECT_THAT(std::get<Call>(plan.steps[0].action).arguments.words, ElementsAre("--to", "alice"));
    EXPECT_EQ(std::get<Call>(plan.steps[1].action).contract, "other");
    EXPECT_THAT(std::get<Call>(plan.steps[1].action).arguments.words, ElementsAre("(1, \"a b\")"));
    EXPECT_THAT(std::get<Call>(plan.steps[2].action).arguments.words, ElementsAre("--amount", "5"));
    EXPECT_THAT(profile_names(plan), ElementsAre("transfer"));
}

TEST(Flags, ArgumentsNeedAFunction) {
    EXPECT_THAT(testing::error_of([] { plan_from({.arguments = {"--to", "bob"}}); }),
                HasSubstr("add --fn"));
}

TEST(Flags, AFolderGivesItsTopLevelModulesOnce) {
    testing::TempDir folder;
    for (const char* name : {"b.wasm", "a.wasm.gz", "c.wasm", "c.d", "deps/d.wasm", "._a.wasm"}) {
        folder.write(name, "");
    }
    EXPECT_THAT(modules_from({.wasm = {folder / "c.wasm"}, .wasm_dirs = {folder.path()}}),
                ElementsAre(named("c"), named("a"), named("b")));
    EXPECT_THAT(testing::error_of([&] { modules_from({.wasm_dirs = {folder / "none"}}); }),
                HasSubstr("cannot read the folder"));
}

TEST(Flags, IdsAndConstructorsGoToTheirModules) {
    const auto modules = modules_from({.wasm = {"CA=token.wasm"},
                                       .extra_wasm = {"CB=token.wasm", "a/x=y/pool.wasm"},
                                       .init = {"(record { a = 1 })", R"(pool={"a":"="})"}});
    ASSERT_THAT(modules, ElementsAre(named("token"), named("token_2"), named("pool")));
    EXPECT_EQ(modules[1].id, "CB");
    EXPECT_EQ(modules[2].id, "");
    EXPECT_EQ(modules[0].init->text, "(record { a = 1 })");
    EXPECT_EQ(modules[2].init->text, R"({"a":"="})");
}

TEST(Flags, ModulesMustBeToldApart) {
    EXPECT_THAT(testing::error_of([] { modules_from({.extra_wasm = {"a/t.wasm", "b/t.wasm"}}); }),
                HasSubstr("both be called 't'"));
    EXPECT_THAT(
        testing::error_of([] { modules_from({.wasm = {"pool.wasm"}, .init = {"pol={}"}}); }),
        HasSubstr("did you mean 'pool'?"));
    EXPECT_THAT(testing::error_of(
                    [] { modules_from({.extra_wasm = {"a.wasm", "b.wasm"}, .init = {"{}"}}); }),
                HasSubstr("--init NAME="));
}

}  // namespace
}  // namespace costprof::scenario
