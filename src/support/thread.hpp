#pragma once

#include <pthread.h>

#include <functional>

namespace costprof {

/// A thread with as much stack as the main one. A `std::thread` on macOS has 512 KiB, and each
/// contract that calls another nests a host on the stack. The destructor waits for it.
class Thread {
public:
    explicit Thread(std::function<void()> work);
    ~Thread();
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;

private:
    std::function<void()> m_work;
    pthread_t m_thread{};
};

}  // namespace costprof
