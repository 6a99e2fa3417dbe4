#include "profile/comparison.hpp"

#include <algorithm>
#include <map>

#include "profile/difference.hpp"
#include "profile/names.hpp"
#include "profile/older_fee.hpp"
#include "profile/saved.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::profile {
namespace {

std::vector<std::string> find_caveats(const Profile& base, const Profile& next) {
    const Facts& before = base.facts;
    const Facts& after = next.facts;
    if (before.platform != after.platform) {
        return {fmt::format("The profiles are of different chains, {} and {}: their units differ.",
                            platform_name(before.platform), platform_name(after.platform))};
    }
    std::vector<std::string> caveats;
    if (before.schedule != after.schedule) {
        caveats.push_back(
            fmt::format("The cost settings differ: {}, then {}.", before.schedule, after.schedule));
    } else if (before.cost_settings != after.cost_settings) {
        caveats.emplace_back("The cost settings differ: a change may not be the code's.");
    }
    if (before.call != after.call) {
        caveats.push_back(fmt::format("The calls differ: {}, then {}.", before.call, after.call));
    }
    if (before.result && after.result && before.result != after.result) {
        caveats.push_back(
            fmt::format("The result changed from {} to {}.", *before.result, *after.result));
    }
    return caveats;
}

/// Not its line, which an edit above it would move.
std::string failing_function(const Failure& failure) {
    if (!failure.culprit) return {};
    const BacktraceFrame& frame = failure.backtrace[*failure.culprit];
    return stable_name({FrameKind::function, frame.contract, frame.function});
}

void apply_gate(const Gate& gate, ComparedCall& call) {
    const std::optional<uint64_t> base = figure_of(*call.base, gate.figure);
    const std::optional<uint64_t> next = figure_of(*call.next, gate.figure);
    const std::string_view name = figure_name(gate.figure);
    if (!base || !next) {
        call.caveats.push_back(
            fmt::format("The gate on {} was not applied: a profile has no such figure.", name));
    } else if (gate.is_exceeded(*base, *next)) {
        call.violations.push_back(gate.excess_text(*base, *next));
    }
}

std::vector<ComparedCall> compare_folders(const std::filesystem::path& base,
                                          const std::filesystem::path& next,
                                          std::span<const Gate> gates) {
    std::map<std::string, std::pair<std::optional<Profile>, std::optional<Profile>>> pairs;
    for (const auto& [name, file] : profiles_in(base)) pairs[name].first = load(file);
    // With nothing to compare against, every gate would pass.
    if (pairs.empty()) {
        throw InputError("the folder '{}' holds no saved profile; write some with --output {}",
                         base.string(), shell_word(base / "{name}.json"));
    }
    for (const auto& [name, file] : profiles_in(next)) pairs[name].second = load(file);
    std::vector<ComparedCall> calls;
    calls.reserve(pairs.size());
    for (auto& [name, pair] : pairs) {
        calls.push_back(compare_call(name, std::move(pair.first), std::move(pair.second), gates));
    }
    return calls;
}

}  // namespace

std::map<std::string, std::filesystem::path> profiles_in(const std::filesystem::path& folder) {
    std::map<std::string, std::filesystem::path> files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename().string();
        if (name.ends_with(".json") && !name.ends_with(".speedscope.json") &&
            !name.starts_with('.')) {
            files.emplace(entry.path().stem().string(), entry.path());
        }
    }
    if (error) {
        throw InputError("cannot read the folder '{}': {}; check the path", folder.string(),
                         error.message());
    }
    return files;
}

const Failure* ComparedCall::new_failure() const {
    if (!base || !next || !next->failure) return nullptr;
    const bool is_as_before = base->failure && base->failure->label == next->failure->label &&
                              failing_function(*base->failure) == failing_function(*next->failure);
    return is_as_before ? nullptr : &*next->failure;
}

Platform Comparison::platform() const {
    for (const ComparedCall& call : calls) {
        if (call.base) return call.base->facts.platform;
    }
    return Platform::soroban;
}

bool Comparison::passed() const {
    return std::ranges::all_of(calls,
                               [](const ComparedCall& call) { return call.violations.empty(); });
}

ComparedCall compare_call(std::string name, std::optional<Profile> base,
                          std::optional<Profile> next, std::span<const Gate> gates) {
    ComparedCall call{std::move(name), std::move(base), std::move(next)};
    for (std::optional<Profile>* side : {&call.base, &call.next}) {
        if (*side) *side = with_fee_frames(std::move(**side));
    }
    if (!call.base) return call;
    if (call.next) call.caveats = find_caveats(*call.base, *call.next);
    std::vector<std::string>& objections = gates.empty() ? call.caveats : call.violations;
    if (!call.next) {
        objections.emplace_back("The call is missing from the new profiles.");
        return call;
    }
    if (outcome_name(*call.base) != outcome_name(*call.next)) {
        objections.push_back(
            fmt::format("The outcome changed from {} to {}, so the costs are not of the same work.",
                        outcome_name(*call.base), outcome_name(*call.next)));
    }
    for (const Gate& gate : gates) apply_gate(gate, call);
    return call;
}

Comparison compare(const std::filesystem::path& base, const std::filesystem::path& next,
                   std::span<const Gate> gates) {
    Comparison comparison{{gates.begin(), gates.end()}};
    std::error_code ignored;
    const bool base_is_folder = std::filesystem::is_directory(base, ignored);
    const bool next_is_folder = std::filesystem::is_directory(next, ignored);
    if (base_is_folder && next_is_folder) {
        comparison.calls = compare_folders(base, next, gates);
    } else if (base_is_folder || next_is_folder) {
        const std::filesystem::path& other = base_is_folder ? next : base;
        throw InputError("'{}' {}; give two profiles or two folders", other.string(),
                         std::filesystem::exists(other, ignored)
                             ? "is not a folder, and the other is"
                             : "does not exist");
    } else {
        Profile before = load(base);
        Profile after = load(next);
        std::string name = after.name.empty() ? after.facts.call : after.name;
        comparison.calls.push_back(
            compare_call(std::move(name), std::move(before), std::move(after), gates));
    }
    return comparison;
}

}  // namespace costprof::profile
