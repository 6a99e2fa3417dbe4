#include "symbols/store.hpp"

#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "profile/build.hpp"
#include "profile/saved.hpp"
#include "symbols/examples.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {
namespace {

using record::Record;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

record::Code code_of(Bytes module, std::filesystem::path file = {}) {
    return {"hash", std::make_shared<const Bytes>(std::move(module)), std::move(file)};
}

Bytes stripped_example(std::string_view name) {
    return wasm::without_custom_sections(example_bytes(name), wasm::is_symbol_section);
}

struct FixedCounts : record::Counts {
    [[nodiscard]] std::vector<record::InstructionCost> instruction_costs() const override {
        return costs;
    }
    [[nodiscard]] std::vector<record::LoopCount> loops() const override { return {}; }

    std::vector<record::InstructionCost> costs;
};

/// Records each instruction of the function, and of those that it calls, as having run once.
void add_call(Record& record, const wasm::Module& module, uint32_t function,
              record::StackFrame caller, std::set<uint32_t>& added) {
    if (function < module.imported_functions || !added.insert(function).second) return;
    const auto counts = std::make_shared<FixedCounts>();
    const record::NodeId node =
        record.add_function(caller.node, 0, function, caller.offset, counts);
    for (wasm::InstructionReader body(module, function); !body.done();) {
        const wasm::Instruction& instruction = body.next();
        counts->costs.push_back({.offset = instruction.offset, .executions = 1, .billed = 1});
        ++record.totals.cpu;
        if (instruction.opcode != wasm::Opcode::call) continue;
        add_call(record, module, instruction.index, {node, instruction.offset}, added);
    }
}

Record call_of(const record::Code& code, std::string_view function, std::string name = "contract") {
    Record record;
    record.add_contract({"address", std::move(name), record.add_code(code)});
    const auto module = wasm::decode(code.bytes);
    std::set<uint32_t> added;
    add_call(record, *module, module->find_export(function)->index, {}, added);
    return record;
}

std::vector<Record> call_of_each_export(const record::Code& code) {
    std::vector<Record> calls;
    const auto module = wasm::decode(code.bytes);
    for (const wasm::Export& exported : module->exports) {
        if (exported.kind == wasm::ExternKind::function)
            calls.push_back(call_of(code, exported.name));
    }
    return calls;
}

profile::Profile profile_of(const Record& call, SymbolStore& store) {
    return profile::build(call, "call", store, {.all_frames = true, .spelling = Spelling::flag});
}

/// Runs in an empty folder, so that only the sources and builds that a test writes are found.
class Store : public ::testing::Test {
protected:
    Store() { std::filesystem::current_path(m_folder.path()); }
    ~Store() override { std::filesystem::current_path(m_before); }

    /// Profiles each call with a new store, and expects the same from a shared one, in both orders.
    static std::vector<profile::Profile> expect_independent(
        const std::vector<Record>& calls, const std::vector<std::filesystem::path>& builds = {}) {
        std::vector<profile::Profile> fresh;
        for (const Record& call : calls) {
            SymbolStore store(builds);
            fresh.push_back(profile_of(call, store));
        }
        for (const bool reversed : {false, true}) {
            SymbolStore store(builds);
            for (size_t done = 0; done < calls.size(); ++done) {
                const size_t i = reversed ? calls.size() - 1 - done : done;
                EXPECT_EQ(to_json(profile_of(calls[i], store)), to_json(fresh[i])) << "call " << i;
            }
        }
        return fresh;
    }

    const std::filesystem::path m_before = std::filesystem::current_path();
    testing::TempDir m_folder;
};

TEST_F(Store, TheSameModuleGivesTheSameObject) {
    SymbolStore store;
    const auto get = [&](const record::Code& code) {
        return store.get(code.hash, code.bytes, code.file);
    };
    const auto token = get(code_of(example_bytes("token")));
    EXPECT_EQ(get(code_of(example_bytes("token"))), token);
    EXPECT_NE(get(code_of(example_bytes("token"), "token.wasm")), token);
    // The hash of the code that ran is the same with and without debug sections.
    EXPECT_FALSE(get(code_of(stripped_example("token")))->has_dwarf());

    const uint32_t offset = token->module().functions.back().begin;
    EXPECT_EQ(&token->look_up(offset), &token->look_up(offset));
}

TEST_F(Store, AUsedStoreGivesTheSameProfilesAsANewOne) {
    const auto profiles = expect_independent(
        call_of_each_export(code_of(example_bytes("token"), testing::example("token"))));
    EXPECT_EQ(profiles.at(0).contracts.at(0).symbols, "dwarf");
}

TEST_F(Store, AnEditedSourceIsRefusedOnlyWhereAMovedFunctionRan) {
    std::string text =
        read_text_file(testing::source_path("examples/soroban/failures/src/lib.rs"), "source");
    // Moves `shift` up a line, and leaves the other functions where they are.
    text.erase(text.find("\n    pub fn shift("), 1);
    text.insert(text.find("\n    pub fn divide("), "\n");
    m_folder.write("src/lib.rs", text);

    const record::Code code = code_of(example_bytes("failures"));
    const auto profiles = expect_independent({call_of(code, "shift"), call_of(code, "divide")});
    EXPECT_THAT(profiles[0].facts.warnings, ElementsAre(HasSubstr("or give --source-root")));
    EXPECT_THAT(profiles[1].facts.warnings, IsEmpty());
}

TEST_F(Store, ADebugBuildIsUnusedInEachProfileThatItDoesNotMatch) {
    const auto profiles =
        expect_independent({call_of(code_of(stripped_example("token")), "transfer"),
                            call_of(code_of(stripped_example("pool")), "swap")},
                           {testing::example("token")});
    EXPECT_THAT(profiles[0].facts.warnings, IsEmpty());
    EXPECT_THAT(profiles[1].facts.warnings, ElementsAre(StartsWith("--symbols ")));
    EXPECT_THAT(profiles[1].facts.notes, ElementsAre(HasSubstr("same code with --symbols.")));
}

TEST_F(Store, WarningsNameTheContractOfTheirOwnProfile) {
    Bytes module = stripped_example("token");
    wasm::append_custom_section(module, ".debug_info", Bytes{0xff});
    m_folder.write("Cargo.toml", "");
    m_folder.write("target/profiler/second.wasm", as_text(example_bytes("pool")));

    const record::Code code = code_of(module);
    const auto profiles =
        expect_independent({call_of(code, "mint", "first"), call_of(code, "mint", "second")});
    EXPECT_THAT(profiles[0].facts.warnings, ElementsAre(HasSubstr("from first: its DWARF")));
    EXPECT_THAT(profiles[1].facts.warnings, ElementsAre(HasSubstr("from second: its DWARF"),
                                                        HasSubstr("differs from that of second")));
}

TEST_F(Store, DamagedDwarfIsReportedOnlyByTheProfilesThatReadIt) {
    const Bytes whole = example_bytes("token");
    const auto sections = wasm::read_sections(whole);
    const auto info = std::ranges::find(sections, ".debug_info", &wasm::Section::name);
    std::mt19937 random(1);
    // Most damage is harmless or spoils the whole module, so search for some that spoils one call.
    for (int attempt = 0; attempt < 500; ++attempt) {
        Bytes damaged = whole;
        damaged[info->end - 1 - random() % info->data.size()] = 0x7f;
        const record::Code code = code_of(std::move(damaged));
        const std::vector calls{call_of(code, "transfer"), call_of(code, "total_supply")};
        SymbolStore store;
        const auto warnings = profile_of(calls[0], store).facts.warnings;
        if (warnings.empty() || !profile_of(calls[1], store).facts.warnings.empty()) continue;
        EXPECT_THAT(warnings, Contains(HasSubstr("its DWARF is damaged")));
        expect_independent(calls);
        return;
    }
    FAIL() << "no damage was confined to one call";
}

TEST_F(Store, ADoubtNamesItsSettingInTheChosenSpelling) {
    Record call = call_of(code_of(example_bytes("failures")), "shift");
    SymbolStore store;
    std::set<std::string> doubts;
    // Panic at each instruction in turn: some have a line whose source would be needed.
    for (record::NodeId node = 1; node < call.nodes().size(); ++node) {
        for (const record::InstructionCost& instruction : call.instruction_costs(node)) {
            call.failure = {.stack = {{node, instruction.offset}}};
            doubts.insert(profile::build(call, "call", store).failure->doubt);
            doubts.insert(profile_of(call, store).failure->doubt);
        }
    }
    EXPECT_THAT(doubts, Contains(HasSubstr("give `source_root`")));
    EXPECT_THAT(doubts, Contains(HasSubstr("give --source-root")));
}

TEST_F(Store, TwoThreadsGetTheSameProfilesAsOne) {
    std::vector<Record> calls = call_of_each_export(code_of(example_bytes("token")));
    calls.push_back(call_of(code_of(example_bytes("pool"), testing::example("pool")), "swap"));
    const auto profile_all = [&](SymbolStore& store) {
        std::vector<std::string> saved;
        saved.reserve(calls.size());
        for (const Record& call : calls) saved.push_back(to_json(profile_of(call, store)));
        return saved;
    };
    SymbolStore unshared;
    const std::vector<std::string> expected = profile_all(unshared);

    SymbolStore shared;
    std::vector<std::string> other;
    std::thread thread([&] { other = profile_all(shared); });
    const std::vector<std::string> own = profile_all(shared);
    thread.join();
    EXPECT_EQ(own, expected);
    EXPECT_EQ(other, expected);
}

}  // namespace
}  // namespace costprof::symbols
