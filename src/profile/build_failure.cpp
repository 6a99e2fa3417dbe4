#include "profile/build_failure.hpp"

#include <algorithm>
#include <ranges>

namespace costprof::profile {
namespace {

/// Cycles of more frames than this are left as they are.
constexpr size_t max_cycle = 8;

struct FrameAtOffset {
    FrameAtLine frame_at_line;
    record::CodeOffset offset = record::no_offset;
    std::span<const record::Variable> variables;
};

/// Outermost first. A host frame is kept only if it is innermost; the others just called a
/// contract.
std::vector<FrameAtOffset> shown_frames(diagnose::SymbolizedRecord& symbolized, FrameTable& frames,
                                        const diagnose::Stack& stack) {
    std::vector<FrameAtOffset> shown;
    for (const diagnose::Activation& frame : stack) {
        if (!symbolized.is_wasm(frame.node)) {
            const bool builtin = symbolized.node(frame.node).kind == record::NodeKind::builtin;
            if (builtin || &frame == &stack.back())
                shown.push_back({frames.native_frame(frame.node)});
            continue;
        }
        for (const FrameAtLine& frame_at_line :
             frames.frames_at(frame.node, frame.offset, frame.inline_stack)) {
            if (!shown.empty() && frame_at_line.replaces(shown.back().frame_at_line))
                shown.pop_back();
            shown.push_back({frame_at_line, frame.offset});
            if (!frame_at_line.is_placeholder && frame_at_line.depth < frame.variables.size()) {
                shown.back().variables = frame.variables[frame_at_line.depth];
            }
        }
    }
    return shown;
}

bool is_same_place(const BacktraceFrame& a, const BacktraceFrame& b) {
    return a.offset == b.offset && a.at == b.at && a.function == b.function &&
           a.contract == b.contract;
}

/// How many times in a row the `length` frames at `first` occur.
size_t count_repeats(const std::vector<BacktraceFrame>& frames, size_t first, size_t length) {
    size_t end = first + length;
    while (end < frames.size() && is_same_place(frames[end], frames[end - length])) ++end;
    return (end - first) / length;
}

/// A recursion's frames are listed once each, with their count.
std::vector<BacktraceFrame> fold_repeats(const std::vector<BacktraceFrame>& frames) {
    std::vector<BacktraceFrame> folded;
    for (size_t first = 0; first < frames.size();) {
        size_t length = 1;
        while (length <= max_cycle &&
               (first + length > frames.size() || count_repeats(frames, first, length) < 2)) {
            ++length;
        }
        const size_t repeats = length > max_cycle ? 1 : count_repeats(frames, first, length);
        if (repeats == 1) length = 1;
        for (size_t i = first; i < first + length; ++i) {
            folded.push_back(frames[i]);
            folded.back().repeats = static_cast<uint32_t>(repeats);
        }
        first += length * repeats;
    }
    return folded;
}

std::vector<BacktraceFrame> backtrace_of(const std::vector<FrameAtOffset>& shown,
                                         const Profile& profile) {
    std::vector<BacktraceFrame> backtrace;
    for (const FrameAtOffset& entry : shown | std::views::reverse) {
        const FrameAtLine& frame_at_line = entry.frame_at_line;
        const Frame& frame = profile.frames[frame_at_line.frame];
        backtrace.push_back({frame.contract, frame.function, frame.kind, frame_at_line.at,
                             frame_at_line.column, entry.offset, frame_at_line.library});
        backtrace.back().uncertain = frame_at_line.uncertain;
        backtrace.back().variables.assign(entry.variables.begin(), entry.variables.end());
    }
    return fold_repeats(backtrace);
}

/// The innermost frame of a contract's own code. Nothing if that frame has no line, since a
/// caller's line would mislead.
std::optional<uint32_t> culprit_of(const std::vector<BacktraceFrame>& backtrace) {
    const auto own =
        std::find_if(backtrace.begin(), backtrace.end(), [](const BacktraceFrame& frame) {
            return !frame.library &&
                   (frame.kind == FrameKind::function || frame.kind == FrameKind::inlined);
        });
    if (own == backtrace.end() || own->at.line == 0) return std::nullopt;
    return static_cast<uint32_t>(own - backtrace.begin());
}

}  // namespace

Failure build_failure(diagnose::SymbolizedRecord& symbolized, FrameTable& frames,
                      const Profile& profile, const record::Failure& raw,
                      const diagnose::Diagnosis& diagnosis,
                      const std::optional<diagnose::Runaway>& runaway) {
    Failure failure{
        .label = diagnosis.label,
        .error = raw.error,
        .message = diagnosis.message,
        .details = raw.details,
        .doubt = diagnosis.doubt,
        .limit = diagnosis.limit,
        .backtrace = backtrace_of(shown_frames(symbolized, frames, diagnosis.stack), profile),
        .times = raw.times};
    std::ranges::copy(diagnosis.details, std::back_inserter(failure.details));
    failure.culprit = culprit_of(failure.backtrace);
    const auto contract_of = [&](record::NodeId node) {
        return frames.contract_name(symbolized.node(node).contract);
    };
    for (const auto& [node, frame] : diagnosis.candidates) {
        failure.candidates.push_back({.contract = contract_of(node),
                                      .function = frames.function_name(node, *frame.function),
                                      .at = frames.location(node, frame.file, frame.line),
                                      .column = frame.column});
    }
    if (runaway) {
        failure.runaway = {runaway->recursion,
                           contract_of(runaway->node),
                           frames.function_name(runaway->node, *runaway->at.function),
                           frames.location(runaway->node, runaway->at.file, runaway->at.line),
                           runaway->iterations,
                           runaway->cost};
        if (!runaway->active) {
            failure.details.push_back(
                std::string(runaway->recursion ? "The recursion" : "The loop") +
                " had ended, but left too little for the rest of the call.");
        }
    }
    return failure;
}

}  // namespace costprof::profile
