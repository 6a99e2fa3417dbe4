#include "suite/replay.hpp"

#include <algorithm>

#include "api/profiles.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"
#include "soroban/capture/test_call.hpp"
#include "suite/advice.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"

namespace costprof::suite {
namespace {

namespace fs = std::filesystem;

struct LoggedCall {
    const soroban::TestLog* log = nullptr;
    soroban::CapturedCall call;
};

/// The calls of all logs, in their order.
class CallQueue {
public:
    explicit CallQueue(const std::vector<soroban::TestLog>& logs) : m_logs(logs) {}

    std::optional<LoggedCall> next() {
        for (; m_index < m_logs.size(); ++m_index, m_reader.reset()) {
            if (!m_reader) m_reader.emplace(m_logs[m_index], m_code);
            if (auto call = m_reader->next()) return LoggedCall{&m_logs[m_index], std::move(*call)};
        }
        return std::nullopt;
    }

private:
    const std::vector<soroban::TestLog>& m_logs;
    size_t m_index = 0;
    soroban::CallReader::CodeFiles m_code;
    std::optional<soroban::CallReader> m_reader;
};

struct ReplayResult {
    const soroban::TestLog* log = nullptr;
    /// If there is no profile, this ends "3 calls ...". It is empty too for what was no call.
    std::string left_out;
    std::optional<profile::Profile> profile;
    profile::SuiteCall call;
    chain::ProfiledCall profiled;
    soroban::Case made;
    std::string page;
};

/// Instances of one module are one contract in a suite: "pool", for "pool#2" and "pool@CC2H…SJYC".
std::string module_of_instance(const std::string& name) {
    return name.substr(0, name.find_first_of("#@"));
}

std::string why_left_out(soroban::NotReplayed reason) {
    switch (reason) {
        case soroban::NotReplayed::mock:
            return "to contracts that exist only in the tests, and have no Wasm";
        case soroban::NotReplayed::check_auth:
            return "of `__check_auth` alone, which no transaction can make";
        case soroban::NotReplayed::no_call:
            break;
    }
    return "";
}

std::string excess_of(const record::Resource& resource, uint64_t used,
                      std::string_view qualifier = "") {
    return fmt::format("it needs {}{} {}, and the network allows {}", qualifier, with_commas(used),
                       resource.title, with_commas(resource.limit));
}

std::vector<std::string> excesses_of(const profile::Profile& profile) {
    std::vector<std::string> excesses;
    const auto& found = profile.facts.found_cost;
    for (const record::Resource& resource : profile.facts.resources) {
        uint64_t used = resource.used;
        if (found && resource.key == "cpu") used = found->used.cpu;
        if (found && resource.key == "memory") used = found->used.memory;
        if (used > resource.limit)
            excesses.push_back(excess_of(resource, used, found && !found->finished ? "over " : ""));
    }
    for (const record::Refusal& refusal : profile.refusals) {
        if (std::ranges::count(profile.facts.resources, refusal.kind, &record::Resource::key) == 0)
            excesses.push_back(refusal.message);
    }
    return excesses;
}

/// Safe in a path, and in a shell.
std::string file_name_of(std::string text) {
    constexpr size_t longest = 200;
    std::ranges::replace_if(
        text, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, '-');
    return text.substr(0, longest);
}

class Replayer {
public:
    Replayer(const Replay& replay, profile::Suite& suite, profile::ProfileMerger& merged)
        : m_replay(replay), m_suite(suite), m_merged(merged) {}

    /// For any thread.
    [[nodiscard]] ReplayResult run(const LoggedCall& logged) const {
        ReplayResult result{logged.log};
        try {
            profile_call(logged.call, result);
        } catch (const InputError& error) {
            result = {logged.log, fmt::format("that could not be replayed: {}", error.what())};
        }
        // A stop looks like the call's own failure.
        if (m_replay.stop.stop_requested()) return {logged.log};
        return result;
    }

    void take(ReplayResult result) {
        if (!result.left_out.empty()) ++m_left_out[result.left_out];
        if (!result.profile) return;
        const profile::Profile& profile = *result.profile;
        if (m_suite.limits.empty()) take_settings(profile.facts);
        for (const std::string& warning : profile.facts.warnings) {
            if (std::ranges::count(m_suite.warnings, warning) == 0)
                m_suite.warnings.push_back(warning);
        }
        m_merged.add(profile, contracts_of(profile));
        result.call.page =
            m_pages.try_emplace(std::move(result.page), m_pages.size()).first->second;
        m_suite.calls.push_back(result.call);
        m_adviser.add(result.profiled, result.call);

        const fs::path& cases = m_replay.request.options.soroban.save_case;
        if (!cases.empty()) {
            const std::string test = folder_of(*result.log);
            soroban::save_case(result.made, cases / test /
                                                fmt::format("{}-{}", ++m_saved[test],
                                                            file_name_of(result.call.call)));
        }
        if (m_replay.failed.contains(result.log))
            m_last_calls.insert_or_assign(result.log, std::move(result));
    }

    void finish() {
        m_suite.advice = m_adviser.advise(m_replay.store, m_replay.stop);
        for (const auto& [reason, count] : m_left_out) {
            m_suite.not_profiled.push_back(
                fmt::format("{} {}.", report::counted(count, "call"), reason));
        }
        m_suite.pages.resize(m_pages.size());
        while (!m_pages.empty()) {
            auto page = m_pages.extract(m_pages.begin());
            m_suite.pages[page.mapped()] = std::move(page.key());
        }
        for (const auto& [log, last] : m_last_calls)
            explain(last, m_suite.failed_tests.at(m_replay.failed.at(log)));
    }

private:
    void profile_call(const soroban::CapturedCall& call, ReplayResult& result) const {
        const chain::Session session{m_replay.stop};
        auto attempt =
            soroban::replay_test_call(call, m_replay.contracts, m_replay.request.options, session);
        auto* replayed = std::get_if<soroban::ReplayedTestCall>(&attempt);
        if (replayed == nullptr) {
            result.left_out = why_left_out(std::get<soroban::NotReplayed>(attempt));
            return;
        }
        const chain::ProfiledCall& profiled = result.profiled = std::move(replayed->profiled);
        profile::Profile& profile = result.profile.emplace(
            api::profile_of(profiled, m_replay.store, session, {.spelling = Spelling::flag}));
        const bool passes_in_test = !call.frames.front().error;
        if (passes_in_test && chain::ran_out(profiled.record)) {
            profile.facts.found_cost =
                chain::find_cost(*profiled.call, profile.facts.limits, session);
        }
        result.made = std::move(replayed->made);
        profile::SuiteCall& row = result.call = profile::suite_call(profile, profiled.name);
        row.package = result.log->package;
        row.test = result.log->test;
        row.differences = std::move(replayed->differences);
        row.mocks = std::move(replayed->mocks);
        if (passes_in_test) row.excesses = excesses_of(profile);
        row.stand_ins.assign(replayed->with_added_check.begin(), replayed->with_added_check.end());
        for (const profile::ContractInfo& contract : profile.contracts) {
            if (contract.code_hash == m_replay.contracts.stand_in.code.hash)
                row.stand_ins.push_back(contract.address);
        }
        if (const auto metric = m_replay.request.pages)
            result.page = report::packed_page(profile, row, *metric);
    }

    [[nodiscard]] std::map<std::string, std::string> contracts_of(
        const profile::Profile& profile) const {
        std::map<std::string, std::string> names;
        for (const profile::ContractInfo& contract : profile.contracts) {
            const bool stands_in = contract.code_hash == m_replay.contracts.stand_in.code.hash;
            names[contract.name] = stands_in ? "stand-in" : module_of_instance(contract.name);
        }
        return names;
    }

    void take_settings(const record::Facts& facts) {
        for (const record::Resource& resource : facts.resources)
            m_suite.limits.push_back({resource.key, resource.title, 0, resource.limit});
        m_merged.sum.facts.schedule = facts.schedule;
    }

    static std::string folder_of(const soroban::TestLog& log) {
        return file_name_of(log.package + " " + log.test);
    }

    void explain(const ReplayResult& last, profile::FailedTest& test) const {
        const fs::path folder = m_replay.failed_cases / folder_of(*last.log);
        soroban::save_case(last.made, folder);
        test.last_call = trim(report::failure_text(api::with_local_paths(*last.profile)));
        test.command = fmt::format("soroban-cost-profiler replay {} --symbols {}",
                                   shell_word(symbols::as_typed(folder)),
                                   shell_word(symbols::as_typed(m_replay.modules)));
    }

    const Replay& m_replay;
    profile::Suite& m_suite;
    profile::ProfileMerger& m_merged;
    SuiteAdviser m_adviser;
    std::map<std::string, uint64_t> m_left_out;
    std::map<std::string, size_t> m_pages;
    std::map<std::string, size_t> m_saved;
    std::map<const soroban::TestLog*, ReplayResult> m_last_calls;
};

}  // namespace

void replay_calls(const Replay& replay, const std::vector<soroban::TestLog>& logs,
                  profile::Suite& suite, profile::ProfileMerger& merged) {
    size_t all = 0;
    for (const soroban::TestLog& log : logs) all += log.calls;
    size_t done = 0;
    CallQueue queue(logs);
    Replayer replayer(replay, suite, merged);
    map_in_order([&] { return replay.stop.stop_requested() ? std::nullopt : queue.next(); },
                 [&](const LoggedCall& call) { return replayer.run(call); },
                 [&](ReplayResult result) {
                     replayer.take(std::move(result));
                     if (replay.request.on_replayed) replay.request.on_replayed(++done, all);
                 });
    replayer.finish();
}

TestCalls keep_calls(const Request& request, const soroban::TestContracts& contracts,
                     const std::vector<soroban::TestLog>& logs, const StopToken& stop) {
    TestCalls kept;
    CallQueue queue(logs);
    for (auto logged = queue.next(); logged && !stop.stop_requested(); logged = queue.next()) {
        const std::string& test = logged->log->test;
        try {
            auto attempt =
                soroban::replay_test_call(logged->call, contracts, request.options, {stop});
            auto* replayed = std::get_if<soroban::ReplayedTestCall>(&attempt);
            if (replayed == nullptr) continue;
            chain::ProfiledCall& call = kept.calls.emplace_back(std::move(replayed->profiled));
            call.name = fmt::format("{}: {}", test, call.name);
            for (const std::string& difference : replayed->differences)
                kept.warnings.push_back(
                    fmt::format("{} differs from its test. {}", call.name, difference));
        } catch (const InputError& error) {
            kept.warnings.push_back(
                fmt::format("{}: a call could not be replayed: {}", test, error.what()));
        }
    }
    return kept;
}

}  // namespace costprof::suite
