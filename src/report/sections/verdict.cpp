#include <fmt/core.h>

#include <algorithm>

#include "profile/names.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::Failure;
using profile::Profile;

/// The network's limit on the resource, or 0.
uint64_t network_limit(const Profile& profile, std::string_view key) {
    const auto& resources = profile.facts.resources;
    const auto resource = std::ranges::find(resources, key, &record::Resource::key);
    return resource == resources.end() ? 0 : resource->limit;
}

void add_verbatim(Listing& listing, std::string_view text) {
    listing.verbatim = true;
    for (const std::string_view line : profile::split_lines(text)) {
        listing.lines.push_back({{std::string(line)}});
    }
}

/// Says which limit was reached, because Soroban's host gives the same error for all three.
void name_limit(Section& section, const Profile& profile, const Failure& failure) {
    const profile::Cost& limits = profile.facts.limits;
    if (failure.limit == "cpu") {
        section.say(
            fmt::format("It reached the CPU limit of {} instructions.", with_commas(limits.cpu)));
    } else if (failure.limit == "memory") {
        section.say(
            fmt::format("It reached the memory limit of {} bytes.", with_commas(limits.memory)));
    } else if (failure.limit == "call_depth") {
        section.say("It reached the limit on call depth, not that on CPU or memory.");
    }
}

/// Whether only the profiler's default ceiling kept the call from its end.
bool ends_on_network(const Profile& profile) {
    return profile.failure && profile.facts.under_network_limit &&
           profile.facts.under_network_limit->finished;
}

void explain_failure(Section& section, const Profile& profile, const Failure& failure) {
    if (!ends_on_network(profile)) name_limit(section, profile, failure);
    section.say_lines(failure.message);
    for (const std::string& detail : failure.details) section.say_lines(detail);
    // The replica section already shows this error in full.
    const bool replica_says_it = profile.facts.replica && !profile.facts.replica->reject.empty();
    if (!failure.error.empty() && !replica_says_it && !ends_on_network(profile)) {
        section.say("The caller sees " + failure.error, Tone::dim);
    }
    if (failure.culprit) {
        Listing quote = quote_line(profile, failure.backtrace[*failure.culprit]);
        if (!quote.lines.empty()) section.blocks.emplace_back(std::move(quote));
        Listing variables = nearest_variables(profile, failure.backtrace[*failure.culprit]);
        if (!variables.lines.empty()) section.blocks.emplace_back(std::move(variables));
    }
    if (!failure.doubt.empty())
        section.say("Inferred, not certain: " + failure.doubt, Tone::warning);
    if (failure.candidates.empty()) return;
    section.say("It may also be:", Tone::warning);
    for (const profile::BacktraceFrame& candidate : failure.candidates) {
        section.blocks.emplace_back(quote_line(profile, candidate));
    }
}

Section outcome_section(const Profile& profile) {
    constexpr size_t longest_result = 4000;
    Section section{"", {headline(profile)}};
    std::ranges::move(refusal_details(profile), std::back_inserter(section.blocks));
    if (profile.failure && is_refused(profile))
        section.say("Run all the same, it fails with " + profile.failure->label);
    if (profile.failure) explain_failure(section, profile, *profile.failure);
    if (profile.facts.result && !profile.facts.result->empty()) {
        Listing result;
        add_verbatim(result, "Result: " + clipped(*profile.facts.result, longest_result));
        section.blocks.emplace_back(std::move(result));
    }
    return section;
}

Section runaway_section(const Profile& profile) {
    if (!profile.failure || !profile.failure->runaway) return {};
    const profile::Runaway& runaway = *profile.failure->runaway;
    const bool of_memory = profile.failure->limit == "memory";
    const double share = of_memory ? share_of(runaway.cost.memory, profile.totals.memory)
                                   : share_of(runaway.cost.cpu, profile.totals.cpu);
    // A call that was interrupted reached no limit.
    const bool may_end = profile.failure->limit.empty() || ends_on_network(profile);
    Section section{fmt::format("{} {}", may_end ? "Busiest" : "Runaway",
                                runaway.recursion ? "recursion" : "loop")};
    section.blocks.emplace_back(Paragraph{{
        {counted(runaway.iterations, runaway.recursion ? "call" : "iteration"), Tone::warning},
        {fmt::format(" in [{}] {} used ", runaway.contract, runaway.function)},
        {fmt::format("{} of the {}", percent(share), of_memory ? "memory" : "CPU"), Tone::warning},
    }});
    Listing quote = quote_line(profile, {.at = runaway.at});
    if (!quote.lines.empty()) section.blocks.emplace_back(std::move(quote));
    return section;
}

/// Whether the run stopped at the profiler's default CPU limit, below the network's.
bool stopped_below_network_limit(const Profile& profile) {
    return profile.failure && profile.failure->limit == "cpu" && profile.facts.default_ceiling &&
           profile.facts.limits.cpu < network_limit(profile, "cpu");
}

Section what_to_try_section(const Profile& profile, const TextStyle& style) {
    if (!profile.failure) return {};
    Section section{"What to try"};
    if (const auto& again = profile.facts.under_network_limit) {
        if (again->finished) {
            section.say(
                fmt::format("--max-instructions {} profiles all of it.", again->limits.cpu));
            return section;
        }
        section.say(fmt::format("It runs out under the network's limit of {} instructions too.",
                                with_commas(again->limits.cpu)));
    } else if (stopped_below_network_limit(profile) && !profile.facts.found_cost) {
        const uint64_t limit = network_limit(profile, "cpu");
        section.say(fmt::format("The run stopped at the default ceiling of {} instructions.",
                                with_commas(profile.facts.limits.cpu)));
        section.say(fmt::format(
            "The network's limit (mainnet's, by default) is {}, so the call may still fit: try "
            "--max-instructions {}.",
            with_commas(limit), limit));
    }
    const bool out_of_budget =
        profile.failure->limit == "cpu" || profile.failure->limit == "memory";
    if (out_of_budget && style.suggest_find_cost && !profile.facts.found_cost) {
        section.say("--find-cost runs the call again under higher limits, to learn what it needs.");
    }
    return section;
}

Section reject_section(const Profile& profile) {
    if (!profile.facts.replica || profile.facts.replica->reject.empty()) return {};
    Listing listing;
    add_verbatim(listing, profile.facts.replica->reject);
    return {"Error response, as the caller gets it", {std::move(listing)}};
}

/// What the log adds: prints have a section of their own, and the error response tells of a trap.
Section canister_log_section(const Profile& profile) {
    if (!profile.facts.replica) return {};
    const record::ReplicaView& replica = *profile.facts.replica;
    Listing listing;
    for (const std::string& entry : replica.log) {
        const size_t trap = entry.find("[TRAP]: ");
        if (trap == std::string::npos) continue;
        const size_t backtrace = entry.find("Canister Backtrace:");
        const std::string news = entry.substr(backtrace != std::string::npos
                                                  ? backtrace
                                                  : trap + std::string_view("[TRAP]: ").size());
        if (replica.reject.find(news) == std::string::npos) add_verbatim(listing, entry);
    }
    if (listing.lines.empty()) return {};
    return {"Traps in the canister's log", {std::move(listing)}};
}

void judge_found_cost(Section& section, const Profile& profile, profile::Cost used) {
    const auto is_over = [&](Metric metric, uint64_t amount) {
        const MetricWords& words = words_for(metric);
        const uint64_t limit = network_limit(profile, words.name);
        if (limit == 0 || amount <= limit) return false;
        section.say(fmt::format("That is {} {} over the network's limit of {}.",
                                with_commas(amount - limit), words.unit, with_commas(limit)),
                    Tone::bad);
        return true;
    };
    const bool over_cpu = is_over(Metric::cpu, used.cpu);
    const bool over_memory = is_over(Metric::memory, used.memory);
    if (over_cpu || over_memory || network_limit(profile, "cpu") == 0) return;
    section.say(
        fmt::format(
            "That fits the network's limit (mainnet's, by default) of {} "
            "instructions{}.",
            with_commas(network_limit(profile, "cpu")),
            stopped_below_network_limit(profile) ? "; only the default ceiling stopped it" : ""),
        Tone::good);
}

}  // namespace

Paragraph headline(const Profile& profile) {
    Line line{{title_of(profile), Tone::strong}, {" "}};
    if (is_refused(profile)) {
        line.insert(line.end(), {{"would be refused by the network: ", Tone::bad},
                                 {profile.refusals.front().message}});
    } else if (ends_on_network(profile)) {
        const record::FoundCost& found = profile.facts.under_network_limit.value();
        line.push_back(
            {fmt::format("stopped at the default ceiling of {} instructions; the network allows "
                         "{}, and it {}",
                         with_commas(profile.facts.limits.cpu), with_commas(found.limits.cpu),
                         found.error.empty()
                             ? "needs " + with_commas(found.used.cpu)
                             : fmt::format("fails after {} with {}", with_commas(found.used.cpu),
                                           found.error)),
             Tone::warning});
    } else if (profile.failure) {
        line.insert(line.end(), {{"failed: "}, {profile.failure->label, Tone::bad}});
    } else {
        line.push_back({"succeeded", Tone::good});
    }
    return {std::move(line)};
}

Section network_section(const Profile& profile) {
    if (!profile.facts.network) return {};
    const record::NetworkOutcome& network = *profile.facts.network;
    Section section{"On the network"};
    section.blocks.emplace_back(
        Paragraph{{{"Recorded outcome: "}, {network.outcome, Tone::strong}}});
    section.say(fmt::format("Transaction {} in ledger {}", network.hash, network.ledger),
                Tone::dim);
    if (network.reproduced) {
        section.say("Reproduced: the replay ended the same way.", Tone::good);
    } else {
        section.say(
            "Not reproduced: the replay ended differently. What follows explains the replay, not "
            "the network's outcome.",
            Tone::bad);
        Listing failure;
        for (const std::string& line : network.failure) failure.lines.push_back({{line}});
        if (!failure.lines.empty()) {
            section.say("The network's own events say how it failed:");
            section.blocks.emplace_back(std::move(failure));
        }
    }
    if (!network.metrics) return section;
    const auto row = [](std::string title, uint64_t theirs, uint64_t ours) -> Line {
        return {{std::move(title)},
                number_cell(theirs),
                number_cell(ours),
                {signed_change(theirs, ours), theirs == ours ? Tone::dim : Tone::warning}};
    };
    section.blocks.emplace_back(
        Table{{{"core_metrics"},
               {"Network", Column::number},
               {"Replay", Column::number},
               {"Difference", Column::number}},
              {row("CPU instructions", network.metrics->cpu, profile.totals.cpu),
               row("Memory bytes", network.metrics->memory, profile.totals.memory)}});
    return section;
}

Section found_cost_section(const Profile& profile) {
    if (!profile.facts.found_cost) return {};
    const record::FoundCost& found = *profile.facts.found_cost;
    const std::string used =
        fmt::format("{} instructions and {} bytes of memory", with_commas(found.used.cpu),
                    with_commas(found.used.memory));
    Section section{"Under higher limits"};
    if (!found.finished) {
        section.say("The call had not finished after " + used + "; it may never.", Tone::bad);
    } else if (found.error.empty()) {
        section.say("The call finishes, and needs " + used + ".");
        judge_found_cost(section, profile, found.used);
    } else {
        section.say(fmt::format("The call uses {}, and then fails with {}.", used, found.error),
                    Tone::warning);
    }
    return section;
}

Section caught_section(const Profile& profile, size_t most_rows, Detail detail) {
    Table table{
        {{"Failure", Column::code}, {"Times", Column::number}, {"Where", Column::code}, {}}};
    for (const Failure& failure : profile.caught) {
        const profile::BacktraceFrame* frame = blamed_frame(failure);
        table.rows.push_back(
            {{failure.label + " (caught)", Tone::warning},
             number_cell(failure.times),
             {blamed_place(profile, failure), Tone::plain, frame ? frame->at : profile::Location{}},
             {failure.doubt.empty() ? "" : "inferred", Tone::dim}});
    }
    Section section{"Failures that a caller handled"};
    section.show(std::move(table), most_rows);
    if (detail != Detail::verbose) return section;
    for (const Failure& failure :
         std::span(profile.caught).first(std::min(most_rows, profile.caught.size()))) {
        if (failure.message.empty()) continue;
        Listing cause{{{{failure.label, Tone::warning}, {" " + blamed_place(profile, failure)}}}};
        add_verbatim(cause, failure.message);
        for (const std::string& line : failure.details) add_verbatim(cause, line);
        section.blocks.emplace_back(std::move(cause));
    }
    return section;
}

Document verdict_sections(const Profile& profile, const TextStyle& style) {
    return {network_section(profile),
            outcome_section(profile),
            runaway_section(profile),
            reject_section(profile),
            canister_log_section(profile),
            profile.failure ? backtrace_section(profile, *profile.failure) : Section{},
            found_cost_section(profile),
            what_to_try_section(profile, style)};
}

}  // namespace costprof::report
