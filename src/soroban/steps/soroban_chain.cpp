#include "soroban/steps/soroban_chain.hpp"

#include <algorithm>

#include "scenario/file.hpp"
#include "scenario/flags.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/rpc/live.hpp"
#include "soroban/rpc/stellar_cli.hpp"
#include "soroban/simulate/failure_text.hpp"
#include "soroban/simulate/signing_options.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/steps/deploy.hpp"
#include "soroban/steps/open_chain.hpp"
#include "soroban/steps/stand_ins.hpp"
#include "soroban/xdr/strkey.hpp"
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

void raise_to_set_up_limits(record::Cost& limits) {
    const NetworkConfig mainnet;
    limits.cpu = std::max<uint64_t>(limits.cpu, mainnet.tx_max_instructions);
    limits.memory = std::max<uint64_t>(limits.memory, mainnet.tx_memory_limit);
}

std::unique_ptr<chain::Chain> open_chain(scenario::Plan plan, chain::Session session) {
    return std::make_unique<SorobanChain>(std::move(plan), std::move(session));
}

SorobanChain::SorobanChain(scenario::Plan given_plan, chain::Session session)
    : plan(std::move(given_plan)), profiles_several(scenario::profile_names(plan).size() > 1) {
    state.session = std::move(session);
    instruction_ceiling(plan.options);
    load_modules();
    open_state();
    uint32_t modules_need = 0;
    for (const auto& [file, loaded] : m_loaded) {
        modules_need = std::max(modules_need, loaded->protocol);
        m_specs.emplace(loaded->hash, loaded->spec);
    }
    if (auto notice = apply_options(state, plan.options, modules_need)) {
        notes.push_back(std::move(*notice));
    }
    state.source = [this](const Bytes& key, const chain::Session& caller) {
        auto [entry, is_made_up] = m_missing.find(key, names, caller);
        if (is_made_up) made_up.insert(key);
        return entry;
    };
    place_stand_ins(*this);
    declare_names(*this);
    m_signing =
        signing_from(plan.options, [this](const std::string& name) { return names.address(name); });
}

void SorobanChain::load_modules() {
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
            state.session.warn(printable(file.file.string()) +
                               " is not a Soroban contract, and is left out");
        }
    }
    for (const scenario::Step& step : plan.steps) {
        if (const scenario::ModuleFile* file = module_of(step)) {
            with_context(step.origin, [&] { load(*file); });
        }
    }
}

void SorobanChain::open_state() {
    const scenario::RpcOptions& rpc = plan.options.soroban.rpc;
    m_missing.is_strict = plan.options.strict;
    if (plan_needs_network(plan)) {
        const auto node = std::make_shared<RpcNode>(plan.options.soroban, state.session.stop);
        state = read_live_state(node, plan.options, state.session);
        m_missing.network = state.source;
        names.outside = [this, &rpc](const std::string& name) {
            return find_cli_address(name, state.ledger.info.network_id, rpc);
        };
    } else if (!plan.options.snapshot.empty()) {
        Snapshot snapshot = load_snapshot(plan.options.snapshot);
        state.start_from(std::move(snapshot.ledger));
        recorded_calls = std::move(snapshot.calls);
        m_missing.has_snapshot = true;
        m_missing.network = snapshot_complement(state.ledger.info, plan.options.soroban);
        names.outside = [this, &rpc](const std::string& name) {
            return name == plan.target ? find_alias(name, state.ledger.info.network_id, rpc)
                                       : std::nullopt;
        };
    }
}

const LocalModule& SorobanChain::module(const scenario::ModuleFile& file) const {
    return *m_loaded.at(file.file);
}

const Spec& SorobanChain::spec_at(const std::string& address) {
    const std::string name = printable(show_address(address, names.shown()));
    const auto executable = find_executable(state, address);
    if (!executable && names.is_contract(name)) {
        throw InputError("{} is not deployed yet; move this step below the one that deploys it",
                         name);
    }
    if (!executable) {
        throw InputError(
            "there is no contract at {}; {}", address,
            plan.options.snapshot.empty() && !names.outside
                ? fmt::format("add {} FILE or {} NAME", Setting::snapshot, Setting::network)
                : "check the address, and that this is the state it belongs to");
    }
    if (executable->is_asset) {
        return asset_spec();
    }
    if (!m_specs.contains(executable->code_hash)) {
        const Bytes code = find_code(state, executable->code_hash);
        if (code.empty()) {
            throw InputError(
                "the state has no code for {}; add {} {}=FILE{}", name, Setting::wasm, address,
                m_missing.network ? "" : fmt::format(", or {} NAME to fetch it", Setting::network));
        }
        with_context(name, [&] { m_specs.emplace(executable->code_hash, callable_spec(code)); });
    }
    return m_specs.at(executable->code_hash);
}

Invocation SorobanChain::invocation(Bytes host_function, const std::string& sender) {
    const std::string& name = sender.empty() ? plan.options.soroban.source : sender;
    const auto source = parse_address(name.empty() ? names.account(default_source_name).address()
                                                   : names.address(name));
    if (!source || source->kind == AddressKind::contract) {
        throw InputError("'{}' is a contract, and only an account can be a transaction's source",
                         name);
    }
    return {.source_account = account_id(account_address(source->key)),
            .host_function = std::move(host_function),
            .limits = {instruction_ceiling(plan.options), state.memory_ceiling()},
            .signing = m_signing};
}

Bytes SorobanChain::set_up(Invocation invocation, const std::string& what) {
    raise_to_set_up_limits(invocation.limits);
    SimulatedCase simulated = make_case(invocation, state, names);
    Outcome outcome = run_case(simulated.made, state.session.stop);
    if (!outcome.result) {
        std::string text = failure_text(outcome, state, names.shown());
        if (state.session.explain_failure && !state.session.stopped()) {
            const auto call = std::make_shared<const PreparedCase>(
                std::move(simulated), origin_of(std::move(invocation)), names.shown(), false);
            text +=
                "\n\n" + state.session.explain_failure({what, call->run({}, state.session), call});
        }
        throw InputError("{} failed: {}", printable(what), text);
    }
    state.apply(outcome.changes);
    return std::move(*outcome.result);
}

PreparedCase::Origin SorobanChain::origin_of(Invocation invocation) const {
    PreparedCase::Origin origin{std::move(invocation), state, names};
    origin.signers.outside = nullptr;
    origin.state.source = [missing = m_missing, accounts = origin.signers](
                              const Bytes& key, const chain::Session& caller) {
        return missing.find(key, accounts, caller).entry;
    };
    return origin;
}

}  // namespace costprof::soroban
