#include "debug/message_log.hpp"

#include "diagnose/words.hpp"

namespace costprof::debug {

ByteView heap_bytes(const engine::Instance& instance, engine::Cell address, engine::Cell size) {
    const ByteView heap = instance.memory() != nullptr ? instance.memory()->bytes() : ByteView{};
    const bool fits = address <= heap.size() && size <= heap.size() - address;
    return fits ? heap.subspan(address, size) : ByteView{};
}

size_t sent_hash(const chain::HostCall& call, const engine::Instance& instance) {
    if (!diagnose::is_one_of(call.function,
                             {"msg_reply_data_append", "msg_reject", "call_data_append", "trap"})) {
        return 0;
    }
    const engine::UncountedReads reads;
    return std::hash<std::string_view>()(
        as_text(heap_bytes(instance, call.arguments[0], call.arguments[1])));
}

void MessageLog::before_message(const chain::Message& message) {
    m_instance = &message.instance;
    messages.push_back({message.record.contracts[message.contract].name,
                        std::string(message.method), m_meter.emplace(message).spent()});
}

void MessageLog::after_message(const record::Failure* failure) {
    messages.back().end = m_meter->spent();
    if (failure != nullptr) messages.back().failure = *failure;
}

void MessageLog::before_host_call(const chain::HostCall& call) {
    ++m_calls;
    if (is_full()) return;
    messages.back().calls.push_back(
        {call.function, sent_hash(call, *m_instance), m_meter->spent()});
}

void MessageLog::after_host_call(const chain::HostCall& /*call*/, const chain::HostResult& result) {
    if (is_full()) return;
    messages.back().calls.back().after = m_meter->spent();
    messages.back().calls.back().failed = result.failed;
}

}  // namespace costprof::debug
