#include "diagnose/rust_panics.hpp"

#include "diagnose/rust_expression.hpp"
#include "diagnose/words.hpp"

namespace costprof::diagnose {
namespace {

using WrittenPanics = std::vector<WrittenPanic>;

std::string first_literal(const Tokens& tokens, size_t open) {
    for (size_t i = open + 1; !tokens.ends_group(i); i = tokens.after(i)) {
        const std::string_view text = tokens.text(i);
        const bool whole_argument = i == open + 1 || tokens.text(i - 1) == ",";
        if (whole_argument && text.size() >= 2 && text.starts_with('"')) {
            return std::string(text.substr(1, text.size() - 2));
        }
    }
    return "";
}

std::optional<Panic> kind_of_macro(std::string_view name) {
    if (is_one_of(name, {"panic", "unreachable", "todo", "unimplemented"})) {
        return Panic::explicit_panic;
    }
    if (name.starts_with("debug_")) name.remove_prefix(6);
    if (is_one_of(name, {"assert", "assert_eq", "assert_ne"})) return Panic::assertion;
    return std::nullopt;
}

std::optional<WrittenPanic> unconditional_panic_at(const Tokens& tokens, size_t i) {
    auto panic = tokens.text(i - 1) == "::" ? std::nullopt : panic_at(tokens, i);
    return panic && panic->kind == Panic::explicit_panic ? panic : std::nullopt;
}

/// Adds the panics that always run when the block, or one arm of a `match`, runs.
void add_panics_in(const Tokens& tokens, size_t open, WrittenPanics& found) {
    if (open >= tokens.size()) return;
    for (size_t i = open + 1; !tokens.ends_group(i); i = tokens.after(i)) {
        if (const auto panic = unconditional_panic_at(tokens, i)) found.push_back(*panic);
        if (tokens.text(i) != "{" || !is_one_of(tokens.text(i - 1), {"=>", "|", "||"})) continue;
        for (size_t inner = i + 1; !tokens.ends_group(inner); inner = tokens.after(inner)) {
            if (const auto panic = unconditional_panic_at(tokens, inner)) found.push_back(*panic);
        }
    }
}

/// The first `unwrap`, or closure that panics, in the chain of calls that starts at `first`.
WrittenPanics panics_in_calls(const Tokens& tokens, size_t first) {
    WrittenPanics found;
    const size_t end = end_of_operand(tokens, first);
    for (size_t i = first; i < end && found.empty(); i = tokens.after(i)) {
        if (tokens.text(i - 1) != ".") continue;
        if (const auto panic = panic_at(tokens, i)) found.push_back(*panic);
        if (tokens.text(i).ends_with("_else") || tokens.text(i) == "map_err") {
            add_panics_in(tokens, i + 1, found);
        }
    }
    return found;
}

/// The `if`, `match`, loop or `let` whose head holds the token, inside the same brackets.
size_t head_keyword(const Tokens& tokens, size_t i) {
    for (size_t back = i; back < tokens.size() && back != tokens[i].parent; --back) {
        const std::string_view text = tokens.text(back);
        if (is_one_of(text, {";", "}", "=>"})) break;
        if (is_one_of(text, {")", "]"})) back = tokens[back].partner;
        const bool binds =
            text == "let" && !is_one_of(tokens.text(back - 1), {"if", "while", "&&"});
        if (binds || is_one_of(text, {"if", "match", "while", "for"})) return back;
    }
    return Tokens::none;
}

/// The panics in the blocks of an `if`, `match` or loop; if none, one that directly follows them.
WrittenPanics panics_in_arms(const Tokens& tokens, size_t from) {
    WrittenPanics found;
    size_t block = tokens.next_in_statement(from, "{");
    while (block != Tokens::none) {
        add_panics_in(tokens, block, found);
        const size_t next = tokens.after(block);
        if (tokens.text(next) != "else") {
            const auto following = unconditional_panic_at(tokens, next);
            if (following && found.empty()) found.push_back(*following);
            break;
        }
        if (tokens.text(next + 1) == "if" && !found.empty()) break;
        block = tokens.next_in_statement(next, "{");
    }
    return found;
}

/// The panics in the `else` of a `let`; without an `else`, those at the variable's first use.
WrittenPanics panics_of_binding(const Tokens& tokens, size_t let) {
    WrittenPanics found;
    const size_t otherwise = tokens.next_in_statement(let, "else");
    if (otherwise != Tokens::none) add_panics_in(tokens, otherwise + 1, found);
    const size_t name = tokens.text(let + 1) == "mut" ? let + 2 : let + 1;
    const size_t end = tokens.next_in_statement(let, ";");
    if (otherwise != Tokens::none || end == Tokens::none) return found;

    for (size_t i = end; i < std::min(tokens[tokens[let].parent].partner, tokens.size()); ++i) {
        if (tokens.text(i) != tokens.text(name) || tokens.text(i - 1) == ".") continue;
        found = panics_in_calls(tokens, i);
        const size_t keyword = head_keyword(tokens, i);
        const bool tested = is_one_of(tokens.text(keyword), {"if", "match"});
        return found.empty() && tested ? panics_in_arms(tokens, i) : found;
    }
    return found;
}

bool is_in_pattern(const Tokens& tokens, size_t i) {
    const size_t body = tokens[i].parent;
    if (tokens.text(body) != "{" || tokens.text(head_keyword(tokens, body - 1)) != "match") {
        return false;
    }
    return tokens.next_in_statement(i, "=>") < tokens.next_in_statement(i, ",");
}

}  // namespace

std::optional<WrittenPanic> panic_at(const Tokens& tokens, size_t i) {
    size_t name = i;
    while (tokens.is_word(name) && tokens.text(name + 1) == "::") name += 2;
    const std::string_view text = tokens.text(name);
    const bool is_macro = tokens.is_word(name) && tokens.text(name + 1) == "!";
    std::optional<Panic> kind = is_macro ? kind_of_macro(text) : std::nullopt;
    if (is_one_of(text, {"unwrap", "expect", "unwrap_err", "expect_err", "unwrap_optimized"}) &&
        tokens.text(name + 1) == "(") {
        kind = Panic::unwrap;
    }
    if (!kind) return std::nullopt;
    return WrittenPanic{*kind, tokens[i].line, tokens[i].column,
                        first_literal(tokens, is_macro ? name + 2 : name + 1)};
}

WrittenPanics panics_decided_at(const Tokens& tokens, size_t i) {
    if (const auto panic = panic_at(tokens, i)) return {*panic};
    for (; i < tokens.size(); i = tokens[i].parent) {
        if (auto found = panics_in_calls(tokens, i); !found.empty()) return found;
        const size_t keyword = head_keyword(tokens, i);
        if (tokens.text(keyword) == "let") return panics_of_binding(tokens, keyword);
        if (keyword != Tokens::none) return panics_in_arms(tokens, i);

        const size_t open = tokens[i].parent;
        WrittenPanics found;
        if (is_in_pattern(tokens, i)) add_panics_in(tokens, open, found);
        if (tokens.text(open) != "(") return found;
        if (tokens.text(open - 1) == "!") {
            if (const auto panic = panic_at(tokens, open - 2)) return {*panic};
        }
    }
    return {};
}

std::optional<WrittenPanic> panic_following(const Tokens& tokens, size_t i) {
    while (is_one_of(tokens.text(tokens[i].parent), {"(", "["})) i = tokens[i].parent;
    for (; !tokens.ends_group(i); i = tokens.after(i)) {
        if (auto panic = unconditional_panic_at(tokens, i)) return panic;
    }
    return std::nullopt;
}

}  // namespace costprof::diagnose
