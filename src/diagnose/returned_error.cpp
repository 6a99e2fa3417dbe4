#include "diagnose/returned_error.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "diagnose/places.hpp"
#include "diagnose/rust_tokens.hpp"

namespace costprof::diagnose {
namespace {

using record::NodeId;

/// The nodes of one call to a contract, without the contracts that it called.
std::set<NodeId> nodes_of_call(const SymbolizedRecord& symbolized, NodeId entry) {
    std::set<NodeId> nodes{entry};
    for (NodeId id = entry + 1; id < symbolized.record().nodes().size(); ++id) {
        if (symbolized.is_wasm(id) && !symbolized.is_entry(id) &&
            nodes.contains(symbolized.node(id).parent))
            nodes.insert(id);
    }
    return nodes;
}

/// One executed instruction for each of the contract's own functions that ran, with its inline
/// stack cut off at that function.
std::vector<Activation> functions_that_ran(SymbolizedRecord& symbolized, NodeId entry) {
    std::vector<Activation> places;
    std::set<const symbols::Function*> seen;
    for (const NodeId node : nodes_of_call(symbolized, entry)) {
        for (const record::InstructionCost& instruction :
             symbolized.record().instruction_costs(node)) {
            if (instruction.executions == 0) continue;
            const symbols::InlineStack& inline_stack =
                symbolized.inline_stack(node, instruction.offset);
            for (auto frame = inline_stack.begin(); frame != inline_stack.end(); ++frame) {
                if (frame->is_library() || frame->function->file == nullptr) continue;
                if (!seen.insert(frame->function).second) continue;
                places.push_back({.node = node,
                                  .offset = instruction.offset,
                                  .inline_stack = {inline_stack.begin(), frame + 1}});
            }
        }
    }
    return places;
}

/// The first token of each path in the function's body that ends in the variant.
std::vector<size_t> uses_of(const Tokens& tokens, const symbols::Function& function,
                            std::string_view variant) {
    const std::string_view name =
        std::string_view(function.name).substr(function.name.rfind(':') + 1);
    size_t i = 0;
    while (i < tokens.size() && (tokens[i].line < function.line || tokens.text(i) != "fn" ||
                                 tokens.text(i + 1) != name)) {
        ++i;
    }
    const size_t body = tokens.next_in_statement(i, "{");
    std::vector<size_t> uses;
    for (i = body; i < std::min(tokens[body].partner, tokens.size()); ++i) {
        if (tokens.text(i) == variant && tokens.text(i - 1) == "::") uses.push_back(i - 2);
    }
    return uses;
}

void move_stack_to(SymbolizedRecord& symbolized, Activation place, Stack& stack) {
    Stack inner{std::move(place)};
    while (inner.back().node != stack.back().node) {
        const record::Node& callee = symbolized.node(inner.back().node);
        inner.push_back({.node = callee.parent,
                         .offset = callee.call_site,
                         .inline_stack = symbolized.inline_stack(callee.parent, callee.call_site)});
    }
    stack.pop_back();
    stack.insert(stack.end(), inner.rbegin(), inner.rend());
}

}  // namespace

void place_returned_error(SymbolizedRecord& symbolized, std::string_view variant,
                          Diagnosis& found) {
    const NodeId entry = found.stack.back().node;
    std::map<const symbols::SourceFile*, Tokens> files;
    // Keyed by line, since a wrapper and its method share a name and so find the same uses. The
    // method comes later and replaces the wrapper.
    std::map<std::pair<std::string, uint32_t>, Activation> uses;
    for (Activation& place : functions_that_ran(symbolized, entry)) {
        const symbols::Function& function = *place.inline_stack.back().function;
        const std::string* text = symbolized.symbols(entry).source(*function.file);
        if (text == nullptr) continue;
        const Tokens& tokens = files.try_emplace(function.file, *text).first->second;
        for (const size_t use : uses_of(tokens, function, variant)) {
            place.inline_stack.back() = {&function, function.file, tokens[use].line,
                                         tokens[use].column};
            uses.insert_or_assign({function.file->path, tokens[use].line}, place);
        }
    }
    if (uses.size() == 1) {
        move_stack_to(symbolized, std::move(uses.begin()->second), found.stack);
        add_doubt(found,
                  "the error was returned; of the functions that ran, only this line names it");
        return;
    }
    for (const auto& [line, place] : uses)
        found.candidates.push_back({place.node, place.inline_stack.back()});
    if (found.stack.back().inline_stack.front().function->file != nullptr) {
        add_doubt(found, "the error was returned, so the line that made it is not known");
    }
}

}  // namespace costprof::diagnose
