// Writes the viewer's data, which viewer/types.d.ts describes. Per-stack data is stored as columns
// of numbers, which are small and quick to parse.

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "profile/names.hpp"
#include "profile/queries.hpp"
#include "report/sections/sections.hpp"
#include "report/sections/suite.hpp"
#include "report/viewer.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"
#include "symbols/matching/symbol_map.hpp"

namespace costprof::report {
namespace {

using nlohmann::json;

template <typename Items>
json json_list(const Items& items, auto convert) {
    json list = json::array();
    for (const auto& item : items) list.push_back(std::invoke(convert, item));
    return list;
}

std::string embeddable(const json& data) {
    std::string text;
    for (const char letter : data.dump()) {
        if (letter == '<' || letter == '>' || letter == '&') {
            text += fmt::format("\\u{:04x}", static_cast<int>(letter));
        } else {
            text += letter;
        }
    }
    return text;
}

json flame_json(const Flame& flame) {
    json data{{"isDifference", flame.is_difference}, {"shownSeries", flame.shown_series}};
    data["legend"] = json_list(flame.legend, [](const Flame::LegendEntry& entry) {
        return json{{"text", entry.text}, {"style", entry.style}};
    });
    data["frames"] = json_list(flame.frames, [](const Flame::Frame& frame) {
        return json{{"captions", frame.captions},
                    {"style", frame.style},
                    {"figure", frame.figure},
                    {"detail", frame.detail}};
    });
    data["parents"] = json_list(flame.nodes, &Flame::Node::parent);
    data["frameOf"] = json_list(flame.nodes, &Flame::Node::frame);
    data["calls"] = json_list(flame.nodes, &Flame::Node::calls);
    data["series"] = json_list(flame.series, [](const Flame::Series& series) {
        const MetricWords& words = series.words;
        return json{{"title", words.title}, {"unit", words.unit}, {"self", series.self}};
    });
    data["callouts"] = json_list(flame.callouts, [](const Flame::Callout& callout) {
        return json{{"node", callout.node}, {"text", callout.text}, {"caught", callout.caught}};
    });
    return data;
}

json amounts_json(const profile::Amounts& amounts) {
    return json_list(all_metrics, [&](Metric metric) { return amounts[metric]; });
}

json place_json(profile::Location at) {
    return at.file == profile::no_file ? json() : json::array({at.file, at.line});
}

/// The line that a click on the node opens: its own, or else the one that called it.
profile::Location place_of(const profile::Profile& profile, const profile::CallTree::Node& node) {
    const profile::Location declared = profile.frames[node.frame].declared;
    return declared.file == profile::no_file ? node.called_at : declared;
}

void add_functions(json& data, const profile::Profile& profile) {
    const std::vector<profile::FunctionCost> functions = profile::by_function(profile);
    std::map<std::string, size_t> row_of_name;
    data["functions"] = json_list(functions, [&](const profile::FunctionCost& function) {
        const profile::Frame& frame = profile.frames[function.frame];
        row_of_name.emplace(profile::frame_name(profile, frame), row_of_name.size());
        return json{{"frame", function.frame},
                    {"self", amounts_json(function.self)},
                    {"total", amounts_json(function.total)},
                    {"calls", function.calls}};
    });
    data["functionOf"] = json_list(profile.frames, [&](const profile::Frame& frame) {
        const auto row = row_of_name.find(profile::frame_name(profile, frame));
        return row == row_of_name.end() ? json() : json(row->second);
    });
}

json files_json(const profile::Profile& profile, bool has_text) {
    json files = json_list(profile.files, [&](const profile::SourceFile& file) {
        const auto id = static_cast<profile::FileId>(&file - profile.files.data());
        json entry{{"path", printable(file_label(profile, id))},
                   {"text", nullptr},
                   {"costs", json::array()}};
        if (!file.text) return entry;
        entry["id"] = fmt::format("{:x}", symbols::fingerprint(as_bytes(*file.text)));
        if (!has_text) return entry;
        entry["text"] = json_list(profile::split_lines(*file.text), [](std::string_view line) {
            return printable(expand_tabs(line));
        });
        return entry;
    });
    for (const profile::LineCost& line : profile::by_line(profile)) {
        files[line.at.file]["costs"].push_back({{"line", line.at.line},
                                                {"self", amounts_json(line.self)},
                                                {"total", amounts_json(line.total)},
                                                {"runs", line.executions},
                                                {"uncertain", amounts_json(line.uncertain)},
                                                {"unexecuted", line.self.unexecuted}});
    }
    return files;
}

json contracts_json(const profile::Profile& profile) {
    return json_list(profile::by_contract(profile), [&](const profile::ContractCost& contract) {
        return json{{"name", printable(contract.name)},
                    {"symbols", printable(symbols_origin(profile, contract.name))},
                    {"self", amounts_json(contract.self)},
                    {"total", amounts_json(contract.total)}};
    });
}

/// The lines to flag in the source, the call's own failure first.
json marks_json(const profile::Profile& profile) {
    json marks = json::array();
    const auto mark = [&](profile::Location at, const std::string& text, std::string_view style) {
        if (at.file == profile::no_file || at.line == 0) return;
        marks.push_back({{"place", place_json(at)}, {"text", printable(text)}, {"style", style}});
    };
    const auto mark_failure = [&](const profile::Failure& failure, bool caught) {
        const profile::BacktraceFrame* frame = blamed_frame(failure);
        if (frame == nullptr) return;
        mark(frame->at,
             failure.label + (caught ? " (caught)" : "") +
                 (failure.doubt.empty() ? "" : " (inferred)"),
             caught ? "caught" : "label");
    };
    if (profile.failure) {
        mark_failure(*profile.failure, false);
        if (const auto& runaway = profile.failure->runaway) {
            mark(runaway->at, runaway->recursion ? "[RECURSION]" : "[LOOP]", "loop");
        }
    }
    for (const profile::Failure& failure : profile.caught) mark_failure(failure, true);
    return marks;
}

json page_json(const profile::Profile& profile, Metric metric, bool has_text) {
    const profile::CallTree tree = profile::call_tree(profile);
    json data;
    data["flame"] = flame_json(profile_flame(profile, tree, metric));
    data["fileOf"] = json_list(tree.nodes, [&](const profile::CallTree::Node& node) {
        const profile::FileId file = place_of(profile, node).file;
        return file == profile::no_file ? -1 : int64_t{file};
    });
    data["lineOf"] = json_list(tree.nodes, [&](const profile::CallTree::Node& node) {
        return place_of(profile, node).line;
    });
    add_functions(data, profile);
    data["files"] = files_json(profile, has_text);
    data["contracts"] = contracts_json(profile);
    data["withoutLine"] = amounts_json(profile::without_line(profile));
    data["marks"] = marks_json(profile);
    return data;
}

}  // namespace

std::string picture_data(const Flame& flame) {
    json data = flame_json(flame);
    data["heading"] = {{"title", printable(flame.title)},
                       {"verdict", printable(flame.verdict)},
                       {"failed", flame.failed},
                       {"subtitle", printable(flame.subtitle)}};
    return embeddable(data);
}

std::string page_data(const profile::Profile& profile, Metric metric, bool has_text) {
    return embeddable(page_json(profile, metric, has_text));
}

std::string merged_data(const profile::Suite& suite, Metric metric) {
    json data = page_json(suite.merged, metric, true);
    for (const profile::CoveredFile& file : suite.coverage) {
        json& missed = data["files"][file_of(suite, file)]["missed"] = json::array();
        for (const auto& [line, runs] : file.runs) {
            if (runs == 0) missed.push_back(line);
        }
    }
    return embeddable(data);
}

std::string calls_data(const profile::Suite& suite) {
    using enum profile::Figure;
    return embeddable(json_list(suite.calls, [](const profile::SuiteCall& call) {
        constexpr size_t widest_outcome = 60;
        return json{{"test", printable(call.package + " " + call.test)},
                    {"call", printable(call.call)},
                    {"outcome", clipped(printable(call.outcome), widest_outcome)},
                    {"remark", remark_on(call)},
                    {"figures", {call[cpu], call[memory], call[fee]}},
                    {"page", call.page}};
    }));
}

}  // namespace costprof::report
