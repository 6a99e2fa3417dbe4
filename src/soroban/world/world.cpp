#include "soroban/world/world.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/network/live.hpp"
#include "soroban/network/stellar_cli.hpp"
#include "soroban/world/entries.hpp"
#include "soroban/world/envelope.hpp"
#include "soroban/world/failure_text.hpp"
#include "soroban/world/show.hpp"
#include "soroban/world/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

bool plan_defines(const scenario::Plan& plan, const std::string& name) {
    const auto is_it = [&](const scenario::ModuleFile& file) {
        return file.name == name || file.id == name;
    };
    return std::ranges::any_of(plan.modules, is_it) ||
           std::ranges::any_of(plan.steps, [&](const scenario::Step& step) {
               const auto* asset = std::get_if<scenario::Asset>(&step.action);
               const auto* call = std::get_if<scenario::Call>(&step.action);
               return (module_of(step) != nullptr && is_it(*module_of(step))) ||
                      (asset != nullptr && asset->name == name) ||
                      (call != nullptr && call->result == name);
           });
}

/// A default network is used only for a contract that could be nowhere else.
bool plan_needs_network(const scenario::Plan& plan) {
    const scenario::RpcOptions& rpc = plan.options.soroban.rpc;
    if (!plan.options.snapshot.empty()) {
        return false;
    }
    return !rpc.url.empty() || !rpc.network.empty() ||
           (!plan.target.empty() && !plan_defines(plan, plan.target) &&
            names_network(plan.options));
}

}  // namespace

const scenario::ModuleFile* module_of(const scenario::Step& step) {
    if (const auto* upload = std::get_if<scenario::Upload>(&step.action)) {
        return &upload->module;
    }
    const auto* deploy = std::get_if<scenario::Deploy>(&step.action);
    return deploy == nullptr ? nullptr : &deploy->module;
}

Json contract_call(const std::string& contract, const std::string& function,
                   const Json& arguments) {
    return {{"invoke_contract",
             {{"contract_address", contract}, {"function_name", function}, {"args", arguments}}}};
}

World::World(const scenario::Plan& given_plan, const record::Sink& given_sink)
    : plan(given_plan), sink(given_sink), chain(fresh_chain()) {
    instruction_ceiling(plan.options);
    load_modules();
    open_state();
    uint32_t modules_need = 0;
    for (const auto& [file, loaded] : m_loaded) {
        modules_need = std::max(modules_need, loaded->protocol);
        m_specs.emplace(loaded->hash, loaded->spec);
    }
    if (auto notice = apply_options(chain, plan.options, modules_need)) {
        notes.push_back(std::move(*notice));
    }
    // Test accounts and their trustlines come into being when a call first looks for them.
    chain.source = [this, network = std::move(chain.source)](const Bytes& key) {
        const auto fetched = network ? network(key) : std::nullopt;
        return fetched ? fetched : test_account_entry(key, [&](const std::string& address) {
            // What a real account lacks, it lacks on the network too.
            return network ? names.test_keys().contains(address) : names.is_mentioned(address);
        });
    };
}

void World::load_modules() {
    const auto load = [&](const scenario::ModuleFile& file) {
        if (!m_loaded.contains(file.file)) {
            m_loaded.emplace(file.file, load_module(file.file));
        }
    };
    for (const scenario::ModuleFile& file : plan.modules) {
        try {
            load(file);
            modules.push_back(file);
        } catch (const NotAContract&) {
            if (file.name == plan.target || !file.id.empty() || plan.modules.size() == 1) {
                throw;
            }
            warn(printable(file.file.string()) + " is not a Soroban contract, and is left out");
        }
    }
    for (const scenario::Step& step : plan.steps) {
        if (const scenario::ModuleFile* file = module_of(step)) {
            at_origin(step.origin, [&] { load(*file); });
        }
    }
}

void World::open_state() {
    const scenario::RpcOptions& rpc = plan.options.soroban.rpc;
    if (plan_needs_network(plan)) {
        LiveState live = open_network(plan.options, sink);
        chain = {.ledger = {.info = live.info}, .config = live.config, .source = live.source};
        names.outside = [this, &rpc](const std::string& name) {
            return find_cli_address(name, chain.ledger.info.network_id, rpc);
        };
    } else if (!plan.options.snapshot.empty()) {
        Snapshot snapshot = load_snapshot(plan.options.snapshot);
        chain.ledger = std::move(snapshot.ledger);
        recorded_calls = std::move(snapshot.calls);
        names.outside = [this, &rpc](const std::string& name) {
            return name == plan.target ? find_alias(name, chain.ledger.info.network_id, rpc)
                                       : std::nullopt;
        };
    }
}

const LocalModule& World::module(const scenario::ModuleFile& file) const {
    return *m_loaded.at(file.file);
}

const Spec& World::spec_at(const std::string& address) {
    const std::string name = printable(show_address(address, names.shown()));
    const auto executable = find_executable(chain, address);
    if (!executable && names.is_contract(name)) {
        throw InputError("{} is not deployed yet; move this step below the one that deploys it",
                         name);
    }
    if (!executable) {
        throw InputError("there is no contract at {}; {}", address,
                         plan.options.snapshot.empty() && !names.outside
                             ? "add --snapshot FILE or --network NAME"
                             : "check the address, and that this is the state it belongs to");
    }
    if (executable->is_asset) {
        return asset_spec();
    }
    if (!m_specs.contains(executable->code_hash)) {
        const Bytes code = find_code(chain, executable->code_hash);
        if (code.empty()) {
            throw InputError("the state has no code for {}; add --wasm {}=FILE", name, address);
        }
        at_origin(name, [&] { m_specs.emplace(executable->code_hash, callable_spec(code)); });
    }
    return m_specs.at(executable->code_hash);
}

Invocation World::invocation(const Json& host_function, const std::string& sender) {
    const std::string& name = sender.empty() ? plan.options.soroban.source : sender;
    const auto source = parse_address(name.empty() ? names.account(default_source_name).address()
                                                   : names.address(name));
    if (!source || source->kind == AddressKind::contract) {
        throw InputError("'{}' is a contract, and only an account can be a transaction's source",
                         name);
    }
    return {.source_account = account_id(account_address(source->key)),
            .host_function = encode_xdr("HostFunction", host_function),
            .limits = {instruction_ceiling(plan.options),
                       static_cast<uint64_t>(chain.config.tx_memory_limit)}};
}

Bytes World::set_up(Invocation invocation, const std::string& what) {
    const NetworkConfig mainnet;
    record::Cost& limits = invocation.limits;
    limits.cpu = std::max<uint64_t>(limits.cpu, mainnet.tx_max_instructions);
    limits.memory = std::max<uint64_t>(limits.memory, mainnet.tx_memory_limit);
    Outcome outcome = run_invocation(invocation, chain, names, run_uncounted);
    if (!outcome.result) {
        throw InputError("{} failed: {}", printable(what),
                         failure_text(outcome, chain, names.shown()));
    }
    chain.apply(outcome.changes);
    return std::move(*outcome.result);
}

void World::warn(const std::string& message) const {
    if (sink.warn) {
        sink.warn(message);
    }
}

}  // namespace costprof::soroban
