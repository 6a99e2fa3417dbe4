// speedscope's own format: a sampled profile for each metric, over one list of frames.

#include <nlohmann/json.hpp>

#include "profile/call_tree.hpp"
#include "profile/names.hpp"
#include "report/formats.hpp"
#include "report/samples.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

nlohmann::json speedscope_frames(const profile::Profile& profile) {
    nlohmann::json frames = nlohmann::json::array();
    for (const profile::Frame& frame : profile.frames) {
        nlohmann::json& entry = frames.emplace_back();
        entry["name"] = printable(profile::frame_name(profile, frame));
        if (frame.declared.file == profile::no_file) continue;
        entry["file"] = printable(profile.files[frame.declared.file].path);
        if (frame.declared.line != 0) entry["line"] = frame.declared.line;
    }
    return frames;
}

/// `weight_of` takes a node's id. A failure's label is included even if its weight is 0.
nlohmann::json sampled_profile(const profile::Profile& profile, const profile::CallTree& tree,
                               std::string_view name, std::string_view unit, auto weight_of) {
    nlohmann::json samples = nlohmann::json::array();
    std::vector<uint64_t> weights;
    uint64_t total = 0;
    const auto wanted = [&](uint32_t id) {
        return weight_of(id) != 0 || profile::is_label(profile.frames[tree.nodes[id].frame].kind);
    };
    for_each_path(tree.nodes, wanted, [&](uint32_t id, const std::vector<uint32_t>& path) {
        nlohmann::json& sample = samples.emplace_back();
        for (const uint32_t step : path) sample.push_back(tree.nodes[step].frame);
        total += weights.emplace_back(weight_of(id));
    });
    nlohmann::json sampled{{"type", "sampled"}, {"name", name},      {"unit", unit},
                           {"startValue", 0},   {"endValue", total}, {"weights", weights}};
    sampled["samples"] = std::move(samples);
    return sampled;
}

}  // namespace

std::string render_speedscope(const profile::Profile& profile, Metric metric) {
    const profile::CallTree tree = profile::call_tree(profile);
    nlohmann::json file{{"$schema", "https://www.speedscope.app/file-format-schema.json"},
                        {"exporter", "soroban-cost-profiler"},
                        {"name", printable(title_of(profile))}};
    file["shared"]["frames"] = speedscope_frames(profile);
    const auto add_profile = [&](Metric each) {
        if (each == metric) file["activeProfileIndex"] = file["profiles"].size();
        file["profiles"].push_back(sampled_profile(
            profile, tree, words_for(each).name, each == Metric::memory ? "bytes" : "none",
            [&](uint32_t id) { return tree.nodes[id].self[each]; }));
    };
    for (const Metric each : {Metric::cpu, Metric::memory, Metric::hostcalls}) add_profile(each);
    // speedscope draws nothing for a weight of 0, so the failing stack gets a profile of its own.
    if (profile.failure) {
        const uint32_t failed = tree.node_of_stack[profile.failure->stack];
        file["profiles"].push_back(sampled_profile(
            profile, tree, "failure", "none", [&](uint32_t id) { return id == failed ? 1U : 0U; }));
    }
    // Last, so that the others keep the places that programs know.
    add_profile(Metric::fee);
    return file.dump() + "\n";
}

}  // namespace costprof::report
