#include "soroban/host/authorisations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/spec/show.hpp"
#include "soroban/xdr/authorisation.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

using record::SignerKind;

/// A request, with the call that it is for.
struct WantedAuth {
    const AuthLog::Request* request = nullptr;
    AuthorisedCall call;
    bool knows_arguments = false;
};

struct GivenAuth {
    std::string signer;
    SignerKind kind = SignerKind::source;
    std::vector<AuthorisedCall> calls;
    /// For a grant: where it was made.
    record::NodeId node = record::root_node;
    /// For each call, the request that it answered.
    std::vector<const AuthLog::Request*> answers;
};

/// An `InvokerContractAuthEntry` is `Contract({context, sub_invocations})`, or a contract's
/// creation.
// NOLINTNEXTLINE(misc-no-recursion): XDR bounds the depth
void add_granted_calls(std::vector<AuthorisedCall>& calls, const Value& entry, uint32_t depth) {
    const auto part = [](const Value& whole, std::string_view name) {
        return whole.field(name) != nullptr ? *whole.field(name) : Value{};
    };
    const Value invocation = entry.items.empty() ? Value{} : entry.items.back();
    const Value context = part(invocation, "context");
    calls.push_back({depth, part(context, "contract").text, part(context, "fn_name").text,
                     part(context, "args").items});
    const Value inner = part(invocation, "sub_invocations");
    for (const Value& item : inner.items) add_granted_calls(calls, item, depth + 1);
}

class AuthMatcher {
public:
    AuthMatcher(const Transaction& transaction, const AuthLog& log, const Names& names,
                record::Record& record)
        : m_names(names), m_record(record) {
        // The host tries grants first.
        for (const AuthLog::Grant& grant : log.grants()) {
            for (const Value& entry : grant.entries) {
                m_given.push_back(
                    {address_of(grant.contract), SignerKind::invoker, {}, grant.node});
                add_granted_calls(m_given.back().calls, entry, 0);
            }
        }
        for (const Bytes& entry : transaction.auth) {
            const std::string signer = authorisation_signer(entry);
            const SignerKind kind =
                is_contract_address(signer) ? SignerKind::custom_account : SignerKind::account;
            m_given.push_back({signer.empty() ? account_of_id(transaction.source_account) : signer,
                               signer.empty() ? SignerKind::source : kind,
                               authorised_calls(entry)});
        }
        for (GivenAuth& given : m_given) given.answers.resize(given.calls.size());
    }

    void match(const AuthLog::Request& request, const Diagnostics& diagnostics) {
        const std::vector<AuthLog::Caller>& stack = request.stack;
        // A contract authorises the calls that it makes itself.
        if (stack.size() > 1 && is_signer(stack[stack.size() - 2], request)) return;
        const AuthLog::Caller& callee = stack.back();
        auto arguments = request.arguments;
        if (!arguments && callee.mark)
            arguments = diagnostics.argument_values(*callee.mark, callee.argument_count);
        WantedAuth wanted{&request,
                          {0, address_of(callee.contract), callee.function,
                           arguments.value_or(std::vector<Value>())},
                          arguments.has_value()};
        // A tree that is under way comes before a new one.
        const GivenAuth* answer = claim(wanted, false);
        if (answer == nullptr) answer = claim(wanted, true);
        const bool would_reenter = answer != nullptr &&
                                   answer->kind == SignerKind::custom_account &&
                                   caller_that_signs(request) != stack.end();
        if (request.failed && (answer == nullptr || would_reenter))
            m_unanswered.push_back(std::move(wanted));
    }

    void add_trees() {
        for (const GivenAuth& given : m_given) {
            const bool is_grant = given.kind == SignerKind::invoker;
            const AuthLog::Request* first = given.answers.front();
            auto& tree = m_record.authorisations.emplace_back();
            tree = {show_address(given.signer, m_names), given.kind,
                    first != nullptr && !is_grant ? first->cpu : 0};
            for (size_t index = 0; index < given.calls.size(); ++index) {
                const AuthLog::Request* answered = given.answers[index];
                record::AuthorisedCall shown = described(given.calls[index]);
                shown.used = answered != nullptr;
                tree.calls.push_back({std::move(shown), answered != nullptr && !is_grant
                                                            ? answered->node
                                                            : given.node});
            }
        }
    }

    /// One that a wallet's own check asks for can never be tied to the root.
    void refuse_non_root() {
        for (const GivenAuth& given : m_given) {
            const AuthLog::Request* first = given.answers.front();
            if (given.kind == SignerKind::invoker || first == nullptr || first->stack.size() == 1 ||
                std::ranges::count(first->stack, "__check_auth", &AuthLog::Caller::function) != 0) {
                continue;
            }
            m_record.refusals.push_back(
                {{"non_root_auth",
                  fmt::format("{0}'s authorisation of {1} is not tied to the root call, so "
                              "simulation fails by default; "
                              "call `require_auth` for {0} in {2}",
                              show_address(given.signer, m_names), title(first->stack.back()),
                              title(first->stack.front()))},
                 first->node});
            return;
        }
    }

    void explain(record::Failure& failure) const {
        const bool is_for_want = failure.message.starts_with("Unauthorized function call") ||
                                 failure.message.starts_with("Contract re-entry");
        const auto wanted =
            std::find_if(m_unanswered.rbegin(), m_unanswered.rend(), [&](const WantedAuth& asked) {
                return std::ranges::count(failure.stack, asked.request->node,
                                          &record::StackFrame::node) != 0;
            });
        if (wanted == m_unanswered.rend() || !is_for_want) return;
        const AuthLog::Request& request = *wanted->request;
        const std::string signer = show_address(request.signer, m_names);
        const auto caller = caller_that_signs(request);
        const bool is_caller = caller != request.stack.end();
        std::vector<std::string> lines{"wanted: " + text_of(wanted->call, wanted->knows_arguments)};
        const bool has_any = add_given(lines, *wanted, is_caller);
        lines.push_back(std::move(failure.message));
        failure.details.insert(failure.details.begin(), lines.begin(), lines.end());
        if (has_any) {
            failure.message = fmt::format("{} authorised another call than this one{}", signer,
                                          is_caller ? ", in `authorize_as_current_contract`" : "");
        } else if (is_caller) {
            failure.message = fmt::format(
                "{} must allow this call with `authorize_as_current_contract`, just before it "
                "calls {}",
                signer, title(*std::next(caller)));
        } else {
            failure.message = signer + " has not authorised this call";
        }
    }

private:
    [[nodiscard]] std::string address_of(record::ContractId contract) const {
        return contract == record::no_contract ? "" : m_record.contracts[contract].address;
    }

    [[nodiscard]] bool is_signer(const AuthLog::Caller& caller,
                                 const AuthLog::Request& request) const {
        return !request.signer.empty() && address_of(caller.contract) == request.signer;
    }

    /// Among the callers of the call that asks; else the stack's end.
    [[nodiscard]] std::vector<AuthLog::Caller>::const_iterator caller_that_signs(
        const AuthLog::Request& request) const {
        const auto callee = std::prev(request.stack.end());
        const auto found =
            std::find_if(request.stack.begin(), callee,
                         [&](const AuthLog::Caller& caller) { return is_signer(caller, request); });
        return found == callee ? request.stack.end() : found;
    }

    /// Whether the parent of that call has been answered by a call that is still in progress.
    static bool is_reachable(const GivenAuth& given, size_t index,
                             const AuthLog::Request& request) {
        size_t parent = index;
        while (given.calls[parent].depth >= given.calls[index].depth) --parent;
        const AuthLog::Request* outer = given.answers[parent];
        return outer != nullptr && std::ranges::count(request.stack, outer->stack.back().began,
                                                      &AuthLog::Caller::began) != 0;
    }

    const GivenAuth* claim(const WantedAuth& wanted, bool as_root) {
        const AuthLog::Request& request = *wanted.request;
        for (GivenAuth& given : m_given) {
            if (!request.signer.empty() && given.signer != request.signer) continue;
            for (size_t index = as_root ? 0 : 1; index < (as_root ? 1 : given.calls.size());
                 ++index) {
                const AuthorisedCall& call = given.calls[index];
                if (given.answers[index] == nullptr && call.contract == wanted.call.contract &&
                    call.function == wanted.call.function &&
                    (!wanted.knows_arguments || call.arguments == wanted.call.arguments) &&
                    (as_root || is_reachable(given, index, request))) {
                    given.answers[index] = &request;
                    return &given;
                }
            }
        }
        return nullptr;
    }

    /// Adds the signer's unused calls, those of the wanted function first. Returns whether it has
    /// any.
    bool add_given(std::vector<std::string>& lines, const WantedAuth& wanted,
                   bool only_grants) const {
        std::vector<const AuthorisedCall*> unused;
        for (const GivenAuth& given : m_given) {
            if (given.signer != wanted.request->signer ||
                (only_grants && given.kind != SignerKind::invoker))
                continue;
            for (size_t index = 0; index < given.calls.size(); ++index) {
                if (given.answers[index] == nullptr) unused.push_back(&given.calls[index]);
            }
        }
        const auto is_same_function = [&](const AuthorisedCall* call) {
            return call->contract == wanted.call.contract && call->function == wanted.call.function;
        };
        std::ranges::stable_sort(unused, std::greater(), is_same_function);
        constexpr size_t most_listed = 3;
        unused.resize(std::min(unused.size(), most_listed));
        for (const AuthorisedCall* call : unused)
            lines.push_back("given:  " + text_of(*call, true) +
                            (is_same_function(call) ? difference(*call, wanted) : ""));
        if (unused.empty()) lines.emplace_back("given:  nothing");
        return !unused.empty();
    }

    static std::string difference(const AuthorisedCall& given, const WantedAuth& wanted) {
        if (!wanted.knows_arguments) return "";
        const auto [ours, theirs] = std::ranges::mismatch(given.arguments, wanted.call.arguments);
        const bool is_shorter = ours == given.arguments.end();
        const bool is_longer = theirs == wanted.call.arguments.end();
        if (is_shorter && is_longer) return ", but under another call";
        if (is_shorter || is_longer) return ", with another number of arguments";
        const std::string types =
            ours->type() == theirs->type()
                ? ""
                : fmt::format(": it is {}, not {}", with_article(ours->type()),
                              with_article(theirs->type()));
        return fmt::format(", whose argument {} differs{}", ours - given.arguments.begin() + 1,
                           types);
    }

    [[nodiscard]] record::AuthorisedCall described(const AuthorisedCall& call) const {
        if (call.contract.empty()) return {call.depth, "", "create contract"};
        std::vector<std::string> arguments;
        arguments.reserve(call.arguments.size());
        for (const Value& argument : call.arguments)
            arguments.push_back(show_value(argument, m_names));
        return {call.depth, show_address(call.contract, m_names), printable(call.function),
                join(arguments)};
    }

    [[nodiscard]] std::string text_of(const AuthorisedCall& call, bool knows_arguments) const {
        const record::AuthorisedCall shown = described(call);
        if (shown.contract.empty()) return shown.function;
        return fmt::format("{}.{}({})", shown.contract, shown.function,
                           knows_arguments ? shown.arguments : "…");
    }

    [[nodiscard]] std::string title(const AuthLog::Caller& caller) const {
        if (caller.contract == record::no_contract) return "a contract's creation";
        return m_record.contracts[caller.contract].name + "." + printable(caller.function);
    }

    const Names& m_names;
    record::Record& m_record;
    std::vector<GivenAuth> m_given;
    /// The requests that failed with no authorisation to answer them.
    std::vector<WantedAuth> m_unanswered;
};

}  // namespace

void describe_authorisations(const Transaction& transaction, const AuthLog& log,
                             const Diagnostics& diagnostics, const Names& names,
                             record::Record& record) {
    AuthMatcher matcher(transaction, log, names, record);
    for (const AuthLog::Request& request : log.requests()) matcher.match(request, diagnostics);
    matcher.add_trees();
    for (record::Failure& caught : record.caught) matcher.explain(caught);
    if (record.failure) {
        matcher.explain(*record.failure);
    } else if (transaction.operation == OperationKind::call &&
               transaction.resources.resource_fee == 0) {
        // With a fee, it has got past a network's simulation already.
        matcher.refuse_non_root();
    }
}

}  // namespace costprof::soroban::host
