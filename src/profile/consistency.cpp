#include "profile/consistency.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace costprof::profile {
namespace {

/// Low enough that two profiles can be added up, and that pprof's signed values hold any sum.
constexpr uint64_t largest_sum = uint64_t{1} << 62;

bool add_within_range(uint64_t& sum, uint64_t amount) {
    if (amount > largest_sum - sum) return false;
    sum += amount;
    return true;
}

std::optional<std::string> find_stack_flaw(const Profile& profile) {
    if (profile.stacks.empty()) return "it has no stacks";
    Cost sum;
    uint64_t host_calls = 0;
    uint64_t fee = 0;
    for (StackId id = 0; id < profile.stacks.size(); ++id) {
        const Stack& stack = profile.stacks[id];
        if (stack.parent >= std::max<StackId>(id, 1)) {
            return fmt::format("stack {} does not come after its parent", id);
        }
        if (stack.frame >= profile.frames.size()) return fmt::format("stack {} has no frame", id);
        if (stack.unexecuted > stack.self.cpu || !add_within_range(sum.cpu, stack.self.cpu) ||
            !add_within_range(sum.memory, stack.self.memory) || !add_within_range(fee, stack.fee) ||
            !add_within_range(host_calls, stack.host_calls)) {
            return fmt::format("stack {} has an impossible cost", id);
        }
    }
    if (sum != profile.totals) return "the costs of its stacks do not sum to its totals";
    uint64_t whole_fee = 0;
    for (const record::FeePart& part : profile.facts.fee) {
        if (!add_within_range(whole_fee, part.amount)) return "its fee is impossible";
    }
    if (fee != 0 && fee != whole_fee) return "the fees of its stacks do not sum to its fee";
    return std::nullopt;
}

template <typename Item>
bool files_exist(const Profile& profile, const std::vector<Item>& items, Location Item::* place) {
    return std::ranges::all_of(items, [&](const Item& item) {
        return (item.*place).file == no_file || (item.*place).file < profile.files.size();
    });
}

template <typename Item>
bool files_exist(const Profile& profile, const std::vector<Item>& items) {
    return std::ranges::all_of(items, [&](const Item& item) {
        return item.line.at.file == no_file || item.line.at.file < profile.files.size();
    });
}

bool is_whole_failure(const Profile& profile, const Failure& failure) {
    return failure.stack < profile.stacks.size() &&
           (!failure.culprit || *failure.culprit < failure.backtrace.size()) &&
           files_exist(profile, failure.backtrace, &BacktraceFrame::at) &&
           files_exist(profile, failure.candidates, &BacktraceFrame::at) &&
           (!failure.runaway || files_exist(profile, {*failure.runaway}, &Runaway::at));
}

}  // namespace

std::optional<std::string> find_inconsistency(const Profile& profile) {
    if (auto flaw = find_stack_flaw(profile)) return flaw;
    if (!files_exist(profile, profile.frames, &Frame::declared) ||
        !files_exist(profile, profile.stacks, &Stack::at) ||
        !files_exist(profile, profile.storage, &StorageAccess::at) ||
        !files_exist(profile, profile.trace, &TraceEvent::at) ||
        !files_exist(profile, profile.entries) || !files_exist(profile, profile.call_tree) ||
        !files_exist(profile, profile.advice) || !files_exist(profile, profile.refusals) ||
        !std::ranges::all_of(profile.authorisations, [&](const auto& given) {
            return files_exist(profile, given.calls);
        })) {
        return "it refers to a source file that it does not list";
    }
    const auto is_whole = [&](const Failure& failure) {
        return is_whole_failure(profile, failure);
    };
    if ((profile.failure && !is_whole(*profile.failure)) ||
        !std::ranges::all_of(profile.caught, is_whole)) {
        return "a failure refers to a stack, frame or file that it does not list";
    }
    return std::nullopt;
}

}  // namespace costprof::profile
