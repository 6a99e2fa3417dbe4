#include "cli/flags.hpp"

#include "cli/flag_list.hpp"
#include "soroban/xdr/protocols.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

void add_module_flags(FlagList& list, scenario::ModuleFlags& modules) {
    list.group("Modules");
    list.add({"-w", "--wasm"}, "[ID=]FILE", modules.wasm,
             "The module to call. Its name is the file's stem; ID puts it at that address");
    list.add({"--extra-wasm"}, "[ID=]FILE", modules.extra_wasm, "Another module");
    list.add({"--wasm-dir"}, "DIR", modules.wasm_dirs, "Every module at a folder's top level");
    list.add({"--init"}, "[NAME=]ARGS", modules.init,
             "Constructor arguments: a JSON object, or Candid text");
}

void add_call_flags(FlagList& list, scenario::Flags& flags) {
    list.group("The call");
    list.add({"-f", "--fn"}, "[NAME.]FUNCTION", flags.function,
             "What to call; default: the first word after --. With -- --help, the functions are "
             "listed");
    list.add({"--before"}, "'[NAME.]FUNCTION ARGS'", flags.before,
             "A set-up call, which is not counted");
    list.add({"--scenario"}, "FILE", flags.scenario,
             "Set-up steps, and the calls to profile, in TOML");
    list.add({"--id"}, "ID", flags.id, "The contract to call, in a snapshot or on the network");
}

void add_run_flags(FlagList& list, scenario::Options& options) {
    list.group("State and limits");
    list.add({"--state", "--snapshot"}, "PATH", options.snapshot,
             "Start from a saved ledger, or from a canister's downloaded snapshot");
    list.add({"--instruction-limit", "--max-instructions"}, "N", options.max_instructions,
             fmt::format("The CPU limit; default: {} on Soroban, the network's limit on the "
                         "Internet Computer, and a replayed transaction's own",
                         with_commas(soroban::default_max_instructions)));
    list.add({"--max-memory"}, "N", options.max_memory,
             "The memory limit in bytes; default: the network's, 41,943,040 on Soroban. For a "
             "canister, its wasm_memory_limit; default: 3 GiB");
    list.add({"--ledger-time"}, "SECONDS", options.ledger_time,
             fmt::format("The time that the contract sees, since 1970; default: {}",
                         soroban::default_ledger_time));
    list.add(
        {"--strict"}, "", options.strict,
        "Make up no state and no stand-in, and exit with 1 if the network would refuse the call");
}

void add_symbols_flag(FlagList& list, Request& request) {
    list.add({"--symbols"}, "FILE|DIR", request.symbols.debug_builds,
             "Debug builds of modules that have no symbols");
}

void add_detail_flags(FlagList& list, OutputFlags& output) {
    list.add({"-v", "--verbose"}, "", output.verbose, "Print the whole summary");
    list.add({"-q", "--quiet"}, "", output.quiet, "Print the verdict alone");
}

void add_file_flags(FlagList& list, OutputFlags& output) {
    list.group("Output");
    list.add({"-o", "--output"}, "FILE", output.paths,
             "Where to write; default: profile.svg. The ending picks the format: .svg, .html, "
             ".json, .folded, .pb.gz (pprof), .speedscope.json. - is standard output; {name} "
             "stands for a scenario's call");
    list.add({"--format"}, "svg|html|json|folded|pprof|speedscope", output.format,
             "The format, whatever the ending");
    list.add({"--metric"}, "cpu|memory|hostcalls|fee", output.metric,
             "What a flamegraph's width shows; default: cpu, or memory if the call ran out of it");
    add_detail_flags(list, output);
}

void add_trace_flag(FlagList& list, Request& request) {
    list.add({"--trace"}, "", request.flags.options.trace,
             "Print calls, returns and switches of contract in time order");
}

void add_all_frames_flag(FlagList& list, Request& request) {
    list.add({"--all-frames"}, "", request.symbols.all_frames,
             "Keep the inner frames of the SDK and of core, which are otherwise folded into their "
             "callers");
}

void add_output_flags(FlagList& list, Request& request) {
    add_file_flags(list, request.output);
    add_all_frames_flag(list, request);
    add_trace_flag(list, request);
    list.add({"--find-cost"}, "", request.find_cost,
             "When a budget runs out, run again under higher limits to learn what the call needs");
    add_symbols_flag(list, request);
    list.add({"--source-root"}, "DIR", request.symbols.source_roots,
             "Where the sources are, for a build made elsewhere");
}

void add_gate_flag(FlagList& list, Request& request) {
    list.add({"--fail-above"}, "[METRIC=]AMOUNT", request.gates,
             "Exit with 1 if a figure grew by more than this, as 2% or 5000. METRIC is cpu (the "
             "default), memory, fee, writes, write-bytes or code-size");
}

void add_baseline_flags(FlagList& list, Request& request) {
    list.group("Baseline");
    list.add({"--save-baseline"}, "FILE", request.save_baseline,
             "Write each call's costs and result, a line each");
    list.add({"--baseline"}, "FILE", request.baseline,
             "Print what changed since that was written; --output FILE.md writes it too");
    add_gate_flag(list, request);
}

void add_network_config_flag(FlagList& list, scenario::SorobanOptions& options) {
    list.add({"--network-config"}, "FILE", options.network_config,
             "Cost parameters, limits and fees, as stellar network settings prints them; default: "
             "mainnet's, built in");
}

void add_soroban_flags(FlagList& list, scenario::SorobanOptions& options) {
    list.group(soroban_group);
    list.add({"--ledger-sequence"}, "N", options.ledger_sequence,
             fmt::format("The ledger's number; default: {}", soroban::default_ledger_sequence));
    list.add({"--network-passphrase"}, "TEXT", options.network_passphrase,
             fmt::format("The network's name; default: {}", soroban::default_network_passphrase));
    list.add({"--prng-seed"}, "HEX", options.prng_seed,
             "The seed of the contract's random numbers; default: 32 zero bytes");
    add_network_config_flag(list, options);
    list.add(
        {"--protocol"}, "N", options.protocol,
        fmt::format("The host to run on, {} to {}; default: the case's own, else {} or the "
                    "module's if that is newer",
                    soroban::oldest_protocol, soroban::newest_protocol, soroban::default_protocol));
    list.add({"--no-auth"}, "NAME", options.no_auth,
             "Withhold that signer's authorisation from the profiled call");
    list.add({"--signer"}, "NAME=COMMAND", options.signers,
             "A command that signs for that address: it reads the payload and writes the "
             "signature, as JSON");
    list.add({"--save-case"}, "DIR", options.save_case,
             "Save the transaction, its ledger entries and the settings, for replay");
}

void add_network_flags(FlagList& list, scenario::RpcOptions& rpc) {
    list.group(network_group);
    list.add({"-n", "--network"}, "NAME", rpc.network,
             "A network that the Stellar CLI knows; default: $STELLAR_NETWORK");
    list.add({"--rpc-url"}, "URL", rpc.url, "A Stellar RPC server; default: $STELLAR_RPC_URL");
    list.add({"--rpc-header"}, "'NAME: VALUE'", rpc.headers,
             "A header for each request; default: the lines of $STELLAR_RPC_HEADERS");
    list.add({"--rpc-timeout"}, "SECONDS", rpc.timeout,
             fmt::format("How long one request may take; default: {}", rpc.timeout));
    list.add({"--config-dir"}, "DIR", rpc.config_dir,
             "Where the Stellar CLI keeps networks and aliases");
}

void add_prices_flag(FlagList& list, scenario::IcpOptions& options, std::string_view otherwise) {
    list.add({"--prices"}, "YYYY-MM-DD", options.prices,
             fmt::format("The Internet Computer's prices on that day; default: {}", otherwise));
}

void add_icp_flags(FlagList& list, Request& request) {
    scenario::Flags& flags = request.flags;
    scenario::IcpOptions& options = flags.options.icp;
    list.group(icp_group);
    list.add({"--project"}, "DIR", request.project,
             "Load the canisters of an icp.yaml or a dfx.json");
    list.add({"--env"}, "[NAME.]KEY=VALUE", options.variables,
             "An environment variable of that canister, or of all");
    list.add({"--cycles"}, "N", flags.cycles,
             "Cycles to attach to the call, which then comes from a canister");
    add_prices_flag(list, options, "the newest");
    list.add(
        {"--caller"}, "PRINCIPAL", options.caller,
        "Who sends the message: a principal, anonymous or any name; default: the first controller");
    list.add({"--controller"}, "PRINCIPAL", options.controllers,
             "Who controls the canisters; default: deployer");
    list.add({"--log-visibility"}, "controllers|public|allowed_viewers", options.log_visibility,
             "Who may read the log, and so gets backtraces; default: controllers");
    list.add({"--log-viewer"}, "PRINCIPAL", options.log_viewers, "One of the allowed viewers");
    list.add({"--did"}, "[NAME=]FILE", flags.modules.did,
             "A canister's Candid interface, if its module holds none");
    list.add({"--argument-file"}, "FILE", options.argument_file, "The call's arguments");
    list.add({"--stable-memory"}, "FILE", options.stable_memory,
             "Start with this stable memory; the file is never written to");
    list.add({"--upgrade-from"}, "OLD.wasm", options.upgrade_from,
             "Install this module first, and profile the upgrade from it");
    list.add({"--upgrade-args"}, "ARGS", options.upgrade_arguments,
             "The argument of canister_post_upgrade in that upgrade; default: that of --init");
}

std::vector<Flag> profile_flags(Request& request) {
    FlagList list;
    scenario::Options& options = request.flags.options;
    add_module_flags(list, request.flags.modules);
    add_call_flags(list, request.flags);
    add_run_flags(list, options);
    add_output_flags(list, request);
    add_baseline_flags(list, request);
    add_soroban_flags(list, options.soroban);
    list.add({"--save-snapshot"}, "FILE", request.save_snapshot,
             "Save the state after the last step, for --snapshot");
    list.add({"-s", "--source-account", "--source"}, "NAME", options.soroban.source,
             "The account that sends the transaction, and so authorises without a signature of "
             "its own; default: one that appears nowhere else");
    add_network_flags(list, options.soroban.rpc);
    add_icp_flags(list, request);
    return list.flags;
}

std::vector<Flag> replay_flags(Request& request) {
    FlagList list;
    list.add({}, "[DIR]", request.input, "A case that --save-case wrote");
    list.add({"--tx"}, "FILE|HASH", request.transaction,
             "An envelope (base64, binary or JSON; - is standard input), a saved getTransaction "
             "reply, or the hash of a transaction to fetch");
    list.add({"-w", "--wasm"}, "ID=FILE", request.flags.modules.wasm,
             "A local build to run in place of a contract's code");
    list.add({"--resimulate"}, "", request.resimulate,
             "Find the footprint, the resources and the authorisation afresh");
    add_run_flags(list, request.flags.options);
    add_output_flags(list, request);
    add_soroban_flags(list, request.flags.options.soroban);
    add_network_flags(list, request.flags.options.soroban.rpc);
    return list.flags;
}

std::vector<Flag> inspect_flags(Request& request) {
    FlagList list;
    list.add({}, "FILE", request.input, "A contract or a canister");
    add_symbols_flag(list, request);
    return list.flags;
}

void add_project_flags(FlagList& list, build::Request& build) {
    list.add({}, "[DIR]", build.directory, "A Cargo package or workspace; default: this folder");
    list.add({"--out-dir"}, "DIR", build.out_dir,
             "Where each NAME.wasm goes; default: profiler, in the project's target folder");
    list.add({"--optimize"}, "", build.optimize,
             "Optimise as stellar contract build does; on unless --optimize=false");
    list.add({"--twin"}, "", build.twin,
             "Also build NAME.twin, unoptimised, for exact lines, panic messages and variables; on "
             "unless --twin=false");
    list.add({"--meta"}, "KEY=VALUE", build.meta,
             "Add to each contract's metadata, as stellar contract build does");
    list.group("Passed to Cargo");
    list.add({"--manifest-path"}, "FILE", build.manifest,
             "The Cargo.toml to build; default: the folder's");
    list.add({"-p", "--package"}, "NAME", build.packages, "Build this package only");
    list.add({"--features"}, "LIST", build.features, "Features to switch on");
    list.add({"--all-features"}, "", build.all_features, "Switch every feature on");
    list.add({"--no-default-features"}, "", build.no_default_features, "Switch the defaults off");
    list.add({"--locked"}, "", build.locked, "Fail rather than change Cargo.lock");
    list.add({"--profile"}, "NAME", build.profile,
             "The Cargo profile of the modules; default: release");
}

std::vector<Flag> build_flags(build::Request& build) {
    FlagList list;
    add_project_flags(list, build);
    return list.flags;
}

void add_suite_output_flags(FlagList& list, OutputFlags& output) {
    list.group("Output");
    list.add({"-o", "--output"}, "FILE", output.paths,
             "Where to write; default: suite.html, in the project's target/profiler. The ending "
             "picks the format: .html, .json, .md, .info (lcov)");
    list.add({"--format"}, "html|json|markdown|lcov|text", output.format,
             "The format, whatever the ending");
    list.add({"--metric"}, "cpu|memory|hostcalls|fee", output.metric,
             "What a flamegraph's width shows; default: cpu");
    add_detail_flags(list, output);
}

std::vector<Flag> bench_flags(Request& request) {
    FlagList list;
    scenario::Options& options = request.flags.options;
    list.add({}, "[DIR]", request.input, "The folder with canbench.yml; default: this one");
    list.add({}, "[PATTERN]", request.pattern, "Run only the benchmarks with this in their name");
    add_suite_output_flags(list, request.output);
    add_all_frames_flag(list, request);
    add_symbols_flag(list, request);
    add_baseline_flags(list, request);
    list.add({"--strict"}, "", options.strict,
             "Exit with 1 if a benchmark differs from what canbench recorded");
    list.group("Limits and settings");
    add_prices_flag(list, options.icp, "those under which canbench runs");
    list.add({"--max-instructions"}, "N", options.max_instructions,
             "The limit of a benchmark; default: as with canbench, next to none");
    return list.flags;
}

std::vector<Flag> test_flags(Request& request) {
    FlagList list;
    scenario::Options& options = request.flags.options;
    add_project_flags(list, request.build);
    add_suite_output_flags(list, request.output);
    list.add({"--save-case"}, "DIR", options.soroban.save_case,
             "Save a case for each call, for replay");
    add_baseline_flags(list, request);
    list.add({"--strict"}, "", options.strict,
             "Exit with 1 if a call differs from its test, or the network would refuse it");
    list.group("Limits and settings");
    list.add(
        {"--most-calls"}, "N", request.tests.most_calls,
        fmt::format("How many calls of one test to keep; default: {}", request.tests.most_calls));
    list.add({"--test-timeout"}, "SECONDS", request.tests.timeout,
             fmt::format("End the tests if they print nothing for this long; default: {}",
                         request.tests.timeout));
    list.add({"--max-instructions"}, "N", options.max_instructions,
             "The CPU limit of a call; default: the network's");
    list.add({"--max-memory"}, "N", options.max_memory,
             "Its memory limit in bytes; default: the network's");
    add_network_config_flag(list, options.soroban);
    list.add({"--protocol"}, "N", options.soroban.protocol,
             fmt::format("The host to run on; default: the test's own if that is linked, else {}",
                         soroban::default_protocol));
    return list.flags;
}

std::vector<Flag> report_flags(Request& request) {
    FlagList list;
    list.add({}, "PROFILE.json", request.input, "A saved profile; - is standard input");
    add_file_flags(list, request.output);
    add_trace_flag(list, request);
    return list.flags;
}

std::vector<Flag> compare_flags(Request& request) {
    FlagList list;
    list.add({}, "BASE", request.input,
             "A saved profile or a folder of them; a saved suite or a baseline");
    list.add({}, "NEW", request.newer_input, "The same, after the change");
    add_gate_flag(list, request);
    list.group("Output");
    list.add({"-o", "--output"}, "FILE", request.output.paths,
             "Also write the comparison here. The ending picks the format: .txt, .md, .svg, .json, "
             ".html");
    list.add({"--format"}, "text|markdown|svg|json|html", request.output.format,
             "The format, whatever the ending; without --output, that of standard output");
    list.add({"--metric"}, "cpu|memory|hostcalls|fee", request.output.metric,
             "What functions and lines are compared by; default: cpu, or memory if a call now runs "
             "out of it");
    return list.flags;
}

std::vector<Flag> manual_flags(Request& request) {
    FlagList list;
    list.add({}, "man|bash|zsh|fish", request.text, "Which one");
    return list.flags;
}

}  // namespace

std::vector<CommandFlags> all_commands(Request& request) {
    return {
        {Task::profile, "",
         "Runs a Soroban contract or an Internet Computer canister, and shows where its cost went.",
         profile_flags(request)},
        {Task::test, "test",
         "Runs cargo test, and profiles every contract call that the tests make.",
         test_flags(request)},
        {Task::bench, "bench", "Profiles the benchmarks of a canbench project, with no replica.",
         bench_flags(request)},
        {Task::replay, "replay", "Profiles a saved case, or a Stellar transaction.",
         replay_flags(request)},
        {Task::debug,
         "debug",
         "Steps through a call in an editor, forwards and backwards: a Debug Adapter Protocol "
         "server.",
         {}},
        {Task::inspect, "inspect",
         "Lists a module's sections and functions, and says whether backtraces and lines will "
         "work.",
         inspect_flags(request)},
        {Task::build, "build", "Builds a Cargo project's release code, with its symbols.",
         build_flags(request.build)},
        {Task::report, "report", "Writes a saved profile in another format.",
         report_flags(request)},
        {Task::compare, "compare",
         "Shows what got more or less expensive, and can fail a CI job on it.",
         compare_flags(request)},
        {Task::print, "generate", "Prints the manual page, or a shell's completions.",
         manual_flags(request)},
    };
}

}  // namespace costprof::cli
