#include "profile/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace costprof::profile {

bool is_code(FrameKind kind) {
    return kind == FrameKind::function || kind == FrameKind::inlined;
}

bool is_label(FrameKind kind) {
    return kind == FrameKind::label || kind == FrameKind::caught;
}

std::string_view platform_name(Platform platform) {
    return platform == Platform::soroban ? "soroban" : "icp";
}

std::string location_text(const Profile& profile, Location location) {
    if (location.file == no_file) return {};
    const std::string& path = profile.files[location.file].path;
    return location.line == 0 ? path : fmt::format("{}:{}", path, location.line);
}

std::string short_name(const Frame& frame) {
    switch (frame.kind) {
        case FrameKind::root:
            return "root";
        case FrameKind::host:
        case FrameKind::overhead:
            return "[host] " + frame.function;
        case FrameKind::loop:
            return frame.function.starts_with('[') ? frame.function : "[" + frame.function + "]";
        case FrameKind::label:
            return frame.function;
        case FrameKind::caught:
            return frame.function + " (caught)";
        default:
            return fmt::format("[{}] {}{}", frame.contract, frame.function,
                               frame.uncertain ? "?" : "");
    }
}

std::string frame_name(const Profile& profile, const Frame& frame) {
    if (frame.declared.file == no_file || is_label(frame.kind)) return short_name(frame);
    return fmt::format("{} ({})", short_name(frame), location_text(profile, frame.declared));
}

std::string outcome_name(const Profile& profile) {
    return profile.failure ? profile.failure->label : "ok";
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back(line);
    }
    return lines;
}

SourceLines::SourceLines(const Profile& profile) {
    for (const SourceFile& file : profile.files) {
        m_files.push_back(split_lines(file.text ? *file.text : std::string_view()));
    }
}

std::string_view SourceLines::at(Location location) const {
    if (location.file == no_file || location.line == 0) return {};
    const auto& lines = m_files[location.file];
    return location.line <= lines.size() ? lines[location.line - 1] : std::string_view();
}

}  // namespace costprof::profile
