#pragma once

#include <deque>
#include <optional>

#include "icp/management/management.hpp"
#include "icp/system/execution.hpp"

namespace costprof::icp {

/// Delivers one ingress call or task, and all the messages that it causes. Updates run in the order
/// in which they were sent; a composite query's calls run depth first. Use each router once.
class Router {
public:
    /// Our own limit, to stop canisters that call each other for ever.
    static constexpr uint64_t max_messages = 100'000;

    Router(Subnet& subnet, Meter& meter) : m_subnet(subnet), m_meter(meter) {}

    /// A query method runs as a non-replicated query, as it does with dfx. No user can attach
    /// cycles, so a request that has some counts as sent by a canister.
    Response call(Request request, const Principal& caller);
    /// `entry` is the export to run. The response is an empty reply unless it failed.
    Response task(Canister& canister, Context context, const std::string& entry);

private:
    /// A call context: a request and the callee's state for it, across its messages.
    struct Call {
        /// Null for the ingress call or task.
        Call* parent = nullptr;
        Principal caller;
        Request request;
        /// Null until it runs, and if no loaded canister answers it.
        Canister* canister = nullptr;
        /// `Canister::uninstalls` when it began.
        uint64_t uninstalls = 0;
        uint64_t depth = 0;
        /// Counts from 1.
        uint32_t number = 1;
        bool is_task = false;
        bool answered = false;
        /// A composite query's changes last until it answers.
        bool holds_checkpoint = false;
        uint64_t open_calls = 0;
        uint64_t instructions = 0;
        /// The first fault. It becomes the call's failure, unless a later callback replies.
        std::optional<record::Failure> failure;
        /// For a task: what a replica says of that.
        Bytes failure_text;
    };

    struct PendingStop {
        Call* call = nullptr;
        ManagementResult result;
    };

    /// A call's request, or else its response.
    struct Delivery {
        Call* call = nullptr;
        std::optional<Response> response;
    };

    Response drain();
    void post(Delivery delivery);
    void deliver_request(Call& call);
    bool answer_externally(Call& call);
    void settle_stops();
    void check_query_graph();
    void abort(const Fault& fault);
    void deliver_response(Call& call, Response response);
    void clean_up(Call& waiting, Message message, Closure cleanup, Fault& fault);
    [[nodiscard]] Message message_for(const Call& call, Context context) const;
    Effects run(Call& call, const Message& message);
    void apply_effects(Call& call, Effects effects);
    void send(Call& from, std::vector<Request> requests);
    void fail(Call& call, const Fault& fault);
    void respond(Call& call, Response response);

    Subnet& m_subnet;
    Meter& m_meter;
    bool m_is_query = false;
    bool m_is_from_user = false;
    uint64_t m_messages = 0;
    /// The calls of a composite query that have run, and where the last was made.
    uint64_t m_query_calls = 0;
    record::StackFrame m_last_site;
    std::vector<PendingStop> m_stops;
    std::deque<Call> m_calls;
    std::deque<Delivery> m_queue;
    std::optional<Response> m_response;
    bool m_aborted = false;
};

}  // namespace costprof::icp
