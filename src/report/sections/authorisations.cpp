// Who authorised what.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

Line authorised_line(const profile::Profile& profile,
                     const profile::AtLine<record::AuthorisedCall>& call) {
    constexpr uint32_t deepest_indent = 24;
    constexpr size_t widest_values = 400;
    Line line{{std::string(2 * size_t{1 + std::min(call.depth, deepest_indent)}, ' ')},
              {call.contract.empty() ? call.function
                                     : fmt::format("{}.{}({})", call.contract, call.function,
                                                   clipped(call.arguments, widest_values))}};
    if (!call.used) line.push_back({"   not asked for", Tone::warning});
    if (call.line.at.file != profile::no_file)
        line.insert(line.end(), {{"   "}, line_cell(profile, call.line)});
    return line;
}

}  // namespace

Section authorisations_section(const profile::Profile& profile, size_t most_rows) {
    constexpr auto ways = std::to_array<std::string_view>(
        {"as the transaction's source", "by its signature", "by its `__check_auth`",
         "by `authorize_as_current_contract`"});
    Listing listing;
    for (const auto& given : profile.authorisations) {
        listing.lines.push_back(
            {{given.signer, Tone::strong},
             {fmt::format(", {}{}", ways.at(static_cast<size_t>(given.kind)),
                          given.cpu == 0 ? "" : ": " + counted(given.cpu, "instruction"))}});
        for (const auto& call : given.calls)
            listing.lines.push_back(authorised_line(profile, call));
    }
    if (listing.lines.empty()) return {};
    const size_t left_out = listing.lines.size() - std::min(listing.lines.size(), most_rows);
    listing.lines.resize(listing.lines.size() - left_out);
    Section section{"Who authorised what", {std::move(listing)}};
    if (left_out != 0) section.say("and " + counted(left_out, "more line"), Tone::dim);
    return section;
}

void say_signers(Section& section, const profile::Profile& profile) {
    constexpr size_t most_named = 4;
    std::vector<std::string> signers;
    for (const auto& given : profile.authorisations) {
        if (given.kind == record::SignerKind::invoker) continue;
        signers.push_back(given.signer +
                          (given.cpu == 0 ? "" : " (" + counted(given.cpu, "instruction") + ")"));
    }
    if (!signers.empty()) section.say("Authorised by " + first_few(signers, most_named));
}

}  // namespace costprof::report
