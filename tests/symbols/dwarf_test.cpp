#include <fmt/format.h>

#include <random>
#include <ranges>
#include <sstream>

#include "support/process.hpp"
#include "symbols/examples.hpp"
#include "symbols/names.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {
namespace {

/// For each offset, innermost first, "function file:line:column declared" and a line end.
std::vector<std::string> read_symbolizer_output(const std::string& output) {
    std::vector<std::string> inline_stacks(1);
    std::map<std::string, std::string> fields;
    std::string function;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        const size_t colon = line.find(": ");
        if (line.empty()) {
            inline_stacks.emplace_back();
        } else if (!line.starts_with("  ")) {
            function = demangle(line);
            fields.clear();
        } else {
            fields[line.substr(2, colon - 2)] = line.substr(colon + 2);
        }
        if (!line.starts_with("  Column") || function == "??") continue;
        const bool placed = fields["Line"] != "0";
        inline_stacks.back() += fmt::format(
            "{} {}:{}:{} {}\n", function, placed ? describe_file(fields["Filename"], "").path : "",
            fields["Line"], placed ? fields["Column"] : "0", fields["Function start line"]);
    }
    inline_stacks.pop_back();
    return inline_stacks;
}

std::string inline_stack_text(const InlineStack& inline_stack) {
    std::string text;
    for (const SourceFrame& frame : inline_stack | std::views::reverse) {
        if (frame.function->file == nullptr) continue;
        text += fmt::format("{} {}:{}:{} {}\n", frame.function->demangled,
                            frame.file != nullptr ? frame.file->path : "", frame.line, frame.column,
                            frame.function->line);
    }
    return text;
}

/// `llvm-symbolizer` prefers names and exports to DWARF, and looks them up by the wrong offset.
std::string without_symbol_table(ByteView module) {
    constexpr size_t header_size = 8;
    std::string kept(as_text(module.first(header_size)));
    for (const wasm::Section& section : wasm::read_sections(module)) {
        if (section.name == "name" || section.name == "Export") continue;
        kept += as_text(module.subspan(section.header, section.end - section.header));
    }
    return kept;
}

class Agreement : public ::testing::TestWithParam<std::string> {};

TEST_P(Agreement, EveryInstructionResolvesAsLlvmSymbolizerHasIt) {
    Opened module(example_bytes(GetParam()));
    testing::TempDir folder;
    const auto nameless = folder.write("module.wasm", without_symbol_table(*module.bytes));
    Command symbolizer{
        .words = {"llvm-symbolizer-19", "--verbose", "--no-demangle", "--obj", nameless}};
    std::vector<std::string> ours;
    module.resolve_all([&](uint32_t offset, const InlineStack& inline_stack) {
        symbolizer.input += fmt::format("{:#x}\n", offset);
        ours.push_back(inline_stack_text(inline_stack));
    });
    const Finished finished = run_command(symbolizer);
    if (finished.status == Finished::not_found) GTEST_SKIP() << "install llvm-19 to run this";

    const auto theirs = read_symbolizer_output(finished.out);
    ASSERT_EQ(theirs.size(), ours.size());
    for (size_t i = 0; i < ours.size(); ++i) ASSERT_EQ(ours[i], theirs[i]) << "instruction " << i;
    EXPECT_LT(std::ranges::count(ours, ""), ours.size() / 20);
    RecordProperty("instructions", static_cast<int>(ours.size()));
}

INSTANTIATE_TEST_SUITE_P(Examples, Agreement,
                         ::testing::Values("token", "compute", "pool", "router", "failures"),
                         [](const auto& example) { return example.param; });

TEST(DamagedDwarf, LosesLinesAndNeverThrows) {
    const Bytes whole = example_bytes("compute");
    std::vector<wasm::Section> debug = wasm::read_sections(whole);
    std::erase_if(debug, [](const auto& section) { return !wasm::is_debug_section(section.name); });
    std::mt19937 random(1);
    int noticed = 0;
    for (int round = 0; round < 150; ++round) {
        Bytes damaged = whole;
        const wasm::Section& section = debug[random() % debug.size()];
        const size_t data = section.end - section.data.size();
        for (int left = 1 << (round % 6); left > 0; --left) {
            damaged[data + random() % section.data.size()] = static_cast<uint8_t>(random());
        }
        Opened module(std::move(damaged));
        module.resolve_all(
            [](uint32_t, const InlineStack& inline_stack) { ASSERT_FALSE(inline_stack.empty()); });
        noticed += module.symbols.damage() ? 1 : 0;
    }
    EXPECT_GT(noticed, 20);
}

TEST(DamagedDwarf, EndlessNestingIsRefused) {
    // One function over all of the code, and a million inlined calls each inside the last.
    const Bytes abbreviations{1,    0x11, 1,    0x11, 1, 0x12, 6, 0,    0, 2, 0x2e, 1,
                              0x11, 1,    0x12, 6,    0, 0,    3, 0x1d, 1, 0, 0,    0};
    Bytes info{0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 4, 1, 1, 0, 0,
               0, 0, 0, 1, 0, 2, 1, 0, 0, 0, 0, 0, 1, 0};
    info.resize(0x10'0004, 3);
    info[2] = 0x10;
    Bytes nested = wasm::without_custom_sections(example_bytes("compute"), wasm::is_debug_section);
    wasm::append_custom_section(nested, ".debug_abbrev", abbreviations);
    wasm::append_custom_section(nested, ".debug_info", info);

    Opened module(std::move(nested));
    module.resolve_all(
        [](uint32_t, const InlineStack& inline_stack) { ASSERT_EQ(inline_stack.size(), 1); });
    EXPECT_NE(module.symbols.damage().value_or("").find("nest"), std::string::npos);
}

}  // namespace
}  // namespace costprof::symbols
