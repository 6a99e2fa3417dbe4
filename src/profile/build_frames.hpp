#pragma once

// Which frames a profile shows for a place in the code, and their entries in its tables.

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
    /// It is the function that the contract's caller named. Until that really runs, it stands in
    /// for the SDK's code around it, at the line of its declaration.
    bool is_method = false;
    bool is_placeholder = false;

    /// Whether it takes the place of the step before it, instead of nesting.
    [[nodiscard]] bool replaces(const FrameAtLine& previous) const {
        return previous.is_placeholder && is_method && frame == previous.frame;
    }
};

class FrameTable {
public:
    FrameTable(diagnose::SymbolizedRecord& symbolized, Profile& profile, bool all_frames);

    /// Of a Wasm function's node, outermost first. Empty if all are folded into the caller.
    std::vector<FrameAtLine> visible_frames(record::NodeId node,
                                            std::span<const symbols::SourceFrame> inline_stack);
    /// Of any other node.
    FrameAtLine native_frame(record::NodeId node);

    FrameId add(const Frame& frame);
    Location location(record::NodeId node, const symbols::SourceFile* file, uint32_t line);
    /// The contract's own line that is running at an instruction, in that function or its callers.
    Location own_line(record::NodeId node, record::CodeOffset offset);
    [[nodiscard]] std::string contract_name(record::ContractId contract) const;

    /// Reads the text of each file that a frame or a line is in.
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
