#include "soroban/steps/calls.hpp"

#include <algorithm>

#include "scenario/plan_files.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/simulate/signing_options.hpp"
#include "soroban/spec/arguments.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/steps/callee.hpp"
#include "soroban/xdr/host_function.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

std::string callee_of(SorobanChain& chain, const scenario::Call& call) {
    const std::string& target = chain.plan.target;
    if (!call.contract.empty()) {
        return call.contract;
    }
    return target.empty() ? contract_with(chain, call.function) : target;
}

/// A network's assets are not known until a call reaches them.
void name_assets_of(const Case& made, SorobanChain& chain) {
    for (const std::string& contract : contracts_in(made.ledger)) {
        if (const auto symbol = asset_symbol(made.ledger, contract)) {
            chain.names.offer_contract(*symbol, contract);
        }
    }
}

/// A misspelt contract's name is a test account, and fails only when it is called.
std::vector<std::string> misspelling_notes(const NameTable& names,
                                           const std::vector<Bytes>& arguments) {
    std::vector<std::string> notes;
    for (const std::string& address : addresses_in(arguments)) {
        if (!names.test_keys().contains(address)) continue;
        const std::string name = show_address(address, names.shown());
        notes.push_back(printable(fmt::format("'{}' is a test account, not a loaded contract{}",
                                              name, suggestion(name, names.loaded_names()))));
    }
    return notes;
}

struct BoundCall {
    /// "router.swap".
    std::string title;
    std::vector<Bytes> arguments;
    /// The names of the arguments that were left out and filled in.
    std::vector<std::string> filled;
    Invocation invocation;
};

BoundCall bind_call(SorobanChain& chain, const scenario::Call& call) {
    if (call.cycles != 0) throw InputError("cycles are for canisters; leave them out");
    const std::string callee = callee_of(chain, call);
    const std::string address = chain.names.contract(callee);
    if (callee != address) {
        chain.names.offer_contract(callee, address);
    }
    const std::string name = show_address(address, chain.names.shown());
    const Spec& spec = chain.spec_at(address);
    const SpecFunction& function = require_function(spec, call.function, name);
    chain.names.set_clock(chain.state.ledger.info.timestamp, chain.state.ledger.info.sequence);
    BoundCall bound{.title = name + "." + function.name};
    bound.arguments = bind_arguments(call.arguments, function, spec, chain.names, bound.filled);
    bound.invocation =
        chain.invocation(call_function(address, function.name, bound.arguments), call.source);
    const auto address_of = [&](const std::string& signer) { return chain.names.address(signer); };
    withhold(bound.invocation.signing, call.no_auth, address_of);
    if (call.is_reported())
        withhold(bound.invocation.signing, chain.plan.options.soroban.no_auth, address_of);
    return bound;
}

class PreparedStep final : public PreparedCase {
public:
    PreparedStep(SimulatedCase made, const BoundCall& call, const SorobanChain& chain)
        : PreparedCase(std::move(made), chain.origin_of(call.invocation), chain.names.shown(),
                       chain.plan.options.trace),
          m_plan_notes(chain.notes),
          m_misspelling_notes(misspelling_notes(chain.names, call.arguments)),
          m_has_default_ceiling(!chain.plan.options.max_instructions) {
        if (!call.filled.empty()) m_filled_note = filled_note(call.filled, call.title);
    }

private:
    void annotate(Profiled& profiled, bool ran_as_prepared) const override {
        record::Facts& facts = profiled.record.facts;
        facts.default_ceiling = m_has_default_ceiling && ran_as_prepared;
        facts.notes.insert(facts.notes.begin(), m_plan_notes.begin(), m_plan_notes.end());
        if (m_filled_note) facts.notes.push_back(*m_filled_note);
        if (profiled.outcome.error == HostError::of(ErrorType::object, ErrorCode::invalid_input)) {
            std::ranges::copy(m_misspelling_notes, std::back_inserter(facts.notes));
        }
    }

    std::vector<std::string> m_plan_notes;
    std::optional<std::string> m_filled_note;
    std::vector<std::string> m_misspelling_notes;
    bool m_has_default_ceiling;
};

}  // namespace

void make_set_up_call(SorobanChain& chain, const scenario::Call& call) {
    BoundCall bound = bind_call(chain, call);
    Bytes result = chain.set_up(std::move(bound.invocation), bound.title);
    if (!call.result.empty()) chain.names.save_result(call.result, std::move(result));
}

std::shared_ptr<const PreparedCase> prepare_call(SorobanChain& chain, const scenario::Call& call) {
    BoundCall bound = bind_call(chain, call);
    if (!call.is_reported()) raise_to_set_up_limits(bound.invocation.limits);
    SimulatedCase simulated = make_case(bound.invocation, chain.state, chain.names);
    const scenario::SorobanOptions& options = chain.plan.options.soroban;
    if (!options.save_case.empty() && call.is_reported() && !simulated.is_interrupted) {
        save_case(simulated.made,
                  scenario::case_folder(options, call.profile.value(), chain.profiles_several));
    }
    std::ranges::move(describe_made_up(simulated.made, chain.made_up, chain.names),
                      std::back_inserter(simulated.made_up));
    if (chain.names.outside) name_assets_of(simulated.made, chain);
    return std::make_shared<PreparedStep>(std::move(simulated), bound, chain);
}

}  // namespace costprof::soroban
