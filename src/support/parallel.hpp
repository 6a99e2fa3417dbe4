#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "support/thread.hpp"

namespace costprof {

/// Runs `work` on every core for each item that `next` gives, until that gives nothing. `take` gets
/// the results in the items' order. Only `work` is called on several threads at once. The first
/// exception ends it all, and is thrown here.
template <typename Next, typename Work, typename Take>
void map_in_order(Next next, const Work& work, Take take) {
    // Bounds the results that wait for one slow item.
    constexpr size_t most_waiting = 256;
    std::mutex mutex;
    std::condition_variable has_room;
    std::map<size_t, decltype(work(*next()))> waiting;
    size_t started = 0;
    size_t taken = 0;
    std::exception_ptr failure;

    const auto run_one = [&] {
        std::unique_lock lock(mutex);
        has_room.wait(lock, [&] { return failure || started - taken < most_waiting; });
        auto item = failure ? std::nullopt : next();
        if (!item) return false;
        const size_t index = started++;
        lock.unlock();
        auto result = work(std::move(*item));
        lock.lock();
        waiting.emplace(index, std::move(result));
        for (; !failure && waiting.contains(taken); ++taken) {
            take(std::move(waiting.extract(taken).mapped()));
        }
        has_room.notify_all();
        return true;
    };
    const auto run_all = [&] {
        try {
            while (run_one()) {
            }
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (!failure) failure = std::current_exception();
            has_room.notify_all();
        }
    };
    std::list<Thread> others;
    while (others.size() + 1 < std::thread::hardware_concurrency()) others.emplace_back(run_all);
    run_all();
    others.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace costprof
