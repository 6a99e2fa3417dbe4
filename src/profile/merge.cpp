#include "profile/merge.hpp"

namespace costprof::profile {

ProfileMerger::ProfileMerger() : sum{.frames = {{.function = "all calls"}}, .stacks = {Stack{}}} {}

FileId ProfileMerger::add_file(const SourceFile& file) {
    const std::string key = file.found_at.empty() ? file.contract + ":" + file.path : file.found_at;
    const auto [known, is_new] = m_files.try_emplace(key, sum.files.size());
    if (is_new) sum.files.push_back(file);
    return known->second;
}

void ProfileMerger::add(const Profile& profile,
                        const std::map<std::string, std::string>& contracts) {
    const auto renamed = [&](const std::string& name) {
        return contracts.contains(name) ? contracts.at(name) : name;
    };
    sum.totals += profile.totals;
    std::vector<FileId> files;
    files.reserve(profile.files.size());
    for (const SourceFile& file : profile.files) files.push_back(add_file(file));
    const auto moved = [&](Location at) {
        return at.file == no_file ? at : Location{files[at.file], at.line};
    };

    std::vector<FrameId> frames;
    for (Frame frame : profile.frames) {
        if (frame.kind == FrameKind::root) {
            frames.push_back(0);
            continue;
        }
        frame.contract = renamed(frame.contract);
        frame.declared = moved(frame.declared);
        if (constexpr std::string_view start = "instantiate ";
            frame.kind == FrameKind::overhead && frame.function.starts_with(start)) {
            frame.function = std::string(start) + renamed(frame.function.substr(start.size()));
        }
        if (frame.kind == FrameKind::overhead && frame.function.starts_with("decode "))
            frame.function = "decode entries";
        const auto [known, is_new] = m_frames.try_emplace(frame, sum.frames.size());
        if (is_new) sum.frames.push_back(std::move(frame));
        frames.push_back(known->second);
    }

    std::vector<StackId> stacks(profile.stacks.size(), root_stack);
    for (StackId id = 0; id < stacks.size(); ++id) {
        const Stack& from = profile.stacks[id];
        if (id != root_stack) {
            const Stack blank{.parent = stacks[from.parent],
                              .frame = frames[from.frame],
                              .at = moved(from.at),
                              .uncertain = from.uncertain};
            const auto [known, is_new] = m_stacks.try_emplace(
                {blank.parent, blank.frame, blank.at, blank.uncertain}, sum.stacks.size());
            if (is_new) sum.stacks.push_back(blank);
            stacks[id] = known->second;
        }
        Stack& to = sum.stacks[stacks[id]];
        to.self += from.self;
        to.fee += from.fee;
        to.host_calls += from.host_calls;
        to.unexecuted += from.unexecuted;
        to.executions += from.executions;
        to.calls += from.calls;
        for (const auto& [type, cost] : from.by_cost_type) to.by_cost_type[type] += cost;
    }
}

}  // namespace costprof::profile
