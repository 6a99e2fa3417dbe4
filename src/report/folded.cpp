// Folded stacks: "root;[pool] swap (src/pool.rs:88) 1200", as inferno and flamegraph.pl read them.

#include <map>

#include "profile/call_tree.hpp"
#include "profile/names.hpp"
#include "report/formats.hpp"
#include "report/samples.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

/// The format has no escapes, and Rust's `[u8; 32]` must not become two frames.
std::string folded_name(const profile::Profile& profile, const profile::Frame& frame) {
    std::string name = printable(profile::frame_name(profile, frame));
    std::ranges::replace(name, ';', ',');
    // A name that ends in a number would be parsed as a differential stack, which has two counts.
    const size_t last_word = name.find_last_not_of("0123456789.");
    if (last_word != std::string::npos && name[last_word] == ' ') name[last_word] = '_';
    return name;
}

}  // namespace

std::string render_folded(const profile::Profile& profile, Metric metric) {
    const profile::CallTree tree = profile::call_tree(profile);
    std::vector<std::string> names;
    names.reserve(profile.frames.size());
    for (const profile::Frame& frame : profile.frames) names.push_back(folded_name(profile, frame));

    // Sum by text: frames of different contracts can share a name, like
    // `[host] save instance storage`.
    std::map<std::string, uint64_t> amounts;
    const auto wanted = [&](uint32_t id) {
        const profile::CallTree::Node& node = tree.nodes[id];
        return node.self[metric] != 0 || profile::is_label(profile.frames[node.frame].kind);
    };
    for_each_path(tree.nodes, wanted, [&](uint32_t id, const std::vector<uint32_t>& path) {
        std::string line;
        for (const uint32_t step : path) line.append(names[tree.nodes[step].frame]) += ';';
        line.back() = ' ';
        amounts[std::move(line)] += tree.nodes[id].self[metric];
    });
    std::string text;
    for (const auto& [line, amount] : amounts) text.append(line) += std::to_string(amount) + '\n';
    return text;
}

}  // namespace costprof::report
