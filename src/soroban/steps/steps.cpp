// Takes each kind of step.

#include "soroban/steps/calls.hpp"
#include "soroban/steps/deploy.hpp"
#include "soroban/steps/stand_ins.hpp"

namespace costprof::soroban {
namespace {

struct StepRunner {
    SorobanChain& chain;

    void operator()(const scenario::Asset& asset) const { create_asset(chain, asset); }
    void operator()(const scenario::Upload& step) const { upload(chain, step.module); }
    void operator()(const scenario::Deploy& step) const {
        if (step.module.canister != scenario::CanisterOptions{}) {
            throw InputError(
                "controllers, cycles, env and wasm_memory_limit are for canisters; leave them out");
        }
        deploy(chain, step.module);
    }
    void operator()(const scenario::Call& call) const { make_set_up_call(chain, call); }

    void operator()(const scenario::Advance& advance) const {
        LedgerInfo& info = chain.state.ledger.info;
        if (advance.seconds > UINT64_MAX - info.timestamp ||
            uint64_t{info.sequence} + advance.ledgers + info.max_entry_ttl > UINT32_MAX) {
            throw InputError("this goes past the last ledger that Soroban can count; advance less");
        }
        info.timestamp += advance.seconds;
        info.sequence += advance.ledgers;
    }

    void operator()(const scenario::Upgrade& /*step*/) const { refuse_upgrade(); }

    void operator()(const scenario::Answer& /*step*/) const {
        throw InputError("only canisters can be answered for; deploy a contract in its place");
    }

    [[noreturn]] static void refuse_upgrade() {
        throw InputError(
            "upgrade is for canisters; upload the new module, and call the contract's own "
            "function with its name");
    }
};

}  // namespace

void SorobanChain::deploy_modules() {
    require_linked(state.ledger.info.protocol);
    if (const std::string missing = describe_missing_code(*this); !missing.empty()) {
        state.session.warn(missing);
    }
    deploy_plan_modules(*this);
}

void SorobanChain::apply(const scenario::Step& step) {
    std::visit(StepRunner{*this}, step.action);
}

std::shared_ptr<const chain::PreparedCall> SorobanChain::prepare(const scenario::Step& step) {
    const auto* call = std::get_if<scenario::Call>(&step.action);
    // The only other step that can be profiled.
    if (call == nullptr) StepRunner::refuse_upgrade();
    m_prepared = prepare_call(*this, *call);
    m_result_name = call->result;
    return m_prepared;
}

std::string SorobanChain::snapshot() const {
    return snapshot_json({state.ledger.info, state.entries()});
}

record::Record SorobanChain::commit() {
    auto [record, outcome] = std::exchange(m_prepared, nullptr)->profile({}, state.session);
    state.apply(outcome.changes);
    if (outcome.result && !m_result_name.empty()) {
        names.save_result(m_result_name, std::move(*outcome.result));
    }
    return std::move(record);
}

}  // namespace costprof::soroban
