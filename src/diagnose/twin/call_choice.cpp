#include "diagnose/twin/call_choice.hpp"

#include <algorithm>
#include <iterator>

namespace costprof::diagnose {

namespace {

using Calls = std::vector<const SourceCall*>;

template <typename Test>
Calls those_that(const Calls& calls, Test test) {
    Calls kept;
    std::ranges::copy_if(calls, std::back_inserter(kept),
                         [&](const SourceCall* call) { return test(*call); });
    return kept;
}

class CallChooser {
public:
    CallChooser(const SourcePlace& caller, const ShippedFrame& frame)
        : m_caller(caller), m_frame(frame), m_key(key_of(frame.function)) {}

    [[nodiscard]] CallChoice choose() const {
        // Host calls are exact, so a call that made none of them cannot be the one.
        const bool is_bound = m_frame.is_called && !m_frame.host_calls.empty();
        const auto possible = [&](const Calls& calls) {
            return is_bound
                       ? those_that(calls,
                                    [&](const SourceCall& it) { return host_calls_of(it) > 0; })
                       : calls;
        };
        const Calls children = possible(m_caller.call->children);
        const Calls on_line = those_that(children, [&](const SourceCall& call) {
            return m_caller.call->is_root() || call.called_at.line == m_caller.line;
        });
        const Calls at_column = those_that(on_line, [&](const SourceCall& call) {
            return call.called_at.column == m_caller.column;
        });

        if (const Calls same = with_same_function(at_column); !same.empty()) return best_of(same);
        if (m_frame.is_called && !m_frame.follows_stub && m_caller.column != 0 &&
            at_column.size() == 1) {
            return best_of(at_column);
        }
        if (const Calls same = with_same_function(on_line); !same.empty()) return best_of(same);
        // Optimised code loses some of its callers' frames and lines.
        for (Calls level = children; !level.empty(); level = possible(children_of(level))) {
            if (const Calls same = with_same_function(level); !same.empty()) return best_of(same);
        }
        // The tree folds a recursion into its first call.
        for (const SourceCall* call = m_caller.call; !call->is_root();
             call = call->called_at.call) {
            if (key_of(*call->function) == m_key) return {call, true};
        }
        if (m_frame.follows_stub && !m_caller.call->is_root()) return {m_caller.call, true};
        if (!on_line.empty()) return best_of(on_line);
        return is_bound && !children.empty() ? best_of(children) : CallChoice{};
    }

private:
    [[nodiscard]] uint64_t host_calls_of(const SourceCall& call) const {
        uint64_t count = 0;
        for (const auto& [place, times] : m_frame.host_calls) {
            if (place.within(call) != nullptr) count += times;
        }
        return count;
    }

    [[nodiscard]] Calls with_same_function(const Calls& calls) const {
        return those_that(calls,
                          [&](const SourceCall& call) { return key_of(*call.function) == m_key; });
    }

    static Calls children_of(const Calls& calls) {
        Calls children;
        for (const SourceCall* call : calls)
            std::ranges::copy(call->children, std::back_inserter(children));
        return children;
    }

    /// Certain if it is the only one, or the only one that made any of the host calls.
    [[nodiscard]] CallChoice best_of(const Calls& calls) const {
        const Calls making =
            those_that(calls, [&](const SourceCall& it) { return host_calls_of(it) > 0; });
        const Calls& likely = making.empty() ? calls : making;
        const SourceCall* best = std::ranges::max(likely, {}, [&](const SourceCall* call) {
            return std::pair(host_calls_of(*call), call->calls);
        });
        const bool has_all =
            !m_frame.is_called || std::ranges::all_of(m_frame.host_calls, [&](const auto& made) {
                return made.first.within(*best) != nullptr;
            });
        return {best, likely.size() == 1 && has_all};
    }

    const SourcePlace& m_caller;
    const ShippedFrame& m_frame;
    FunctionKey m_key;
};

}  // namespace

const SourcePlace& most_frequent(const HostCalls& calls) {
    const auto rank = [](const HostCalls::value_type& made) {
        return std::tuple(made.second, made.first.call->node, made.first.line, made.first.column);
    };
    return std::ranges::max_element(calls, {}, rank)->first;
}

CallChoice choose_call(const SourcePlace& caller, const ShippedFrame& frame) {
    return CallChooser(caller, frame).choose();
}

}  // namespace costprof::diagnose
