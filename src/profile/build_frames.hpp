#pragma once

// Chooses the frames that a profile shows for an instruction, and fills its frame and file tables.

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "diagnose/symbolized_record.hpp"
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
    /// For any other node.
    FrameAtLine native_frame(record::NodeId node);

    FrameId add(const Frame& frame);
    Location location(record::NodeId node, const symbols::SourceFile* file, uint32_t line);
    /// The contract's own line that is running at an instruction, in that function or its callers.
    Location own_line(record::NodeId node, record::CodeOffset offset);
    [[nodiscard]] std::string contract_name(record::ContractId contract) const;

    /// Copies the text of each source file that the profile refers to into the profile.
    void embed_sources();

private:
    struct FileOrigin {
        record::NodeId node;
        const symbols::SourceFile* file;
    };

    FrameId function_frame(record::NodeId node, const symbols::Function& function, FrameKind kind);
    const symbols::Function* method_of(record::NodeId node);
    const symbols::Function* find_method(record::NodeId node, const symbols::Function& wrapper,
                                         const std::vector<std::string>& names);

    diagnose::SymbolizedRecord& m_symbolized;
    Profile& m_profile;
    bool m_all_frames;
    std::map<Frame, FrameId> m_frames;
    std::map<std::tuple<const symbols::Function*, record::ContractId, FrameKind>, FrameId>
        m_functions;
    std::unordered_map<const symbols::SourceFile*, FileId> m_files;
    std::map<std::string, FileId> m_files_by_origin;
    /// By `FileId`.
    std::vector<FileOrigin> m_origins;
    /// By node: its children, and the entry to the contract call that it is part of.
    std::vector<std::vector<record::NodeId>> m_children;
    std::vector<record::NodeId> m_entries;
    std::unordered_map<record::NodeId, const symbols::Function*> m_methods;
};

}  // namespace costprof::profile
