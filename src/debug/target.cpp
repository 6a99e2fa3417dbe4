#include "debug/target.hpp"

namespace costprof::debug {
namespace {

/// For a run that nobody steps through.
class Unwatched final : public Tracer::Listener {
public:
    explicit Unwatched(const StopToken& stop) : m_stop(stop) {}

    void reached(const Moment& /*moment*/) override { switched(); }
    void switched() override {
        if (m_stop.stop_requested()) throw Abandoned();
    }

private:
    const StopToken& m_stop;
};

}  // namespace

void Target::rehearse(const StopToken& stop) {
    Unwatched unwatched(stop);
    Tracer tracer(unwatched, missed_cuts);
    run(tracer);
}

chain::ShownValue group_of(std::string name, std::vector<chain::ShownValue> parts,
                           std::string text) {
    auto kept = std::make_shared<const std::vector<chain::ShownValue>>(std::move(parts));
    return {.name = std::move(name),
            .text = std::move(text),
            .parts = kept->size(),
            .part = [kept](size_t index) { return kept->at(index); }};
}

}  // namespace costprof::debug
