// Modules that were not built for release. Trying the change would take a compiler.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "advice/finders.hpp"
#include "support/text.hpp"
#include "wasm/instructions.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::advice {
namespace {

/// What `build` noted of Cargo's profile, and the names of the module's functions.
class BuildFacts {
public:
    explicit BuildFacts(const symbols::Match& match) {
        const auto sections = wasm::read_sections(match.debug ? *match.debug : *match.named);
        for (const wasm::Section& section : sections) {
            if (section.name == wasm::build_settings_section)
                m_noted = nlohmann::json::parse(as_text(section.data), nullptr, false);
            if (section.name == "name") m_names = as_text(section.data);
        }
    }

    [[nodiscard]] bool notes(const char* key, const nlohmann::json& value) const {
        return m_noted.contains(key) && m_noted.at(key) == value;
    }
    [[nodiscard]] bool has_function(std::string_view name) const {
        return m_names.find(name) != std::string_view::npos;
    }

private:
    nlohmann::json m_noted;
    std::string_view m_names;
};

/// The linker writes each function's index in five bytes, and an optimiser in as few as it takes.
uint64_t padding_in(const wasm::Module& module) {
    constexpr uint32_t padded_call = 6;
    uint64_t padding = 0;
    for (uint32_t index = module.imported_functions; index < module.functions.size(); ++index) {
        for (wasm::InstructionReader body(module, index); !body.done();) {
            const wasm::Instruction& call = body.next();
            if (call.opcode != wasm::Opcode::call) continue;
            if (call.end - call.offset != padded_call) return 0;
            Bytes shortest;
            wasm::append_number(shortest, call.index);
            padding += padded_call - 1 - shortest.size();
        }
    }
    return padding;
}

}  // namespace

void advise_on_build(Adviser& adviser) {
    constexpr uint64_t notable_padding = 200;
    std::vector<std::string> unchecked;
    std::vector<std::string> debug;
    std::vector<std::string> padded;
    uint64_t padding = 0;
    for (const record::ContractId contract : adviser.users_modules()) {
        const std::string& name = adviser.record().contracts[contract].name;
        const symbols::Symbolizer& symbols = adviser.symbols_of(contract);
        const BuildFacts build(symbols.match());
        // RUSTFLAGS can switch the checks on without Cargo's knowledge.
        if (build.notes("overflow_checks", false) &&
            !build.has_function("panic_const_add_overflow"))
            unchecked.push_back(name);
        if (build.notes("opt_level", "0") || build.has_function("precondition_check")) {
            debug.push_back(name);
        } else if (const uint64_t own = padding_in(symbols.module()); own >= notable_padding) {
            padded.push_back(name);
            padding += own;
        }
    }
    const auto add = [&](const char* kind, const std::vector<std::string>& names,
                         std::string text) {
        if (!names.empty()) adviser.found.push_back({kind, std::move(text)});
    };
    add(kinds::overflow_checks, unchecked,
        fmt::format(
            "Arithmetic in {} wraps around in silence. Set `overflow-checks = true` under "
            "[profile.release] in Cargo.toml.\n"
            "That costs a little more. `stellar contract build` refuses to build without it.",
            join(unchecked)));
    add(kinds::debug_build, debug,
        fmt::format("The code of {} is a debug build, so these costs are not those of a release. "
                    "Build with opt-level \"z\" and no debug assertions.",
                    join(debug)));
    add("unoptimised", padded,
        fmt::format("The code of {} did not pass through wasm-opt. Build it with "
                    "`soroban-cost-profiler build` or `stellar contract build`.\n"
                    "That removes at least {} bytes of padding, and every byte of code pays rent.",
                    join(padded), with_commas(padding)));
}

}  // namespace costprof::advice
