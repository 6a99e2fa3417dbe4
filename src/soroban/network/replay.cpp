// `replay`: runs a transaction under its own declarations, or finds them first.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/network/comparison.hpp"
#include "soroban/network/scene.hpp"
#include "soroban/soroban.hpp"
#include "soroban/world/invocation.hpp"

namespace costprof::soroban {
namespace {

/// Simulation leaves a `void` where each address is to sign.
bool awaits_signature(const Bytes& authorisation) {
    const Json credentials = decode_xdr("SorobanAuthorizationEntry", authorisation)["credentials"];
    return credentials.is_object() && credentials.front().value("signature", Json()) == "void";
}

bool drew_random_numbers(const record::Record& record) {
    return std::ranges::any_of(record.nodes(), [](const record::Node& node) {
        return node.kind == record::NodeKind::host && node.name.starts_with("prng_") &&
               node.name != "prng_reseed";
    });
}

std::string replayed_call_name(const Transaction& transaction) {
    if (!transaction.function.empty()) {
        return transaction.function;
    }
    const bool uploads =
        decode_xdr("HostFunction", transaction.host_function).contains("upload_contract_wasm");
    return uploads ? "upload" : "deploy";
}

class Replayer {
public:
    Replayer(const Replay& request, const record::Sink& sink)
        : m_request(request), m_sink(sink), m_scene(load_scene(request, sink)) {}

    void run() {
        const bool as_declared = m_scene.transaction.simulated && !m_request.resimulate;
        const Outcome outcome = as_declared ? run_as_declared() : run_afresh();
        // Only a network's simulation sets a fee, and only such a transaction is held to the rest.
        const bool is_judged = as_declared && m_scene.transaction.resources.resource_fee > 0;
        Verdict verdict = outcome.verdict;
        if (outcome.rejection && is_judged) {
            m_call.record.failure = outcome.rejection;
            facts().result.reset();
        } else if (outcome.result) {
            verdict = Verdict::success;
        }
        if (m_scene.receipt) {
            compare_with_network(*m_scene.receipt, receipt_of(outcome, verdict));
        }
        add_advice(outcome, as_declared);
        if (outcome.error == budget_error) {
            m_call.find_cost = [this] { return find_cost(m_case, beyond_footprint()); };
        }
        m_sink.profiled(m_call);
    }

private:
    record::Facts& facts() { return m_call.record.facts; }

    EntrySource beyond_footprint() {
        return [this](const Bytes& key) { return m_scene.chain.find(key); };
    }

    Outcome profile(const Case& run, const std::vector<std::string>& notes) {
        const scenario::Options& options = m_request.options;
        if (!options.soroban.save_case.empty()) {
            save_case(run, options.soroban.save_case);
        }
        m_case = run;
        m_call = {.name = replayed_call_name(m_scene.transaction)};
        Outcome outcome = profile_case(run, m_scene.names, options.trace, m_sink, m_call.record);
        facts().notes.insert(facts().notes.end(), m_scene.notes.begin(), m_scene.notes.end());
        facts().notes.insert(facts().notes.end(), notes.begin(), notes.end());
        return outcome;
    }

    Outcome run_as_declared() {
        const Transaction& transaction = m_scene.transaction;
        const Chain& chain = m_scene.chain;
        Case run{rewrite_transaction(m_scene.envelope, transaction.auth, transaction.resources),
                 {chain.ledger.info},
                 chain.config,
                 chain.prng_seed};
        for (const Bytes& key : transaction.resources.footprint()) {
            if (auto entry = chain.find(key)) {
                run.ledger.entries.emplace(key, std::move(*entry));
            }
        }
        return profile(run, {});
    }

    Outcome run_afresh() {
        const Transaction& transaction = m_scene.transaction;
        const NetworkConfig& config = m_scene.chain.config;
        const bool has_own_ceiling = m_request.options.max_instructions.has_value();
        // What has been simulated may need more than our default.
        const uint64_t ceiling = transaction.simulated && !has_own_ceiling
                                     ? std::min<uint64_t>(config.tx_max_instructions, UINT32_MAX)
                                     : instruction_ceiling(m_request.options);
        Invocation invocation{transaction.source_account,
                              transaction.host_function,
                              {ceiling, static_cast<uint64_t>(config.tx_memory_limit)}};
        if (!transaction.auth.empty() && std::ranges::none_of(transaction.auth, awaits_signature)) {
            invocation.auth = transaction.auth;
        }
        const auto runner = [this](const Case& run, const std::vector<std::string>& notes) {
            return profile(run, notes);
        };
        Outcome outcome = run_invocation(invocation, m_scene.chain, {}, runner);
        if (invocation.auth && m_scene.has_other_code && outcome.error.starts_with("Error(Auth")) {
            m_scene.notes.emplace_back(
                "the transaction's own authorisations do not fit the local build, so new ones "
                "were found");
            invocation.auth.reset();
            outcome = run_invocation(invocation, m_scene.chain, {}, runner);
        }
        facts().default_ceiling = !transaction.simulated && !has_own_ceiling;
        return outcome;
    }

    /// Whether the user asked for another run than the one that the network made.
    [[nodiscard]] bool is_altered() const {
        const scenario::Options& options = m_request.options;
        return m_scene.has_other_code || m_request.resimulate || options.max_instructions ||
               options.max_memory;
    }

    void compare_with_network(const Receipt& network, const Receipt& ours) {
        const auto difference = divergence(network, ours);
        facts().network = {.hash = to_hex(transaction_hash(m_scene.envelope,
                                                           m_scene.chain.ledger.info.network_id)),
                           .ledger = network.ledger,
                           .outcome = describe_receipt(network),
                           .reproduced = !difference,
                           .metrics = network.metrics};
        if (difference && is_altered()) {
            facts().notes.push_back("with your changes it ends otherwise: " + *difference);
        } else if (difference) {
            facts().warnings.push_back(
                fmt::format("not reproduced: {}. The profile describes this run, not the network's",
                            *difference));
        } else if (network.code != "success" && !network.has_diagnostics) {
            facts().notes.emplace_back(
                "the server keeps no diagnostic events, so only the kind of failure could be "
                "compared, not its cause");
        } else if (network.metrics && network.metrics != m_call.record.totals && !is_altered()) {
            facts().warnings.emplace_back(
                "the outcome is the network's but the cost is not, so the state, the settings or "
                "the protocol differ, and the call may have taken another path");
        }
    }

    void add_advice(const Outcome& outcome, bool as_declared) {
        const bool is_new = !m_scene.receipt;
        if (drew_random_numbers(m_call.record) && !m_scene.knows_seed) {
            facts().warnings.push_back(fmt::format(
                "the contract drew random numbers, which {} others on the network; --prng-seed "
                "tries another seed",
                is_new ? "will be" : "were"));
        } else if (drew_random_numbers(m_call.record) && !is_new) {
            facts().warnings.emplace_back(
                "the contract drew random numbers; they are the network's only if the seed is");
        }
        if (!as_declared || !m_call.record.failure) {
            return;
        }
        if (is_new && std::ranges::any_of(m_scene.transaction.auth, awaits_signature)) {
            facts().notes.emplace_back(
                "an authorisation is not signed yet; --resimulate stands in for its signature");
        } else if (m_scene.has_other_code &&
                   (outcome.verdict != Verdict::trapped || outcome.error == budget_error ||
                    outcome.error == "Error(Storage, ExceededLimit)")) {
            facts().notes.emplace_back(
                "the resources were declared for the deployed code; --resimulate finds them "
                "afresh");
        }
    }

    const Replay& m_request;
    const record::Sink& m_sink;
    ReplayScene m_scene;
    Case m_case;
    record::ProfiledCall m_call;
};

}  // namespace

void replay(const Replay& request, const record::Sink& sink) {
    Replayer(request, sink).run();
}

}  // namespace costprof::soroban
