#pragma once

// A message names a setting, and each front end spells it in its own way:
//
//     throw InputError("give {} FILE", Setting::snapshot);
//
// The text holds a placeholder until `spell_settings` replaces it, with `--snapshot` for the
// command or with `snapshot` for the library.

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace costprof {

// clang-format off
#define COSTPROF_SETTINGS(X) \
    X(argument_file) X(did) X(extra_wasm) X(fn) X(id) X(init) X(ledger_sequence) \
    X(log_visibility) X(max_instructions) X(max_memory) X(network) X(network_passphrase) \
    X(manifest_path) X(meta) X(twin) X(most_calls) X(test_timeout) X(save_snapshot) X(save_baseline) \
    X(optimize) X(prng_seed) X(protocol) X(resimulate) X(rpc_header) X(rpc_timeout) X(rpc_url) \
    X(save_case) X(scenario) X(snapshot) X(source_root) X(stable_memory) X(symbols) X(tx) \
    X(no_auth) X(signer) X(strict) X(upgrade_from) X(wasm) X(wasm_dir) \
    X(prices) X(env) X(upgrade_args) X(project) X(cycles)
// clang-format on

enum class Setting : uint8_t {
#define COSTPROF_ENUMERATOR(name) name,
    COSTPROF_SETTINGS(COSTPROF_ENUMERATOR)
#undef COSTPROF_ENUMERATOR
};

/// The text that represents the setting in a message. Formatting a `Setting` gives the same.
std::string placeholder(Setting setting);

enum class Spelling : uint8_t {
    name,  ///< `max_instructions`, in backticks
    flag,  ///< --max-instructions
};

/// The text with each placeholder replaced.
std::string spell_settings(std::string_view text, Spelling spelling);

}  // namespace costprof

template <>
struct fmt::formatter<costprof::Setting> {
    static constexpr auto parse(format_parse_context& context) { return context.begin(); }
    static auto format(costprof::Setting setting, format_context& context) {
        return fmt::format_to(context.out(), "{}", costprof::placeholder(setting));
    }
};
