#include "debug/target.hpp"

namespace costprof::debug {

chain::ShownValue group_of(std::string name, std::vector<chain::ShownValue> parts,
                           std::string text) {
    auto kept = std::make_shared<const std::vector<chain::ShownValue>>(std::move(parts));
    return {.name = std::move(name),
            .text = std::move(text),
            .parts = kept->size(),
            .part = [kept](size_t index) { return kept->at(index); }};
}

}  // namespace costprof::debug
