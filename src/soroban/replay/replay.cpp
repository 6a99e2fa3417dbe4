#include "soroban/replay/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/replay/comparison.hpp"
#include "soroban/replay/input.hpp"
#include "soroban/simulate/prepared_case.hpp"
#include "soroban/xdr/authorisation.hpp"
#include "support/setting.hpp"

namespace costprof::soroban {
namespace {

bool drew_random_numbers(const record::Record& record) {
    return std::ranges::any_of(record.nodes(), [](const record::Node& node) {
        return node.kind == record::NodeKind::host && node.name.starts_with("prng_") &&
               node.name != "prng_reseed";
    });
}

std::string replayed_call_name(const Transaction& transaction) {
    if (transaction.operation == OperationKind::call && !transaction.function.empty())
        return transaction.function;
    return transaction.operation == OperationKind::upload ? "upload" : "deploy";
}

bool runs_as_declared(const Replay& request, const ReplayInput& input) {
    return input.transaction.simulated && !request.resimulate;
}

/// Only a network's simulation sets a fee, and only then are the declarations checked.
bool is_judged(const Replay& request, const ReplayInput& input) {
    return runs_as_declared(request, input) && input.transaction.resources.resource_fee > 0;
}

/// Whether the user asked for another run than the one that the network made.
bool is_altered(const Replay& request, const ReplayInput& input) {
    return input.has_other_code || request.resimulate || request.options.max_instructions ||
           request.options.max_memory || !input.signing.withheld.empty();
}

Case declared_case(const ReplayInput& input) {
    const Transaction& transaction = input.transaction;
    const LedgerState& state = input.state;
    Case run{rewrite_transaction(input.envelope, transaction.auth, transaction.resources),
             {state.ledger.info},
             state.config,
             state.prng_seed,
             state.max_memory};
    for (const Bytes& key : transaction.resources.footprint()) {
        if (auto entry = state.find(key)) run.ledger.entries.emplace(key, std::move(*entry));
    }
    return run;
}

SimulatedCase simulated_case(const Replay& request, ReplayInput& input) {
    const Transaction& transaction = input.transaction;
    // A transaction that a network has simulated may need more than our default.
    const uint64_t ceiling =
        transaction.simulated && !request.options.max_instructions
            ? std::min<uint64_t>(input.state.config.tx_max_instructions, UINT32_MAX)
            : instruction_ceiling(request.options);
    Invocation invocation{.source_account = transaction.source_account,
                          .host_function = transaction.host_function,
                          .limits = {ceiling, input.state.memory_ceiling()},
                          .may_replace_auth = input.has_other_code,
                          .signing = input.signing};
    if (!transaction.auth.empty() && input.signing.commands.empty() &&
        std::ranges::none_of(transaction.auth, awaits_signature)) {
        invocation.auth = transaction.auth;
    }
    SimulatedCase simulated = make_case(invocation, input.state, {});
    if (simulated.replaced_auth) {
        input.notes.emplace_back(
            "the transaction's own authorisations do not fit the local build, so new ones were "
            "found");
    }
    return simulated;
}

/// A later run starts from the case, and looks in the input for entries beyond its footprint.
PreparedCase::Origin replay_origin(const Case& run, std::shared_ptr<const ReplayInput> input) {
    const Transaction transaction = read_transaction(run.transaction);
    const Signing signing = input->signing;
    const auto beyond_footprint = [input = std::move(input)](const Bytes& key,
                                                             const chain::Session& session) {
        return input->state.find(key, session);
    };
    return {.invocation = {.source_account = transaction.source_account,
                           .host_function = transaction.host_function,
                           .limits = {transaction.resources.instructions, run.memory_ceiling()},
                           .auth = transaction.auth,
                           // They may cover only as much of the call as ran.
                           .may_replace_auth = true,
                           .signing = signing},
            .state = {run.ledger, run.config, run.prng_seed, run.max_memory, beyond_footprint}};
}

class PreparedReplay final : public PreparedCase {
public:
    PreparedReplay(const SimulatedCase& simulated, const Replay& request,
                   const std::shared_ptr<const ReplayInput>& input)
        : PreparedCase(simulated, replay_origin(simulated.made, input), input->names,
                       request.options.trace),
          m_request(request),
          m_input(input) {}

private:
    void annotate(Profiled& profiled, bool ran_as_prepared) const override {
        auto& [record, outcome] = profiled;
        record::Facts& facts = record.facts;
        facts.notes.insert(facts.notes.begin(), m_input->notes.begin(), m_input->notes.end());
        if (!ran_as_prepared) return;

        const Transaction& transaction = m_input->transaction;
        facts.default_ceiling = !transaction.simulated && !m_request.options.max_instructions;
        Verdict verdict = outcome.verdict;
        if (outcome.rejection && is_judged(m_request, *m_input)) {
            record.failure = outcome.rejection;
            facts.result.reset();
        } else if (outcome.result) {
            verdict = Verdict::success;
        }
        if (m_input->receipt)
            compare_with_network(record, *m_input->receipt, receipt_of(outcome, verdict));
        add_advice(record, outcome);
    }

    void compare_with_network(record::Record& record, const Receipt& network,
                              const Receipt& ours) const {
        const auto difference = divergence(network, ours);
        record.facts.network = {.hash = to_hex(transaction_hash(
                                    m_input->envelope, m_input->state.ledger.info.network_id)),
                                .ledger = network.ledger,
                                .outcome = describe_receipt(network),
                                .reproduced = !difference,
                                .metrics = network.metrics,
                                .failure = network.failure};
        if (difference && is_altered(m_request, *m_input)) {
            record.facts.notes.push_back("with your changes it ends otherwise: " + *difference);
        } else if (difference) {
            record.facts.warnings.push_back(
                fmt::format("not reproduced: {}. The profile describes this run, not the network's",
                            *difference));
        } else if (!network.succeeded() && !network.has_diagnostics) {
            record.facts.notes.emplace_back(
                "the server keeps no diagnostic events, so only the kind of failure could be "
                "compared, not its cause");
        } else if (network.metrics && network.metrics != record.totals &&
                   !is_altered(m_request, *m_input)) {
            record.facts.warnings.emplace_back(
                "the outcome is the network's but the cost is not, so the state, the settings or "
                "the protocol differ, and the call may have taken another path");
        }
    }

    void add_advice(record::Record& record, const Outcome& outcome) const {
        const bool is_new = !m_input->receipt;
        if (drew_random_numbers(record) && !m_input->knows_seed) {
            record.facts.warnings.push_back(
                fmt::format("the contract drew random numbers, which {} others on the network; {} "
                            "tries another seed",
                            is_new ? "will be" : "were", Setting::prng_seed));
        } else if (drew_random_numbers(record) && !is_new) {
            record.facts.warnings.emplace_back(
                "the contract drew random numbers; they are the network's only if the seed is");
        }
        if (!runs_as_declared(m_request, *m_input) || !record.failure) {
            return;
        }
        if (is_new && std::ranges::any_of(m_input->transaction.auth, awaits_signature)) {
            record.facts.notes.emplace_back(
                fmt::format("an authorisation is not signed yet; {} stands in for its signature",
                            Setting::resimulate));
        } else if (m_input->has_other_code &&
                   (outcome.verdict != Verdict::trapped || outcome.error == budget_error ||
                    outcome.error == footprint_error)) {
            record.facts.notes.emplace_back(fmt::format(
                "the resources were declared for the deployed code; {} finds them afresh",
                Setting::resimulate));
        }
    }

    Replay m_request;
    std::shared_ptr<const ReplayInput> m_input;
};

}  // namespace

chain::ProfiledCall replay(const Replay& request, const chain::Session& session) {
    ReplayInput input = load_replay_input(request, session);
    if (!input.signing.commands.empty() && runs_as_declared(request, input))
        throw InputError(
            "a simulated transaction runs with its own signatures; add {} for {} to sign",
            Setting::resimulate, Setting::signer);
    SimulatedCase simulated = runs_as_declared(request, input) ? SimulatedCase{declared_case(input)}
                                                               : simulated_case(request, input);
    simulated.pays_as_declared = is_judged(request, input) && !is_altered(request, input);
    if (!request.options.soroban.save_case.empty() && !simulated.is_interrupted) {
        save_case(simulated.made, request.options.soroban.save_case);
    }
    std::string name = replayed_call_name(input.transaction);
    input.state.session = {};
    auto call = std::make_shared<const PreparedReplay>(
        simulated, request, std::make_shared<const ReplayInput>(std::move(input)));
    return {std::move(name), call->run({}, session), call};
}

}  // namespace costprof::soroban
