#include "testing/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

#include "support/process.hpp"
#include "support/text.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {
namespace {

using soroban::Json;
using soroban::Outcome;

std::vector<Json> reference_lines(const std::filesystem::path& program,
                                  std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program.string());
    const Finished finished = run_command({.words = std::move(arguments)});
    if (finished.status != 0) {
        throw std::runtime_error(finished.status == Finished::not_found
                                     ? "there is no " + program.string() +
                                           "; run `make test` or `make bench`"
                                     : "the reference failed: " + finished.err);
    }
    std::vector<Json> lines;
    std::istringstream out(finished.out);
    for (std::string line; std::getline(out, line);) {
        lines.push_back(Json::parse(line));
    }
    return lines;
}

Bytes reference_xdr(const Json& base64) {
    return from_base64(base64.get<std::string>()).value();
}

soroban::LedgerChange reference_change(const Json& printed) {
    soroban::LedgerChange change{.key = reference_xdr(printed["key"])};
    if (!printed["entry"].is_null()) {
        change.entry = {std::make_shared<const Bytes>(reference_xdr(printed["entry"]))};
    }
    if (!printed["live_until"].is_null()) {
        change.entry->live_until = printed["live_until"].get<uint32_t>();
    }
    return change;
}

ReferenceOutcome reference_outcome(const Json& line) {
    ReferenceOutcome outcome;
    outcome.totals = {line["totals"]["cpu"], line["totals"]["memory"]};
    if (line["result"].is_null()) {
        outcome.printed_error = line["error"];
    } else {
        outcome.result = reference_xdr(line["result"]);
    }
    for (const Json& event : line["events"]) {
        outcome.events.push_back(reference_xdr(event));
    }
    for (const Json& change : line["changes"]) {
        outcome.changes.push_back(reference_change(change));
    }
    return outcome;
}

std::string events_as_text(const Outcome& outcome) {
    std::vector<std::string> events(outcome.events.size());
    std::ranges::transform(outcome.events, events.begin(), to_base64);
    return join(events);
}

std::string changes_as_text(const Outcome& outcome) {
    std::vector<std::string> changes;
    changes.reserve(outcome.changes.size());
    for (const auto& [key, entry] : outcome.changes) {
        changes.push_back(entry ? fmt::format("{} is {} until {}", to_base64(key),
                                              to_base64(*entry->xdr), entry->live_until.value_or(0))
                                : to_base64(key) + " is removed");
    }
    std::ranges::sort(changes);
    return join(changes);
}

}  // namespace

std::vector<ReferenceOutcome> run_reference(std::span<const std::filesystem::path> case_folders) {
    std::vector<ReferenceOutcome> outcomes;
    for (const Json& line : reference_lines(source_path("build/reference"),
                                            {case_folders.begin(), case_folders.end()})) {
        outcomes.push_back(reference_outcome(line));
    }
    return outcomes;
}

std::vector<ReferenceOutcome> run_reference(std::span<const soroban::Case> cases) {
    const TempDir folder;
    std::vector<std::filesystem::path> folders;
    for (const soroban::Case& run : cases) {
        soroban::save_case(run, folders.emplace_back(folder / std::to_string(folders.size())));
    }
    return run_reference(folders);
}

ReferenceOutcome run_reference(const soroban::Case& run) {
    return run_reference(std::span(&run, 1)).at(0);
}

std::filesystem::path optimised_reference() {
    return source_path("build/optimised/reference");
}

ReferenceSeconds time_reference(const std::filesystem::path& case_folder, int repeat) {
    const Json seconds =
        reference_lines(optimised_reference(), {"--repeat", std::to_string(repeat), case_folder})
            .at(0)
            .at("seconds");
    return {seconds["invoke"], seconds["with_translation"]};
}

std::string differences(const Outcome& ours, const ReferenceOutcome& reference) {
    std::string lines;
    const auto compare_texts = [&](std::string_view part, const auto& our_text,
                                   const auto& reference_text) {
        if (our_text != reference_text) {
            lines += fmt::format("{}: ours [{}], the reference's [{}]\n", part, our_text,
                                 reference_text);
        }
    };
    const auto compare = [&](std::string_view part, const auto& as_text) {
        compare_texts(part, as_text(ours), as_text(reference));
    };
    compare("cpu", [](const Outcome& outcome) { return outcome.totals.cpu; });
    compare("memory", [](const Outcome& outcome) { return outcome.totals.memory; });
    compare("result",
            [](const Outcome& outcome) { return to_base64(outcome.result.value_or(Bytes{})); });
    compare_texts("error", ours.error_text(), reference.printed_error);
    compare("events", events_as_text);
    compare("changes", changes_as_text);
    return lines;
}

}  // namespace costprof::testing
