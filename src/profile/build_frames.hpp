#pragma once

// Chooses the frames that a profile shows for an instruction, and fills its frame and file tables.

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "diagnose/symbolized_record.hpp"
#include "diagnose/twin/twin_lines.hpp"
#include "profile/profile.hpp"

namespace costprof::profile {

/// A frame, and the line that it is executing.
struct FrameAtLine {
    FrameId frame = 0;
    Location at;
    uint32_t column = 0;
    bool library = false;
    /// Whether this is the contract's method, the function that the caller named.
    bool is_method = false;
    /// Whether it is the method shown in place of the SDK's wrapper, at the method's declaration.
    bool is_placeholder = false;
    /// Whether the line may be another.
    bool uncertain = false;
    /// Its index in the inline stack that it came from.
    size_t depth = 0;

    /// Whether it replaces the frame before it, instead of nesting under it.
    [[nodiscard]] bool replaces(const FrameAtLine& previous) const {
        return previous.is_placeholder && is_method && frame == previous.frame;
    }
};

class FrameTable {
public:
    FrameTable(diagnose::SymbolizedRecord& symbolized, Profile& profile, bool all_frames);

    /// For a Wasm function's node, outermost first. Empty if all are hidden, so that the cost goes
    /// to the caller.
    std::vector<FrameAtLine> visible_frames(record::NodeId node,
                                            std::span<const symbols::SourceFrame> inline_stack);
    /// The same at an instruction, marked if the optimiser left its origin unclear.
    std::vector<FrameAtLine> frames_at(record::NodeId node, record::CodeOffset offset,
                                       const symbols::InlineStack& inline_stack);
    /// For a node without Wasm.
    FrameAtLine native_frame(record::NodeId node);
    FrameId library_frame(FrameId caller, std::string_view name);
    [[nodiscard]] bool shows_all() const { return m_all_frames; }

    /// Null if no contract of the record has a debug twin.
    [[nodiscard]] diagnose::TwinLines* twin_lines() const { return m_twin_lines.get(); }
    [[nodiscard]] bool has_twin(record::NodeId node) const {
        return m_twin_lines && m_twin_lines->covers(node);
    }
    /// These give all frames from the invocation's entry on. `node` has a twin, and may be a site.
    std::vector<FrameAtLine> twin_frames(const diagnose::Activation& in_twin);
    std::vector<FrameAtLine> twin_frames(record::NodeId node, const diagnose::LineMatch& match);
    std::vector<FrameAtLine> twin_frames(record::NodeId node, record::CodeOffset offset);

    FrameId add(const Frame& frame);
    [[nodiscard]] bool is_inlined(FrameId frame) const {
        return m_profile.frames[frame].kind == FrameKind::inlined;
    }
    /// Whether they differ at most in being uncertain.
    [[nodiscard]] bool is_same_function(FrameId a, FrameId b) const;
    Location location(record::NodeId node, const symbols::SourceFile* file, uint32_t line);
    /// The contract's own line that is running at an instruction or a site, in that function or its
    /// callers.
    FrameAtLine own_line(record::NodeId node, record::CodeOffset offset);
    /// The own line that led to a node without Wasm. A built-in contract's is that of its caller.
    SourceLine calling_line(record::NodeId native);

    [[nodiscard]] std::string contract_name(record::ContractId contract) const;
    /// A method that the contract exports goes without the name of its type.
    std::string function_name(record::NodeId node, const symbols::Function& function);

    /// Copies the text of each source file that the profile refers to into the profile.
    void embed_sources();

private:
    struct FileOrigin {
        record::NodeId node;
        const symbols::SourceFile* file;
    };

    FrameId function_frame(record::NodeId node, const symbols::Function& function, FrameKind kind);
    FrameAtLine frame_at_line(record::NodeId node, const symbols::SourceFrame& frame,
                              bool is_called);
    void mark(FrameAtLine& frame, diagnose::Certainty certainty);
    const symbols::Function* method_of(record::NodeId node);
    const symbols::Function* find_method(record::NodeId node, const symbols::Function& wrapper,
                                         const std::vector<std::string>& names);

    diagnose::SymbolizedRecord& m_symbolized;
    Profile& m_profile;
    bool m_all_frames;
    std::unique_ptr<diagnose::TwinLines> m_twin_lines;
    /// By a twin's node: the frames of its callers.
    std::unordered_map<record::NodeId, std::vector<FrameAtLine>> m_twin_callers;
    std::map<Frame, FrameId> m_frames;
    std::map<std::tuple<const symbols::Function*, record::NodeId, FrameKind>, FrameId> m_functions;
    std::map<std::pair<const symbols::SourceFile*, record::ContractId>, FileId> m_files;
    std::map<std::string, FileId> m_files_by_origin;
    /// By `FileId`.
    std::vector<FileOrigin> m_origins;
    /// By node: its children, and the entry to the contract call that it is part of.
    std::vector<std::vector<record::NodeId>> m_children;
    std::vector<record::NodeId> m_entries;
    std::unordered_map<record::NodeId, const symbols::Function*> m_methods;
};

}  // namespace costprof::profile
