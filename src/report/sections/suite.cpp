#include "report/sections/suite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "profile/names.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::Suite;
using profile::SuiteCall;

bool has_mock(const profile::FunctionCalls& function) {
    return std::ranges::any_of(function.calls,
                               [](const SuiteCall* call) { return !call->mocks.empty(); });
}

Span function_cell(const profile::FunctionCalls& function) {
    return {function.call + (has_mock(function) ? " ~" : "")};
}

Span limit_share_cell(uint64_t used, uint64_t limit) {
    constexpr double near = 0.8;
    Span cell{percent(share_of(used, limit)), Tone::dim};
    if (share_of(used, limit) >= near) cell.tone = used > limit ? Tone::bad : Tone::warning;
    return cell;
}

/// The sizes of a module and of a key are the same in every call, and would hide the others.
size_t nearest_limit(const Suite& suite, const profile::FunctionCalls& function) {
    const auto nearness = [&](size_t index) {
        const record::Resource& limit = suite.limits[index];
        const double share = share_of(function.most_used(index), limit.limit);
        return share <= 1 && (limit.key == "code_bytes" || limit.key == "key_bytes") ? 0 : share;
    };
    size_t nearest = 0;
    for (size_t index = 1; index < suite.limits.size(); ++index) {
        if (nearness(index) > nearness(nearest)) nearest = index;
    }
    return nearest;
}

std::string failure_line(const SuiteCall& call) {
    std::string text = call.outcome;
    if (!call.place.empty()) text += " at " + call.place;
    return call.message.empty() ? text : text + ": " + call.message;
}

/// Running out of budget is how a call over that limit differs.
std::vector<std::string> findings_of(const SuiteCall& call) {
    // The table of benchmarks says how one differs.
    if (call.recorded) return {};
    std::vector<std::string> findings = call.excesses;
    if (!call.failed || findings.empty())
        findings.insert(findings.end(), call.differences.begin(), call.differences.end());
    if (call.failed && !findings.empty()) findings.push_back(failure_line(call));
    return findings;
}

/// "12-15, 20": each run of lines with code that no test ran.
std::string missed_lines(const profile::CoveredFile& file) {
    std::vector<std::string> ranges;
    const auto is_missed = [](const auto& line) { return line.second == 0; };
    for (auto end = file.runs.begin();;) {
        const auto begin = std::find_if(end, file.runs.end(), is_missed);
        if (begin == file.runs.end()) return join(ranges);
        end = std::find_if_not(begin, file.runs.end(), is_missed);
        const uint32_t last = std::prev(end)->first;
        ranges.push_back(last == begin->first ? std::to_string(last)
                                              : fmt::format("{}-{}", begin->first, last));
    }
}

}  // namespace

std::string remark_on(const SuiteCall& call) {
    if (!call.excesses.empty()) return "refused";
    if (!call.is_reproduced()) return "differs";
    return call.mocks.empty() ? "" : "mocked";
}

profile::FileId file_of(const Suite& suite, const profile::CoveredFile& file) {
    const auto& files = suite.merged.files;
    return static_cast<profile::FileId>(
        std::ranges::find(files, file.path, &profile::SourceFile::path) - files.begin());
}

Section suite_verdict(const Suite& suite) {
    if (suite.benchmarks) return benchmarks_verdict(suite);
    Span tests{counted(suite.tests, "test") + " passed.", Tone::good};
    if (!suite.passed) tests = {"The tests did not finish.", Tone::bad};
    if (!suite.failed_tests.empty()) {
        tests = {fmt::format("{} of {} failed.", with_commas(suite.failed_tests.size()),
                             counted(suite.tests, "test")),
                 Tone::bad};
    }
    const auto reproduced =
        static_cast<uint64_t>(std::ranges::count_if(suite.calls, &SuiteCall::is_reproduced));
    const Span calls{
        suite.calls.empty() ? " They made no call that could be profiled."
                            : fmt::format(" {} of {} reproduced on Wasm.", with_commas(reproduced),
                                          counted(suite.calls.size(), "call")),
        reproduced == suite.calls.size() && reproduced != 0 ? Tone::plain : Tone::warning};
    return {"", {Paragraph{{tests, calls}}}};
}

Section suite_functions_section(const Suite& suite) {
    if (suite.benchmarks) return benchmarks_section(suite);
    Table table{{{"Function", Column::code}, {"Calls", Column::number}}};
    for (const char* figure : {"CPU", "Memory", "Fee"}) {
        table.columns.insert(table.columns.end(),
                             {{fmt::format("{} least", figure), Column::number},
                              {"median", Column::number},
                              {"most", Column::number}});
    }
    table.columns.insert(table.columns.end(), {{"Nearest limit", Column::number}, {""}});
    const std::vector<profile::FunctionCalls> functions = profile::calls_by_function(suite);
    for (const profile::FunctionCalls& function : functions) {
        Line& row = table.rows.emplace_back(
            Line{function_cell(function), number_cell(function.calls.size())});
        for (const auto figure :
             {profile::Figure::cpu, profile::Figure::memory, profile::Figure::fee}) {
            const auto [least, median, most] = function.spread(figure);
            row.insert(row.end(), {number_cell(least, Tone::dim), number_cell(median),
                                   number_cell(most, Tone::dim)});
        }
        const size_t limit = nearest_limit(suite, function);
        row.insert(row.end(),
                   {limit_share_cell(function.most_used(limit), suite.limits[limit].limit),
                    {suite.limits[limit].title, Tone::dim}});
    }
    Section section{"Cost by function, in instructions, bytes and stroops"};
    section.show(std::move(table), functions.size());
    if (std::ranges::any_of(functions, has_mock))
        section.say("~ Not exact: the figures include the stub of a mock.", Tone::dim);
    if (std::ranges::any_of(suite.calls,
                            [](const SuiteCall& call) { return !call.stand_ins.empty(); })) {
        section.say(
            "Where a test mocks a signature, a stand-in account accepts it. A real check costs "
            "more.",
            Tone::dim);
    }
    return section;
}

Section suite_limits_section(const Suite& suite) {
    if (suite.limits.empty()) return {};
    Table table{{{"Function", Column::code}}};
    for (const record::Resource& limit : suite.limits)
        table.columns.push_back({limit.title, Column::number});
    for (const profile::FunctionCalls& function : profile::calls_by_function(suite)) {
        Line& row = table.rows.emplace_back(Line{function_cell(function)});
        for (size_t index = 0; index < suite.limits.size(); ++index) {
            row.push_back(limit_share_cell(function.most_used(index), suite.limits[index].limit));
        }
    }
    Section section{"The worst call against each of the network's limits"};
    section.show(std::move(table), SIZE_MAX);
    return section;
}

Section findings_section(const Suite& suite, size_t most_rows) {
    Section section{"Calls that would not do on the network what their test saw"};
    size_t count = 0;
    for (const SuiteCall& call : suite.calls) {
        const std::vector<std::string> findings = findings_of(call);
        if (findings.empty() || ++count > most_rows) continue;
        Listing listing{
            {{{call.call, Tone::strong},
              {" in " + call.test + " "},
              {call.excesses.empty() ? "differs on Wasm" : "would be refused by the network",
               Tone::warning}}}};
        for (const std::string& finding : findings) listing.lines.push_back({{"  " + finding}});
        section.blocks.emplace_back(std::move(listing));
    }
    if (count > most_rows)
        section.say("and " + with_commas(count - most_rows) + " more", Tone::dim);
    return section;
}

Section call_findings_section(const SuiteCall& call) {
    Section section{call.excesses.empty() ? "It differs from its test"
                                          : "The network would refuse it"};
    for (const std::string& finding : findings_of(call)) section.say(finding, Tone::warning);
    return section;
}

Section failed_calls_section(const Suite& suite, size_t most_rows) {
    constexpr size_t widest = 120;
    std::map<std::pair<std::string, std::string>, uint64_t> counts;
    for (const SuiteCall& call : suite.calls) {
        if (call.failed && call.is_reproduced() && !suite.benchmarks)
            ++counts[{call.call, clipped(failure_line(call), widest)}];
    }
    Table table{{{"Calls", Column::number}, {"Function", Column::code}, {"Failure"}}};
    for (const auto& [failure, count] : counts)
        table.rows.push_back({number_cell(count), {failure.first}, {failure.second}});
    Section section{"Calls that fail, as they do in their tests"};
    section.show(std::move(table), most_rows);
    return section;
}

Document failed_tests_sections(const Suite& suite, size_t most_rows) {
    Document document;
    for (const profile::FailedTest& test : suite.failed_tests) {
        if (document.size() == most_rows) {
            document.emplace_back().say(
                fmt::format("and {} more tests that failed",
                            with_commas(suite.failed_tests.size() - most_rows)),
                Tone::dim);
            break;
        }
        Section& section = document.emplace_back(Section{"Failed: " + test.test});
        if (test.last_call.empty()) {
            section.say("It made no call that has a profile.", Tone::dim);
            continue;
        }
        Listing listing{{{{"Its last call:", Tone::dim}}}};
        for (const std::string_view line : profile::split_lines(test.last_call))
            listing.lines.push_back({{std::string(line)}});
        listing.lines.insert(
            listing.lines.end(),
            {Line{}, Line{{"To profile that call alone:", Tone::dim}}, Line{{test.command}}});
        section.blocks.emplace_back(std::move(listing));
    }
    return document;
}

Section coverage_section(const Suite& suite, size_t most_rows) {
    constexpr size_t widest_list = 400;
    Table table{{{"Run", Column::number},
                 {"Lines", Column::number},
                 {"File", Column::code},
                 {suite.benchmarks ? "Lines that no benchmark ran" : "Lines that no test ran"}}};
    uint64_t run = 0;
    uint64_t all = 0;
    for (const profile::CoveredFile& file : suite.coverage) {
        run += file.lines_run();
        all += file.runs.size();
        const auto missed =
            std::ranges::find_if(file.runs, [](const auto& line) { return line.second == 0; });
        const profile::Location first{file_of(suite, file),
                                      missed == file.runs.end() ? 1 : missed->first};
        table.rows.push_back({share_cell(file.lines_run(), file.runs.size()),
                              number_cell(file.runs.size()),
                              {file.path, Tone::plain, first},
                              {clipped(missed_lines(file), widest_list), Tone::dim}});
    }
    if (all == 0) return {};
    Section section{"Line coverage of the Wasm"};
    section.say(fmt::format("{} of {} ran, or {}.", with_commas(run), counted(all, "line"),
                            percent(share_of(run, all))));
    if (most_rows != 0) section.show(std::move(table), most_rows);
    return section;
}

Section suite_advice_section(const Suite& suite, size_t most, Detail detail) {
    Section section{"Advice"};
    for (const auto& [advice, place, call, test] :
         std::span(suite.advice).first(std::min(most, suite.advice.size()))) {
        // Its risk and its lines to paste are the point of this one.
        const bool is_whole = advice.kind == "stack-size";
        add_advice(section, advice,
                   {place.empty() ? "In " + call : fmt::format("{}, in {}", place, call)},
                   is_whole ? Detail::verbose : detail);
    }
    if (suite.advice.size() > most)
        section.say(fmt::format("and {} more, with --verbose", suite.advice.size() - most),
                    Tone::dim);
    return section;
}

Section not_profiled_section(const Suite& suite) {
    Section section{"Not profiled"};
    for (const std::string& sentence : suite.not_profiled) section.say(sentence);
    return section;
}

}  // namespace costprof::report
