#include "icp/state/variables.hpp"

#include <algorithm>

namespace costprof::icp {

const std::string* Variables::find(const std::string& name) const {
    if (const auto found = own.find(name); found != own.end()) return &found->second;
    return shared && shared->contains(name) ? &shared->at(name) : nullptr;
}

std::vector<const Variables::Table::value_type*> Variables::all() const {
    std::vector<const Table::value_type*> listed;
    listed.reserve(own.size() + (shared ? shared->size() : 0));
    for (const auto& variable : own) listed.push_back(&variable);
    if (!shared) return listed;
    for (const auto& variable : *shared) {
        if (!own.contains(variable.first)) listed.push_back(&variable);
    }
    std::ranges::inplace_merge(listed, listed.begin() + static_cast<ptrdiff_t>(own.size()), {},
                               &Table::value_type::first);
    return listed;
}

}  // namespace costprof::icp
