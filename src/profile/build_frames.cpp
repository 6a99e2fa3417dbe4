#include "profile/build_frames.hpp"

#include <algorithm>
#include <ranges>

#include "wasm/instructions.hpp"

namespace costprof::profile {
namespace {

using record::NodeId;
using symbols::Function;
using symbols::SourceFrame;

/// The body of an `async fn` is a closure in it.
bool is_named(const Function& function, const std::vector<std::string>& names) {
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
        return function.without_type() == name || function.without_type() == name + "::{closure}";
    });
}

/// Unoptimised, a wrapper calls the method itself or through one generated function. Reading their
/// code finds the method even if an argument was refused before it ran.
const Function* find_twin_method(symbols::Symbolizer& twin, uint32_t exported,
                                 const std::vector<std::string>& names) {
    constexpr size_t most_wrappers = 4;
    std::vector<uint32_t> wrappers{exported};
    for (size_t next = 0; next < std::min(wrappers.size(), most_wrappers); ++next) {
        if (!twin.function(wrappers[next]).wraps_method) continue;
        for (wasm::InstructionReader body(twin.module(), wrappers[next]); !body.done();) {
            const wasm::Instruction& call = body.next();
            if (call.opcode != wasm::Opcode::call || call.index < twin.module().imported_functions)
                continue;
            for (const SourceFrame& inlined : twin.inline_stack(wrappers[next], call.offset)) {
                if (inlined.is_own() && is_named(*inlined.function, names)) return inlined.function;
            }
            const Function& callee = twin.function(call.index);
            if (callee.wraps_method) {
                wrappers.push_back(call.index);
            } else if (callee.role != symbols::Role::library && is_named(callee, names)) {
                return &callee;
            }
        }
    }
    return nullptr;
}

std::string_view type_of(const Function& function) {
    return std::string_view(function.name)
        .substr(0, function.name.size() - function.without_type().size());
}

void append(std::vector<FrameAtLine>& frames, const FrameAtLine& frame) {
    if (!frames.empty() && frame.replaces(frames.back())) frames.pop_back();
    frames.push_back(frame);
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
    if (std::ranges::count(symbolized.record().nodes(), record::NodeKind::site,
                           &record::Node::kind) != 0) {
        m_twin_lines = std::make_unique<diagnose::TwinLines>(symbolized, all_frames);
    }
}

FrameAtLine FrameTable::frame_at_line(NodeId node, const SourceFrame& frame, bool is_called) {
    const Function* method = m_all_frames ? nullptr : method_of(m_entries[node]);
    // An `async fn` and its body are two functions with the same declaration.
    const bool is_method = method != nullptr && frame.function->file == method->file &&
                           frame.function->line == method->line &&
                           frame.function->demangled.starts_with(method->demangled) &&
                           (frame.function == method || method->file != nullptr);
    return {function_frame(node, is_method ? *method : *frame.function,
                           is_method || is_called ? FrameKind::function : FrameKind::inlined),
            location(node, frame.file, frame.line), frame.column, frame.is_library(), is_method};
}

std::vector<FrameAtLine> FrameTable::visible_frames(NodeId node,
                                                    std::span<const SourceFrame> inline_stack) {
    const record::Node& own = m_symbolized.node(node);
    const Function* method = m_all_frames ? nullptr : method_of(m_entries[node]);
    std::vector<FrameAtLine> visible;
    for (size_t depth = 0; depth < inline_stack.size(); ++depth) {
        const SourceFrame& frame = inline_stack[depth];
        const bool enters = depth == 0 && m_entries[node] == node;
        if (enters && method != nullptr && method != frame.function) {
            visible.push_back(frame_at_line(node, {method, method->file, method->line}, true));
            visible.back().is_placeholder = true;
        } else if (enters || m_all_frames || frame.is_own()) {
            // A twin inlines next to nothing, so the shipped code says what was inlined.
            const bool is_called =
                own.in_twin ? m_twin_lines->is_called(own.contract, *frame.function) : depth == 0;
            append(visible, frame_at_line(node, frame, enters || is_called));
            visible.back().depth = depth;
        }
    }
    return visible;
}

void FrameTable::mark(FrameAtLine& frame, diagnose::Certainty certainty) {
    frame.uncertain = certainty != diagnose::Certainty::certain;
    if (certainty != diagnose::Certainty::function_unknown || frame.is_method) return;
    Frame uncertain = m_profile.frames[frame.frame];
    uncertain.uncertain = true;
    frame.frame = add(uncertain);
}

std::vector<FrameAtLine> FrameTable::frames_at(NodeId node, record::CodeOffset offset,
                                               const symbols::InlineStack& inline_stack) {
    std::vector<FrameAtLine> visible = visible_frames(node, inline_stack);
    if (m_symbolized.node(node).in_twin) return visible;
    for (FrameAtLine& frame : visible) {
        if (frame.is_placeholder) continue;
        mark(frame,
             diagnose::certainty_of(m_symbolized.symbols(node), offset, inline_stack, frame.depth));
    }
    return visible;
}

std::vector<FrameAtLine> FrameTable::twin_frames(const diagnose::Activation& in_twin) {
    if (!m_twin_callers.contains(in_twin.node)) {
        const diagnose::Stack stack = diagnose::stack_to(m_symbolized, in_twin);
        std::vector<FrameAtLine>& callers = m_twin_callers[in_twin.node];
        for (const diagnose::Activation& caller : std::span(stack).first(stack.size() - 1)) {
            for (const FrameAtLine& frame : visible_frames(caller.node, caller.inline_stack))
                append(callers, frame);
        }
    }
    std::vector<FrameAtLine> frames = m_twin_callers[in_twin.node];
    for (const FrameAtLine& frame : visible_frames(in_twin.node, in_twin.inline_stack))
        append(frames, frame);
    return frames;
}

std::vector<FrameAtLine> FrameTable::twin_frames(NodeId node, const diagnose::LineMatch& match) {
    std::vector<FrameAtLine> frames = twin_frames(match.place.activation());
    const record::ContractId contract = m_symbolized.node(node).contract;
    for (const SourceFrame& frame : match.rest) {
        frames.push_back(
            frame_at_line(node, frame, m_twin_lines->is_called(contract, *frame.function)));
    }
    const auto own = std::ranges::find(frames | std::views::reverse, false, &FrameAtLine::library);
    if (own != frames.rend()) mark(*own, match.certainty);
    return frames;
}

std::vector<FrameAtLine> FrameTable::twin_frames(NodeId node, record::CodeOffset offset) {
    if (m_symbolized.is_wasm(node)) return twin_frames(node, m_twin_lines->match(node, offset));
    const record::Position at = m_symbolized.node(node).twin;
    // Naming only the contract's own frames spares reading the DWARF of all the others.
    if (!m_all_frames) return twin_frames(m_twin_lines->tree().place_of(at).activation());
    return twin_frames(
        {.node = at.node, .inline_stack = m_symbolized.inline_stack(at.node, at.offset)});
}

/// The method that an export's generated wrapper calls; null if the export is not a wrapper.
const Function* FrameTable::method_of(NodeId node) {
    const auto [known, added] = m_methods.try_emplace(node);
    if (!added) return known->second;
    symbols::Symbolizer& module = m_symbolized.symbols(node);
    const uint32_t index = m_symbolized.node(node).function;
    const auto names = module.methods(index);
    if (m_symbolized.node(node).in_twin) {
        known->second = find_twin_method(module, index, names);
    } else if (!names.empty()) {
        known->second = find_method(node, module.function(index), names);
    }
    return known->second;
}

/// Searches the outermost non-library frames that the wrapper reaches.
const Function* FrameTable::find_method(NodeId node, const Function& wrapper,
                                        const std::vector<std::string>& names) {
    const auto first_own = [&](record::CodeOffset offset) -> const Function* {
        for (const SourceFrame& frame : m_symbolized.inline_stack(node, offset)) {
            if (frame.function != &wrapper && frame.is_own()) return frame.function;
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
    const bool is_part = node.kind == record::NodeKind::part && node.parent != record::root_node &&
                         !m_symbolized.is_wasm(node.parent);
    return {add({.kind = FrameKind::overhead,
                 .contract = contract_name(node.contract),
                 .function = node.name,
                 .is_part = is_part})};
}

FrameId FrameTable::library_frame(FrameId caller, std::string_view name) {
    return add({.kind = FrameKind::function,
                .contract = m_profile.frames[caller].contract,
                .function = std::string(name),
                .is_library = true});
}

FrameId FrameTable::add(const Frame& frame) {
    const auto [known, added] = m_frames.try_emplace(frame, m_profile.frames.size());
    if (added) m_profile.frames.push_back(frame);
    return known->second;
}

bool FrameTable::is_same_function(FrameId a, FrameId b) const {
    const Frame& first = m_profile.frames[a];
    const Frame& second = m_profile.frames[b];
    return first.function == second.function && first.declared == second.declared;
}

std::string FrameTable::function_name(NodeId node, const Function& function) {
    const Function* method = method_of(m_entries[node]);
    const std::string_view name = function.without_type();
    const bool is_exported = method != nullptr && type_of(function) == type_of(*method) &&
                             (function.name == method->name ||
                              m_symbolized.symbols(node).module().find_export(name) != nullptr);
    return std::string(is_exported ? name : function.name);
}

FrameId FrameTable::function_frame(NodeId node, const Function& function, FrameKind kind) {
    const auto [known, added] = m_functions.try_emplace({&function, m_entries[node], kind});
    if (added) {
        known->second =
            add({kind, contract_name(m_symbolized.node(node).contract),
                 function_name(node, function), location(node, function.file, function.line)});
    }
    return known->second;
}

Location FrameTable::location(NodeId node, const symbols::SourceFile* file, uint32_t line) {
    if (file == nullptr || line == 0) return {};
    const record::ContractId contract = m_symbolized.node(node).contract;
    const auto [known, added] = m_files.try_emplace({file, contract});
    if (!added) return {known->second, line};

    // Contracts share a library's file. Each has its own lines, even if two run one module.
    const bool shared = file->owner != symbols::SourceFile::Owner::project;
    const std::string origin =
        shared ? file->path : std::to_string(contract) + ":" + file->built_at;
    const auto [same, is_new] = m_files_by_origin.try_emplace(origin, m_profile.files.size());
    if (is_new) {
        m_profile.files.push_back({file->path, contract_name(contract)});
        m_origins.push_back({node, file});
    }
    return {known->second = same->second, line};
}

FrameAtLine FrameTable::own_line(NodeId node, record::CodeOffset offset) {
    for (; m_symbolized.is_wasm(node) || has_twin(node);
         offset = m_symbolized.node(node).call_site, node = m_symbolized.node(node).parent) {
        const auto shown = has_twin(node)
                               ? twin_frames(node, offset)
                               : frames_at(node, offset, m_symbolized.inline_stack(node, offset));
        const auto own =
            std::ranges::find(shown | std::views::reverse, false, &FrameAtLine::library);
        if (own != shown.rend()) return *own;
    }
    return {};
}

SourceLine FrameTable::calling_line(NodeId native) {
    const record::Node* node = &m_symbolized.node(native);
    while (node->parent != record::root_node && !m_symbolized.is_wasm(node->parent) &&
           !has_twin(node->parent)) {
        node = &m_symbolized.node(node->parent);
    }
    const FrameAtLine line = own_line(node->parent, node->call_site);
    return {line.at, line.uncertain};
}

std::string FrameTable::contract_name(record::ContractId contract) const {
    return contract == record::no_contract ? "" : m_symbolized.record().contracts[contract].name;
}

void FrameTable::embed_sources() {
    for (size_t id = 0; id < m_origins.size(); ++id) {
        const auto& [node, file] = m_origins[id];
        if (const symbols::FoundSource* found = m_symbolized.symbols(node).find_source(*file)) {
            m_profile.files[id].text = found->text;
            m_profile.files[id].found_at = found->path.string();
        }
    }
}

}  // namespace costprof::profile
