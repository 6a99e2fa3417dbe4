#include <fmt/core.h>

#include <algorithm>

#include "profile/names.hpp"
#include "profile/queries.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::FunctionCost;
using profile::LineCost;

constexpr size_t widest_source_cell = 60;

/// Up to `most` rows with a non-zero `amount`, the largest first.
template <typename Row>
std::vector<Row> most_expensive(std::vector<Row> rows, size_t most, auto amount) {
    std::erase_if(rows, [&](const Row& row) { return amount(row) == 0; });
    std::ranges::stable_sort(rows, std::greater(), amount);
    rows.resize(std::min(rows.size(), most));
    return rows;
}

auto self_in(Metric metric) {
    return [metric](const auto& row) { return row.self[metric]; };
}

std::string ranking_title(std::string_view what, Metric metric) {
    constexpr std::array measures{"CPU", "bytes", "host calls", "fee"};
    return fmt::format("{} by {}", what, measures.at(static_cast<size_t>(metric)));
}

/// A table with the standard ranking columns, followed by `own`.
Table ranking(std::initializer_list<Column> own) {
    Table table{{{"Self", Column::number}, {"Share", Column::number}, {"Total", Column::number}}};
    table.columns.insert(table.columns.end(), own);
    return table;
}

void add_ranked(Table& table, const auto& row, Metric metric, uint64_t whole, const Line& own) {
    Line& cells = table.rows.emplace_back(Line{number_cell(row.self[metric]),
                                               share_cell(row.self[metric], whole),
                                               number_cell(row.total[metric], Tone::dim)});
    cells.insert(cells.end(), own.begin(), own.end());
}

Span function_cell(const profile::Profile& profile, profile::FrameId id) {
    const profile::Frame& frame = profile.frames[id];
    return {profile::frame_name(profile, frame), Tone::plain, frame.declared};
}

Span source_cell(const profile::SourceLines& sources, profile::Location at) {
    return {clipped(expand_tabs(trim(sources.at(at))), widest_source_cell), Tone::dim};
}

}  // namespace

std::string symbols_origin(const profile::Profile& profile, const std::string& name) {
    const auto contract = std::ranges::find(profile.contracts, name, &profile::ContractInfo::name);
    if (contract == profile.contracts.end()) return {};
    if (contract->symbols == "builtin") return "built in";
    std::string kind = "export names only";
    if (contract->symbols == "dwarf") kind = "DWARF";
    if (contract->symbols == "names") kind = "names, no lines";
    return contract->symbols_from.empty() ? kind : kind + ", from " + contract->symbols_from;
}

Section contracts_section(const profile::Profile& profile, Metric metric, size_t most_rows) {
    const uint64_t whole = profile::total_amounts(profile)[metric];
    std::vector<profile::ContractCost> contracts = profile::by_contract(profile);
    std::ranges::stable_sort(contracts, std::greater(), self_in(metric));
    Table table = ranking({{"Contract", Column::code}, {"Symbols"}});
    for (profile::ContractCost& contract : contracts) {
        if (!contract.name.empty()) {
            add_ranked(table, contract, metric, whole,
                       {{contract.name}, {symbols_origin(profile, contract.name), Tone::dim}});
        } else if (contract.self[metric] != 0) {
            contract.total = contract.self;
            add_ranked(table, contract, metric, whole, {{"(outside contracts)", Tone::dim}, {}});
        }
    }
    Section section{ranking_title("Contracts", metric)};
    section.show(std::move(table), most_rows);
    return section;
}

Section functions_section(const profile::Profile& profile, Metric metric, size_t most_rows) {
    const uint64_t whole = profile::total_amounts(profile)[metric];
    Table table = ranking({{"Calls", Column::number}, {"Function", Column::code}});
    for (const FunctionCost& function :
         most_expensive(profile::by_function(profile), most_rows, self_in(metric))) {
        const bool is_inlined = profile.frames[function.frame].kind == profile::FrameKind::inlined;
        Span calls{is_inlined ? "inlined" : "", Tone::dim};
        if (function.calls != 0) calls = number_cell(function.calls, Tone::dim);
        add_ranked(table, function, metric, whole, {calls, function_cell(profile, function.frame)});
    }
    Section section{ranking_title("Most expensive functions", metric)};
    section.show(std::move(table), most_rows);
    return section;
}

Section fixed_costs_section(const profile::Profile& profile) {
    // By the whole's name and then the part's, which is empty for the sum.
    std::map<std::string, std::map<std::string, profile::Amounts>> costs;
    for (const profile::Stack& stack : profile.stacks) {
        const profile::Frame& whole = profile.frames[profile.stacks[stack.parent].frame];
        if (!profile.frames[stack.frame].is_part || stack.self == profile::Cost{}) continue;
        costs[whole.function][""] += profile::self_amounts(stack);
        costs[whole.function][profile.frames[stack.frame].function] += profile::self_amounts(stack);
    }
    Table table{
        {{"CPU", Column::number}, {"Share", Column::number}, {"Memory", Column::number}, {"Work"}}};
    for (const auto& [whole, by_name] : costs) {
        std::vector<std::pair<std::string, profile::Amounts>> parts(by_name.begin(), by_name.end());
        std::ranges::stable_sort(parts, std::greater(),
                                 [](const auto& part) { return part.second.cpu; });
        for (const auto& [part, cost] : parts) {
            const Tone tone = part.empty() ? Tone::strong : Tone::plain;
            table.rows.push_back({number_cell(cost.cpu, tone),
                                  share_cell(cost.cpu, profile.totals.cpu),
                                  number_cell(cost.memory, tone),
                                  {part.empty() ? whole : "    " + part, tone}});
        }
    }
    constexpr size_t most_rows = 200;
    Section section{"Fixed costs"};
    section.show(std::move(table), most_rows);
    return section;
}

Section lines_section(const profile::Profile& profile, Metric metric, size_t most_rows) {
    const uint64_t whole = profile::total_amounts(profile)[metric];
    const profile::SourceLines sources(profile);
    Table table = ranking({{"Uncertain", Column::number},
                           {"Runs", Column::number},
                           {"Line", Column::code},
                           {"Source", Column::code}});
    for (const LineCost& line :
         most_expensive(profile::by_line(profile), most_rows, self_in(metric))) {
        add_ranked(
            table, line, metric, whole,
            {line.uncertain[metric] == 0 ? Span{}
                                         : number_cell(line.uncertain[metric], Tone::warning),
             number_cell(line.executions, Tone::dim), line_cell(profile, line.at),
             source_cell(sources, line.at)});
    }
    Section section{ranking_title("Most expensive lines", metric) + ", with their host calls"};
    section.show(std::move(table), most_rows);
    constexpr double notable_share = 0.02;
    const uint64_t unplaced = profile::without_line(profile)[metric];
    if (share_of(unplaced, whole) >= notable_share) {
        section.say(fmt::format("{} ({}) has no line, as when the compiler merged equal code.",
                                with_commas(unplaced), percent(share_of(unplaced, whole))),
                    Tone::dim);
    }
    return section;
}

Section unexecuted_section(const profile::Profile& profile, size_t most_rows, double least_share) {
    const uint64_t wasted = profile::total_amounts(profile).unexecuted;
    if (wasted == 0) return {};
    const double share = share_of(wasted, profile.totals.cpu);
    Section section{"Billed but not executed"};
    section.say(fmt::format("{} ({} of the CPU) paid for code that was skipped.",
                            counted(wasted, "instruction"), percent(share)));
    if (share < least_share) return section;

    const auto waste_of = [](const auto& row) { return row.self.unexecuted; };
    const Column billed{"Billed", Column::number};
    Table functions{{billed, {"Function", Column::code}}};
    for (const FunctionCost& row :
         most_expensive(profile::by_function(profile), most_rows, waste_of)) {
        functions.rows.push_back({number_cell(waste_of(row)), function_cell(profile, row.frame)});
    }
    const profile::SourceLines sources(profile);
    Table lines{{billed, {"Line", Column::code}, {"Source", Column::code}}};
    for (const LineCost& row : most_expensive(profile::by_line(profile), most_rows, waste_of)) {
        lines.rows.push_back(
            {number_cell(waste_of(row)), line_cell(profile, row.at), source_cell(sources, row.at)});
    }
    section.show(std::move(functions), most_rows);
    section.show(std::move(lines), most_rows);
    section.say("A function's or loop's body is billed whole on entry, skipped branches included.",
                Tone::dim);
    section.say("Move a rare branch into a #[cold] #[inline(never)] function, or out of the loop.",
                Tone::dim);
    return section;
}

Section host_costs_section(const profile::Profile& profile) {
    using TypeCost = std::pair<std::string, profile::Cost>;
    std::vector<FunctionCost> functions = profile::by_function(profile);
    std::erase_if(functions, [](const FunctionCost& row) { return row.by_cost_type.empty(); });
    std::ranges::stable_sort(functions, std::greater(), self_in(Metric::cpu));
    Table table{{{"Host function and cost type", Column::code},
                 {"Calls", Column::number},
                 {"CPU", Column::number},
                 {"Share", Column::number},
                 {"Memory", Column::number}}};
    for (const FunctionCost& function : functions) {
        table.rows.push_back({{profile::short_name(profile.frames[function.frame]), Tone::strong},
                              number_cell(function.calls),
                              number_cell(function.self.cpu, Tone::strong),
                              share_cell(function.self.cpu, profile.totals.cpu),
                              number_cell(function.self.memory, Tone::strong)});
        std::vector<TypeCost> types(function.by_cost_type.begin(), function.by_cost_type.end());
        std::ranges::stable_sort(types, std::greater(),
                                 [](const TypeCost& type) { return type.second.cpu; });
        for (const auto& [name, cost] : types) {
            table.rows.push_back({{"    " + name},
                                  {},
                                  number_cell(cost.cpu),
                                  share_cell(cost.cpu, profile.totals.cpu, Tone::dim),
                                  number_cell(cost.memory)});
        }
    }
    Section section{"Host cost by cost type"};
    section.show(std::move(table), std::numeric_limits<size_t>::max());
    return section;
}

}  // namespace costprof::report
