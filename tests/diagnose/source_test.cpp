// What is read from Rust source at a line and column. In each text, `@` marks that place.

#include <gtest/gtest.h>

#include <random>

#include "diagnose/rust_expression.hpp"
#include "diagnose/rust_panics.hpp"
#include "diagnose/trap_message.hpp"

namespace costprof::diagnose {
namespace {

struct Marked {
    explicit Marked(const std::string& text)
        : source(text.substr(0, text.find('@')) + text.substr(text.find('@') + 1)),
          tokens(source),
          at(tokens.at(1, static_cast<uint32_t>(text.find('@') + 1))) {}

    std::string source;
    Tokens tokens;
    size_t at;
};

std::string checks(const std::string& text) {
    const Marked marked(text);
    const Operations found = operations_at(marked.tokens, marked.at);
    return std::string(found.indexes ? "index " : "") + (found.can_overflow ? "overflow " : "") +
           (found.divides ? "divide " : "") + (found.compares ? "compare " : "");
}

/// The messages of the panics that depend on the condition at the mark.
std::string decided(const std::string& text) {
    const Marked marked("fn f() { " + text + " }");
    std::string messages;
    for (const WrittenPanic& panic : panics_decided_at(marked.tokens, marked.at))
        messages += panic.message;
    return messages;
}

TEST(Expressions, OnlyOperatorsThatStartAtThePlaceCount) {
    EXPECT_EQ(checks("@a * b / c;"), "overflow divide ");
    EXPECT_EQ(checks("@a + b / c;"), "overflow ");
    EXPECT_EQ(checks("a + @b / c;"), "divide ");
    EXPECT_EQ(checks("@(a + b) / f(c - 1);"), "overflow divide ");
    EXPECT_EQ(checks("@a * b / SCALE;"), "overflow ");
    EXPECT_EQ(checks("@self.total /= n;"), "divide ");
    EXPECT_EQ(checks("@x.get::<Vec<u8>>()[i] as u64 - 1 > y {"), "index overflow compare ");
    EXPECT_EQ(checks("@f(a + b[i]);"), "");
    EXPECT_EQ(checks("@vec![a];"), "");
    EXPECT_EQ(checks("@a = b + c;"), "");
}

TEST(Expressions, CommentsAndLiteralsAreNotCode) {
    EXPECT_EQ(checks("@a /* / b /* + */ c */ ;"), "");
    EXPECT_EQ(checks(R"(@f("a) / \" b", ')', r#"") / "#) + 1;)"), "overflow ");
    EXPECT_EQ(checks("@f::<'a>(x) / y;"), "divide ");
}

TEST(Panics, ATestLeadsToThePanicThatItDecides) {
    EXPECT_EQ(decided(R"(if @a { panic!("1") } if b { panic!("2") })"), "1");
    EXPECT_EQ(decided(R"(if f(@a) { x() } else { core::panic!("1") })"), "1");
    EXPECT_EQ(decided(R"(if @a { return 1; } todo!("1"))"), "1");
    EXPECT_EQ(decided(R"(assert!(f(@a, "x") && b, "1");)"), "1");
    EXPECT_EQ(decided(R"(m.@get(k).map(f).expect("1").g().expect("2");)"), "1");
    EXPECT_EQ(decided(R"(m.@get(k).unwrap_or_else(|| panic!("1"));)"), "1");
    EXPECT_EQ(decided(R"(let Some(x) = m.@get(k) else { panic!("1") };)"), "1");
    EXPECT_EQ(decided(R"(let x = m.@get(k); y.expect("2"); x.expect("1");)"), "1");
    EXPECT_EQ(decided(R"(@match a { 1 => panic!("1"), 2 => { panic!("2") } _ => 0 })"), "12");
    EXPECT_EQ(decided(R"(match a { @1 => panic!("1"), _ => 0 })"), "1");
}

TEST(Panics, OneThatAnotherTestDecidesIsNotBlamed) {
    EXPECT_EQ(decided(R"(if @a { if b { panic!("1") } })"), "");
    EXPECT_EQ(decided(R"(if a { @f(); } else { panic!("1") })"), "");
    EXPECT_EQ(decided(R"(@f(); x.expect("1");)"), "");
}

TEST(Panics, AnyTextCanBeRead) {
    const std::vector<std::string> pieces{"(",     ")",      "{",      "}",  "[", "]",  "if ",
                                          "else ", "let ",   "match ", "a",  ".", "::", "<",
                                          "!",     "panic!", "unwrap", "\"", "'", "r#", "/*",
                                          ";",     "=>",     "-",      "/",  "\n"};
    std::mt19937 random(1);
    size_t found = 0;
    for (int round = 0; round < 1000; ++round) {
        std::string source;
        for (int left = 30; left > 0; --left) source += pieces[random() % pieces.size()];
        const Tokens tokens(source);
        for (size_t i = 0; i <= tokens.size(); ++i) {
            found += panics_decided_at(tokens, i).size() + (panic_following(tokens, i) ? 1 : 0) +
                     (operations_at(tokens, i).divides ? 1 : 0);
        }
    }
    EXPECT_GT(found, 100);
}

TEST(TrapMessages, ARustPanicGivesItsTextAndPlace) {
    const TrapMessage read = read_trap_message("Panicked at 'it's 'odd', really', src/lib.rs:12:5");
    EXPECT_EQ(read.text, "it's 'odd', really");
    EXPECT_EQ(std::tie(read.file, read.line, read.column), std::make_tuple("src/lib.rs", 12U, 5U));
    EXPECT_EQ(read.kind, std::nullopt);
}

TEST(TrapMessages, TheCompilersMessageGivesTheKind) {
    const auto kind = [](std::string_view message) { return read_trap_message(message).kind; };
    EXPECT_EQ(kind("Panicked at 'attempt to divide with overflow', a.rs:1:1"), Panic::overflow);
    EXPECT_EQ(kind("Panicked at 'attempt to divide by zero', a.rs:1:1"), Panic::division_by_zero);
    EXPECT_EQ(kind("Natural subtraction underflow"), Panic::overflow);
    EXPECT_EQ(kind("assertion failed at main.mo:3.5-3.17"), Panic::assertion);
    EXPECT_EQ(kind("Panicked at 'attempt to withdraw', a.rs:1:1"), std::nullopt);
    EXPECT_EQ(kind("Panicked at ', "), std::nullopt);
}

}  // namespace
}  // namespace costprof::diagnose
