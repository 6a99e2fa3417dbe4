// Where a twin is found, and what is said of one that cannot be used.

#include "support/files.hpp"

#include "symbols/matching/carried.hpp"
#include "symbols/matching/twin_file.hpp"
#include "testing/wat.hpp"
#include "twin/contracts.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class TwinFiles : public TwinTest {
protected:
    static bool used_twin(const Profiled& run) {
        return !run.profile.failure.value().backtrace.at(0).variables.empty();
    }

    /// Runs `back.price` with this file in place of its twin, which must be refused once.
    void expect_refused(ByteView twin, const std::string& reason) {
        add("back", false);
        folder.write("back.twin", as_text(twin));
        const Profiled run = profile({"--wasm", "back.wasm", "--", "price"});
        EXPECT_FALSE(used_twin(run));
        EXPECT_EQ(run.profile.failure->label, "[PANIC: Unwrap]");
        EXPECT_THAT(run.profile.facts.warnings, ElementsAre(HasSubstr(reason)));
        EXPECT_THAT(run.finished.err, HasSubstr("back.twin is not used"));
        EXPECT_THAT(run.finished.err, HasSubstr("soroban-cost-profiler build"));
    }

    static Bytes twin_of(const std::string& contract) {
        return read_file(built(contract + ".twin"), "twin");
    }

    /// Makes a module pass for the twin of `back`.
    static Bytes passing_for_back(ByteView module) {
        const auto back = symbols::carried_symbols(wasm::read_module_file(built("back.wasm")));
        return symbols::encode_twin(module, *back.debug);
    }
};

TEST_F(TwinFiles, DeployedCodeFindsItsTwinThroughItsSymbols) {
    const Bytes deployed = wasm::without_custom_sections(read_file(built("back.wasm"), "module"),
                                                         wasm::is_symbol_section);
    folder.write("deployed.wasm", as_text(deployed));
    for (const auto& symbols : {built(""), built("back.wasm")}) {
        EXPECT_TRUE(used_twin(profile({"--wasm", "deployed.wasm", "--symbols", symbols,
                                       "--save-case", "case", "--", "price"})));
        EXPECT_TRUE(used_twin(profile({"replay", "case", "--symbols", symbols})));
    }
}

TEST_F(TwinFiles, AFolderOfModulesTakesNoTwinForOne) {
    add("back");
    const Profiled run = profile({"--wasm-dir", ".", "--", "price"});
    EXPECT_TRUE(used_twin(run));
    EXPECT_EQ(run.finished.err, "");
}

TEST_F(TwinFiles, AMissingTwinIsNotedWithTheFix) {
    const Profiled run = call_without_twins("back", "price");
    EXPECT_FALSE(used_twin(run));
    EXPECT_THAT(run.profile.facts.notes, ElementsAre(HasSubstr("No debug twin for back")));
    EXPECT_THAT(call("back", "price").finished.out, Not(HasSubstr("No debug twin")));
}

TEST_F(TwinFiles, AnotherBuildsTwinIsStale) {
    expect_refused(twin_of("front"), "stale");
}

TEST_F(TwinFiles, ATwinThatGoesAnotherWayIsRefused) {
    expect_refused(passing_for_back(twin_of("front")),
                   "parts from the shipped run at host call 1 of `price`");
}

TEST_F(TwinFiles, ADamagedFileIsRefused) {
    const Bytes twin = twin_of("back");
    expect_refused({}, "not a debug twin");
    expect_refused(as_bytes("not Wasm"), "not a debug twin");
    expect_refused(std::span(twin).first(twin.size() / 2), "damaged");
    expect_refused(passing_for_back(wat("(module)")), "no DWARF");
}

TEST_F(TwinFiles, AnotherVersionOfTheFormatIsRefused) {
    Bytes twin = twin_of("back");
    twin[as_text(twin).find("costprof.twin") + std::string_view("costprof.twin").size()] = 2;
    expect_refused(twin, "version 2");
}

TEST(TwinFormat, Version1IsPinned) {
    const Bytes module = wat(R"((module (memory 1) (func) (data (i32.const 0) "a")))");
    EXPECT_EQ(to_hex(symbols::encode_twin(wat("(module)"), module)),
              "0061736d0100000000190d636f737470726f662e7477696e01f7e8ebd5a38cbaf9e801");
}

}  // namespace
}  // namespace costprof::testing
