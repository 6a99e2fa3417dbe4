#include "cli/inspect.hpp"

#include "api/platform.hpp"
#include "icp/steps/icp_chain.hpp"
#include "report/wording.hpp"
#include "soroban/spec/release.hpp"
#include "soroban/spec/spec.hpp"
#include "support/text.hpp"
#include "symbols/code_size.hpp"
#include "symbols/matching/matcher.hpp"
#include "symbols/names.hpp"

namespace costprof::cli {
namespace {

using record::Platform;

constexpr std::string_view keep_names_advice =
    "To keep it, build with dfx 0.24.2 or later, and pass --keep-name-section to `ic-wasm shrink` "
    "and `ic-wasm metadata`.";

std::string describe_module(const wasm::Module& module, std::optional<Platform> platform) {
    const std::string size = with_commas(module.bytes->size());
    if (!platform) return fmt::format("neither a Soroban contract nor a canister, {} bytes", size);
    if (platform == Platform::icp) return fmt::format("Internet Computer canister, {} bytes", size);
    const size_t released = soroban::as_released(*module.bytes).size();
    if (released == module.bytes->size()) return fmt::format("Soroban contract, {} bytes", size);
    return fmt::format("Soroban contract, {} bytes, of which {} are uploaded", size,
                       with_commas(released));
}

/// In the layout of `wasm-objdump -h`.
std::string section_line(const wasm::Section& section, const wasm::Module& module) {
    constexpr uint8_t start_section = 8;
    std::string line = fmt::format("{:>9} start={:#010x} end={:#010x} (size={:#010x})",
                                   section.id == 0 ? "Custom" : section.name, section.begin,
                                   section.end, section.end - section.begin);
    if (section.id == 0) return fmt::format("{} \"{}\"", line, printable(section.name));
    if (section.id == start_section) return fmt::format("{} start: {}", line, *module.start);
    return fmt::format("{} count: {}", line, section.count.value_or(0));
}

std::vector<std::string> exported_functions(const wasm::Module& module) {
    std::vector<std::string> names;
    for (const wasm::Export& item : module.exports) {
        if (item.kind == wasm::ExternKind::function) names.push_back(item.name);
    }
    return names;
}

/// A module whose interface is missing or damaged still has its exports.
std::string function_lines(const wasm::Module& module, std::optional<Platform> platform) {
    std::vector<std::string> functions;
    std::string lines;
    try {
        if (platform == Platform::soroban) functions = soroban::function_signatures(*module.bytes);
        if (platform == Platform::icp) functions = icp::function_signatures(*module.bytes);
    } catch (const InputError& error) {
        lines = fmt::format("  (no signatures: {})\n",
                            printable(spell_settings(error.what(), Spelling::flag)));
    }
    if (functions.empty()) functions = exported_functions(module);
    for (const std::string& function : functions)
        lines += fmt::format("  {}\n", printable(function));
    return functions.empty() ? "  none\n" : lines;
}

std::string share_lines(std::string_view title, std::span<const symbols::CodeShare> shares) {
    constexpr size_t most = 15;
    uint64_t all = 0;
    for (const symbols::CodeShare& share : shares) all += share.bytes;
    std::string text = fmt::format("\nCode size by {}, in bytes:\n", title);
    const auto add_line = [&](uint64_t bytes, const std::string& name) {
        text += fmt::format("{:>11}  {:>6}  {}\n", with_commas(bytes),
                            report::percent(report::share_of(bytes, all)), printable(name));
    };
    uint64_t rest = all;
    for (const auto& [name, bytes] : shares.first(std::min(most, shares.size()))) {
        add_line(bytes, name);
        rest -= bytes;
    }
    if (shares.size() > most) add_line(rest, with_commas(shares.size() - most) + " more");
    return shares.empty() ? "" : text;
}

std::string code_size_lines(std::shared_ptr<const wasm::Module> module,
                            const symbols::Match& match) {
    symbols::Sources sources({});
    symbols::Symbolizer symbols(std::make_shared<const symbols::ModuleSymbols>(
                                    std::move(module), symbols::SearchResult{match}),
                                sources);
    const symbols::CodeSizes sizes = symbols::code_sizes(symbols);
    const bool has_crates = symbols.detail() != symbols::Detail::exports;
    return share_lines("function", sizes.functions) +
           (has_crates ? share_lines("crate", sizes.crates) : "");
}

bool has_names(const Bytes& module) {
    return !symbols::function_names(wasm::read_sections(module)).empty();
}

std::string backtrace_verdict(const wasm::Module& module, std::optional<Platform> platform,
                              const symbols::Match& match) {
    if (has_names(*module.bytes)) return "yes, named from its name section.";
    const bool borrowed = has_names(*match.named) || match.debug;
    const std::string here = borrowed ? fmt::format("yes, named from {}.", match.file.string())
                                      : "exported functions are named, others only numbered.";
    if (platform != Platform::icp) return borrowed ? here : here + " It has no name section.";
    return fmt::format("{} It has no name section, so a replica prints no backtrace. {}", here,
                       keep_names_advice);
}

std::string lines_verdict(const std::filesystem::path& file, const symbols::Match& match) {
    if (match.debug) {
        return fmt::format(
            "yes, from {}{}.",
            match.file == file ? "its own DWARF" : "the DWARF of " + match.file.string(),
            match.origins ? ", mapped through the optimiser" : "");
    }
    if (!match.warnings.empty()) return "no.";
    return "no, it has no DWARF. For a Rust project, run `soroban-cost-profiler build`, or pass "
           "--symbols with a debug build of the same code. For Motoko, compile with `moc -g`.";
}

}  // namespace

std::string inspect(const std::filesystem::path& file,
                    const std::vector<std::filesystem::path>& symbols) {
    const auto module = api::decode_file(file);
    const auto platform = api::platform_of(*module);
    symbols::Matcher matcher(symbols);
    const symbols::Match match = matcher.match(module->bytes, file.stem().string(), file);

    std::string text = fmt::format("{}: {}\n\nSections:\n", printable(file.string()),
                                   describe_module(*module, platform));
    for (const wasm::Section& section : module->sections)
        text += section_line(section, *module) + '\n';
    text += code_size_lines(module, match);
    text += fmt::format("\nFunctions:\n{}\nBacktraces: {}\nSource lines: {}\n",
                        function_lines(*module, platform),
                        printable(backtrace_verdict(*module, platform, match)),
                        printable(lines_verdict(file, match)));
    for (const auto& warnings : {match.warnings, matcher.unused_offers()}) {
        for (const std::string& warning : warnings)
            text += fmt::format("  {}\n", printable(spell_settings(warning, Spelling::flag)));
    }
    return text;
}

}  // namespace costprof::cli
