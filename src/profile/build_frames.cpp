#include "profile/build_frames.hpp"

#include <algorithm>

namespace costprof::profile {
namespace {

using record::NodeId;
using symbols::Function;
using symbols::SourceFrame;

/// The body of an `async fn` is a closure in it.
bool is_named(const Function& function, const std::vector<std::string>& names) {
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
        return function.name == name || function.name == name + "::{closure}";
    });
}

}  // namespace

FrameTable::FrameTable(diagnose::SymbolizedRecord& symbolized, Profile& profile, bool all_frames)
    : m_symbolized(symbolized),
      m_profile(profile),
      m_all_frames(all_frames),
      m_children(symbolized.record().nodes().size()),
      m_entries(m_children.size()) {
    add({.kind = FrameKind::root, .function = "root"});
    for (NodeId id = 1; id < m_children.size(); ++id) {
        const NodeId parent = symbolized.node(id).parent;
        m_children[parent].push_back(id);
        m_entries[id] = symbolized.is_entry(id) ? id : m_entries[parent];
    }
}

std::vector<FrameAtLine> FrameTable::visible_frames(NodeId node,
                                                    std::span<const SourceFrame> inline_stack) {
    const Function* method = m_all_frames ? nullptr : method_of(m_entries[node]);
    const auto at_line = [&](const SourceFrame& frame) {
        // An `async fn` and its body are two functions with the same declaration.
        const bool is_method = method != nullptr && frame.function->file == method->file &&
                               frame.function->line == method->line &&
                               frame.function->demangled.starts_with(method->demangled) &&
                               (frame.function == method || method->file != nullptr);
        const bool called = is_method || &frame == inline_stack.data();
        return FrameAtLine{function_frame(node, is_method ? *method : *frame.function,
                                          called ? FrameKind::function : FrameKind::inlined),
                           location(node, frame.file, frame.line), frame.column, frame.is_library(),
                           is_method};
    };

    std::vector<FrameAtLine> visible;
    for (const SourceFrame& frame : inline_stack) {
        const bool enters = &frame == inline_stack.data() && m_entries[node] == node;
        if (enters && method != nullptr && method != frame.function) {
            visible.push_back(at_line({method, method->file, method->line}));
            visible.back().is_placeholder = true;
        } else if (enters || m_all_frames || !frame.is_library()) {
            const FrameAtLine frame_at_line = at_line(frame);
            if (!visible.empty() && frame_at_line.replaces(visible.back())) visible.pop_back();
            visible.push_back(frame_at_line);
        }
    }
    return visible;
}

/// The method that an export's generated wrapper calls; null if the export is not a wrapper.
const Function* FrameTable::method_of(NodeId node) {
    const auto [known, added] = m_methods.try_emplace(node);
    if (!added) return known->second;
    symbols::Symbolizer& module = m_symbolized.symbols(node);
    const uint32_t index = m_symbolized.node(node).function;
    const auto names = module.methods(index);
    if (!names.empty()) known->second = find_method(node, module.function(index), names);
    return known->second;
}

/// Searches the outermost non-library frames that the wrapper reaches.
const Function* FrameTable::find_method(NodeId node, const Function& wrapper,
                                        const std::vector<std::string>& names) {
    const auto first_own = [&](record::CodeOffset offset) -> const Function* {
        for (const SourceFrame& frame : m_symbolized.inline_stack(node, offset)) {
            if (frame.function != &wrapper && !frame.is_library()) return frame.function;
        }
        return nullptr;
    };
    const Function* found = nullptr;
    for (const record::InstructionCost& instruction :
         m_symbolized.record().instruction_costs(node)) {
        const Function* own = instruction.billed != 0 ? first_own(instruction.offset) : nullptr;
        if (own != nullptr && is_named(*own, names)) return own;
    }
    for (const NodeId child : m_children[node]) {
        const bool inside = m_symbolized.is_wasm(child) && !m_symbolized.is_entry(child);
        if (found == nullptr && inside &&
            first_own(m_symbolized.node(child).call_site) == nullptr) {
            found = find_method(child, wrapper, names);
        }
    }
    return found;
}

FrameAtLine FrameTable::native_frame(NodeId id) {
    const record::Node& node = m_symbolized.node(id);
    if (node.kind == record::NodeKind::builtin) {
        return {add({FrameKind::builtin, contract_name(node.contract), node.name})};
    }
    if (node.kind == record::NodeKind::host) return {add({FrameKind::host, "", node.name})};
    return {add({FrameKind::overhead, contract_name(node.contract), node.name})};
}

FrameId FrameTable::add(const Frame& frame) {
    const auto [known, added] = m_frames.try_emplace(frame, m_profile.frames.size());
    if (added) m_profile.frames.push_back(frame);
    return known->second;
}

FrameId FrameTable::function_frame(NodeId node, const Function& function, FrameKind kind) {
    const record::ContractId contract = m_symbolized.node(node).contract;
    const auto [known, added] = m_functions.try_emplace({&function, contract, kind});
    if (added) {
        known->second = add({kind, contract_name(contract), function.name,
                             location(node, function.file, function.line)});
    }
    return known->second;
}

Location FrameTable::location(NodeId node, const symbols::SourceFile* file, uint32_t line) {
    if (file == nullptr || line == 0) return {};
    const auto [known, added] = m_files.try_emplace(file);
    if (!added) return {known->second, line};

    // Modules share a library's file; two projects may each have their own "src/lib.rs".
    const record::ContractId contract = m_symbolized.node(node).contract;
    const bool shared = file->owner != symbols::SourceFile::Owner::project;
    const std::string origin =
        shared
            ? file->path
            : std::to_string(m_symbolized.record().contracts[contract].code) + ":" + file->built_at;
    const auto [same, is_new] = m_files_by_origin.try_emplace(origin, m_profile.files.size());
    if (is_new) {
        m_profile.files.push_back({file->path, contract_name(contract)});
        m_origins.push_back({node, file});
    }
    return {known->second = same->second, line};
}

Location FrameTable::own_line(NodeId node, record::CodeOffset offset) {
    for (; m_symbolized.is_wasm(node);
         offset = m_symbolized.node(node).call_site, node = m_symbolized.node(node).parent) {
        const auto shown = visible_frames(node, m_symbolized.inline_stack(node, offset));
        const auto own =
            std::find_if(shown.rbegin(), shown.rend(),
                         [](const FrameAtLine& frame_at_line) { return !frame_at_line.library; });
        if (own != shown.rend()) return own->at;
    }
    return {};
}

std::string FrameTable::contract_name(record::ContractId contract) const {
    return contract == record::no_contract ? "" : m_symbolized.record().contracts[contract].name;
}

void FrameTable::embed_sources() {
    for (size_t id = 0; id < m_origins.size(); ++id) {
        const auto& [node, file] = m_origins[id];
        if (const std::string* text = m_symbolized.symbols(node).source(*file))
            m_profile.files[id].text = *text;
    }
}

}  // namespace costprof::profile
