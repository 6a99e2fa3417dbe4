#pragma once

// What the user asked for, from flags or a scenario file, in terms that fit either chain.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace costprof::scenario {

/// Arguments as they were written. Only the chain knows their types.
struct Arguments {
    enum class Form : uint8_t {
        words,  ///< from a command line: `--to alice --amount 5`, or one word of Candid text
        text,   ///< a JSON object (a TOML table arrives as one), or Candid text
        bytes,  ///< a canister's, already encoded, in `text`
    };
    Form form = Form::words;
    std::vector<std::string> words;
    std::string text;
};

/// One canister's own settings. The plan's options override them, except for `controllers`.
struct CanisterOptions {
    std::vector<std::string> controllers;
    bool has_public_logs = false;
    std::vector<std::string> log_viewers;
    std::optional<uint64_t> balance;
    std::optional<uint64_t> wasm_memory_limit;
    std::map<std::string, std::string> variables;

    bool operator==(const CanisterOptions&) const = default;
};

struct ModuleFile {
    std::string name;
    std::filesystem::path file;
    /// The address to deploy it at; if empty, the address is derived from the name.
    std::string id;
    /// For the constructor.
    std::optional<Arguments> init;
    /// A canister's interface, if its metadata has none.
    std::filesystem::path did;
    CanisterOptions canister;
};

struct Asset {
    std::string name;
};

struct Upload {
    ModuleFile module;
};

struct Deploy {
    ModuleFile module;
};

/// A canister's new code; `module.name` is the canister's.
struct Upgrade {
    ModuleFile module;
    std::optional<std::string> profile;
    /// Whether a heap that Motoko keeps may be dropped.
    bool drops_heap = false;
};

struct Call {
    /// A name or an address. Empty: the plan's target, else the one module that has the function.
    std::string contract;
    std::string function;
    Arguments arguments;
    /// Who sends it, if not the plan's source or caller.
    std::string source;
    /// A name for what it returns.
    std::string result;
    /// Set if it is to be profiled, under this name. That is empty if only `expect` needs it.
    std::optional<std::string> profile;
    /// Its result as text, or its failure's label.
    std::optional<std::string> expect;
    /// The signers whose authorisation is withheld.
    std::vector<std::string> no_auth;
    /// Attached to a canister's call.
    uint64_t cycles = 0;

    [[nodiscard]] bool is_reported() const { return profile && !profile->empty(); }
};

struct Advance {
    uint64_t seconds = 0;
    uint32_t ledgers = 0;
};

/// A canned response from a canister that is not loaded.
struct Answer {
    std::string canister;
    std::string method;
    /// Candid text, or the message of a reject.
    std::string text;
    bool rejects = false;
    /// For an HTTP outcall: what its URL starts with.
    std::string url;
};

struct Step {
    std::variant<Asset, Upload, Deploy, Upgrade, Call, Advance, Answer> action;
    /// What an error starts with: "swap.toml:12: step 3", "--before 'mint ...'"; empty for `--fn`.
    std::string origin;
};

/// Where to fetch Stellar's state from.
struct RpcOptions {
    std::string url;
    std::vector<std::string> headers;
    std::string network;
    std::filesystem::path config_dir;
    /// Seconds for one request.
    double timeout = 30;
};

struct SorobanOptions {
    std::string source;
    std::optional<uint32_t> ledger_sequence;
    std::optional<std::string> network_passphrase;
    /// 32 bytes in hex.
    std::optional<std::string> prng_seed;
    std::filesystem::path network_config;
    std::optional<uint32_t> protocol;
    std::filesystem::path save_case;
    RpcOptions rpc;
    /// For every profiled call, as in a `Call`.
    std::vector<std::string> no_auth;
    /// "NAME=COMMAND".
    std::vector<std::string> signers;
};

struct IcpOptions {
    std::string caller;
    std::vector<std::string> controllers;
    /// "controllers", "public" or "allowed_viewers".
    std::string log_visibility = "controllers";
    std::vector<std::string> log_viewers;
    std::filesystem::path stable_memory;
    std::filesystem::path upgrade_from;
    std::filesystem::path argument_file;
    /// Candid text.
    std::optional<std::string> upgrade_arguments;
    /// "[NAME.]KEY=VALUE".
    std::vector<std::string> variables;
    /// YYYY-MM-DD; empty for the newest.
    std::string prices;
    /// The ids of a project's canisters that are not loaded, by name. An empty one is derived.
    std::map<std::string, std::string> other_canisters;
};

struct Options {
    std::optional<uint64_t> max_instructions;
    std::optional<uint64_t> max_memory;
    /// Seconds since 1970.
    std::optional<uint64_t> ledger_time;
    /// A file for Soroban, a folder for a canister.
    std::filesystem::path snapshot;
    /// Whether to keep the log of calls.
    bool trace = false;
    /// Whether to make up nothing but the test accounts that the user names.
    bool strict = false;
    SorobanOptions soroban;
    IcpOptions icp;
};

struct Plan {
    /// From `--wasm` (first), `--extra-wasm` and `--wasm-dir`: all are deployed before the steps.
    std::vector<ModuleFile> modules;
    /// The name of the `--wasm` module, or the `--id`; empty if neither was given.
    std::string target;
    /// `repeat` is already unrolled. With `--upgrade-from` and no function there may be none.
    std::vector<Step> steps;
    Options options;
    std::vector<std::filesystem::path> scenario_files;
    /// What the user is to be told when it runs.
    std::vector<std::string> warnings;
};

}  // namespace costprof::scenario
