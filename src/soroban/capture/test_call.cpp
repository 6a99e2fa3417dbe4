#include "soroban/capture/test_call.hpp"

#include <algorithm>

#include "soroban/capture/differences.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/simulate/prepared_case.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/host_function.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

bool has_constructor(const CapturedCall& call, const TestContracts& contracts) {
    const CapturedFrame& own = call.frames.front();
    if (const auto known = contracts.by_type.find(own.native_type);
        known != contracts.by_type.end()) {
        return contracts.modules.at(known->second).has_constructor;
    }
    const auto hash = executable_of(call.before, instance_key(contract_address(own.contract)));
    const auto code = hash ? call.before.entries.find(code_key(*hash)) : call.before.entries.end();
    return own.native_type.empty() && code != call.before.entries.end() &&
           as_text(*code->second.xdr).find(constructor_name) != std::string_view::npos;
}

std::optional<NotReplayed> why_not_replayed(const CapturedCall& call,
                                            const TestContracts& contracts) {
    const CapturedFrame& own = call.frames.front();
    if (own.function == "init_asset" && own.native_type.empty()) return NotReplayed::no_call;
    if (own.function == constructor_name) {
        return has_constructor(call, contracts) ? std::nullopt
                                                : std::optional(NotReplayed::no_call);
    }
    if (!own.native_type.empty() && !contracts.by_type.contains(own.native_type))
        return NotReplayed::mock;
    return own.is_called_by_host() ? std::optional(NotReplayed::check_auth) : std::nullopt;
}

/// A test puts a contract at any address, and a transaction only at one that is derived. So the
/// contract gets such a one, which is read as the test's.
Bytes creation_of(const CapturedCall& call, const std::vector<Bytes>& arguments,
                  Substitution& made) {
    const Hash& id = call.frames.front().contract;
    const std::string address = contract_address(id);
    const Hash code = executable_of(made.ledger, instance_key(address)).value();
    const Bytes preimage = deployer_preimage(account_address({}), id);
    const std::string derived = address_of(preimage, made.ledger.info.network_id);
    made.aliases.emplace_back(id, parse_address(derived).value().key);
    made.names.addresses[derived] = made.names.addresses.at(address);
    return create_contract_function(preimage, code, arguments);
}

Invocation invocation_of(const CapturedCall& call, Substitution& made) {
    const CapturedFrame& own = call.frames.front();
    std::vector<Bytes> arguments;
    arguments.reserve(own.arguments.size());
    for (const Bytes& argument : own.arguments) arguments.push_back(made.for_replay(argument));
    const bool constructs = own.function == constructor_name;
    Invocation invocation{
        .source_account = constructs || call.source_account.empty()
                              ? account_id(account_address({}))
                              : call.source_account,
        .host_function =
            constructs ? creation_of(call, arguments, made)
                       : call_function(contract_address(own.contract), own.function, arguments),
        .auth = call.auth,
        .signing = {.is_mocked = true}};
    // The test's entries do not cover what a calling contract authorises, or another deployer.
    const bool was_refused = own.error && own.error->type == ErrorType::auth;
    if ((call.is_from_contract || constructs) && !was_refused) invocation.auth.reset();
    return invocation;
}

class PreparedTestCall final : public PreparedCase {
public:
    PreparedTestCall(SimulatedCase simulated, Origin origin, Names names, std::string title,
                     bool has_all_callers)
        : PreparedCase(std::move(simulated), std::move(origin), std::move(names), false),
          m_title(std::move(title)),
          m_has_all_callers(has_all_callers) {}

private:
    void annotate(Profiled& profiled, bool /*ran_as_prepared*/) const override {
        profiled.record.facts.call = m_title;
        // A mock, or the test as a contract, may have made the call that ties an authorisation to
        // the root.
        if (!m_has_all_callers)
            std::erase_if(profiled.record.refusals,
                          [](const auto& refusal) { return refusal.fact.kind == "non_root_auth"; });
    }

    std::string m_title;
    bool m_has_all_callers;
};

}  // namespace

std::variant<ReplayedTestCall, NotReplayed> replay_test_call(const CapturedCall& call,
                                                             const TestContracts& contracts,
                                                             const scenario::Options& options,
                                                             const chain::Session& session) {
    if (const auto reason = why_not_replayed(call, contracts)) return *reason;
    const CapturedFrame& own = call.frames.front();
    Substitution made = substitute(call, contracts);
    Invocation invocation = invocation_of(call, made);
    LedgerState state{
        .ledger = std::move(made.ledger), .prng_seed = call.prng_seed, .session = session};
    apply_options(state, options, made.protocol);
    invocation.limits = {options.max_instructions
                             ? instruction_ceiling(options)
                             : std::min<uint64_t>(state.config.tx_max_instructions, UINT32_MAX),
                         state.memory_ceiling()};

    SimulatedCase simulated = make_case(invocation, state, {});
    ReplayedTestCall replayed{.made = simulated.made};
    for (const auto& [contract, own_code, code] : simulated.added_checks) {
        made.replaced.insert(contract);
        replayed.with_added_check.insert(contract);
        if (!made.names.modules.contains(own_code)) continue;
        made.names.modules[code] = made.names.modules.at(own_code);
        made.names.with_added_check.insert(code);
    }
    for (const std::string& mock : made.mocks)
        replayed.mocks.push_back(made.names.addresses.at(mock));
    if (!replayed.mocks.empty()) {
        simulated.notes.push_back(fmt::format(
            "The totals are not exact: a stub that repeats what the test saw stands in for {}. The "
            "other contracts' frames are exact.",
            join(replayed.mocks)));
    }
    const std::string title =
        show_address(contract_address(own.contract), made.names) + "." + own.function;
    const auto prepared = std::make_shared<const PreparedTestCall>(
        std::move(simulated), PreparedCase::Origin{std::move(invocation), std::move(state)},
        made.names, title, !call.is_from_contract && made.mocks.empty());
    auto [record, outcome] = prepared->profile({}, session);
    if (own.function == constructor_name) add_deployed_aliases(call, outcome, made);
    replayed.differences = differences_from_test(call, made, replayed.made.ledger, outcome);
    if (!replayed.differences.empty() && call.drew_without_seed) {
        replayed.differences.emplace_back(
            "the test needs the very random numbers that it drew, and no transaction can have "
            "those");
    }
    replayed.profiled = {title, std::move(record), prepared};
    return replayed;
}

}  // namespace costprof::soroban
