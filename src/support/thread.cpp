#include "support/thread.hpp"

#include <cstddef>
#include <system_error>
#include <utility>

namespace costprof {

Thread::Thread(std::function<void()> work) : m_work(std::move(work)) {
    constexpr size_t stack_bytes = size_t{8} << 20;
    const auto run = [](void* self) noexcept -> void* {
        static_cast<Thread*>(self)->m_work();
        return nullptr;
    };
    pthread_attr_t attributes{};
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    const int error = pthread_create(&m_thread, &attributes, run, this);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category(), "new thread");
}

Thread::~Thread() {
    pthread_join(m_thread, nullptr);
}

}  // namespace costprof
