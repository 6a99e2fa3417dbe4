// The specification's tests cover what is valid. These cover our own limits.

#include "wasm/limits.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include "support/files.hpp"
#include "testing/errors.hpp"
#include "testing/paths.hpp"
#include "wasm/module.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::wasm {
namespace {

using testing::error_of;
using ::testing::HasSubstr;

void append(Bytes& bytes, const Bytes& more, size_t times = 1) {
    for (size_t i = 0; i < times; ++i) bytes.insert(bytes.end(), more.begin(), more.end());
}

Bytes sized(const Bytes& content) {
    Bytes bytes;
    append_number(bytes, content.size());
    append(bytes, content);
    return bytes;
}

Bytes module_header() {
    return {0, 'a', 's', 'm', 1, 0, 0, 0};
}

/// One function without parameters or results; `body` starts with its locals.
Bytes module_with_body(const Bytes& body) {
    Bytes module = module_header();
    append(module, {1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 10});
    Bytes code{1};
    append(code, sized(body));
    append(module, sized(code));
    return module;
}

std::string refusal_of(Bytes module) {
    return error_of([&] { decode(std::make_shared<const Bytes>(std::move(module))); });
}

Bytes with_locals(uint64_t count) {
    Bytes body{1};
    append_number(body, count);
    append(body, {0x7f, 0x0b});
    return module_with_body(body);
}

Bytes with_nested_blocks(size_t depth) {
    Bytes body{0};
    append(body, {0x02, 0x40}, depth);
    append(body, {0x0b}, depth + 1);
    return module_with_body(body);
}

TEST(Limits, LocalsAreTakenUpToTheLimit) {
    EXPECT_EQ(refusal_of(with_locals(limits::locals)), "no error");
    EXPECT_THAT(refusal_of(with_locals(limits::locals + 1)), HasSubstr("too many locals"));
    EXPECT_THAT(refusal_of(with_locals(UINT32_MAX)), HasSubstr("too many locals"));
}

TEST(Limits, BlocksNestUpToTheLimit) {
    EXPECT_EQ(refusal_of(with_nested_blocks(limits::nesting - 1)), "no error");
    EXPECT_THAT(refusal_of(with_nested_blocks(limits::nesting + 1)), HasSubstr("nest deeper"));
}

TEST(Limits, TheOperandStackIsBounded) {
    Bytes body{0};
    append(body, {0x41, 0}, limits::operands + 1);
    append(body, {0x00, 0x0b});
    EXPECT_THAT(refusal_of(module_with_body(body)), HasSubstr("operand stack is too deep"));
}

TEST(Limits, ACountThatTheFileCannotHoldIsRefusedBeforeAnyAllocation) {
    for (const uint8_t section : Bytes{1, 2, 3, 4, 6, 7, 9, 10, 11}) {
        Bytes module = module_header();
        append(module, {section, 5, 0xff, 0xff, 0xff, 0xff, 0x0f});
        EXPECT_NE(refusal_of(module), "no error") << "section " << int{section};
    }
}

// The specification tests these six cases only as text, which the assembler rejects.
TEST(Limits, A32BitMemoryOrTableCannotHaveASizeOf33Bits) {
    const auto with_sizes = [](bool is_table, const std::vector<uint64_t>& sizes) {
        Bytes content = is_table ? Bytes{1, 0x70} : Bytes{1};
        append_number(content, sizes.size() - 1);
        for (const uint64_t size : sizes) append_number(content, size);
        Bytes module = module_header();
        module.push_back(is_table ? 4 : 5);
        append(module, sized(content));
        return module;
    };
    constexpr uint64_t huge = uint64_t{1} << 32;
    for (const bool is_table : {false, true}) {
        EXPECT_EQ(refusal_of(with_sizes(is_table, {0, 1})), "no error");
        EXPECT_NE(refusal_of(with_sizes(is_table, {huge})), "no error");
        EXPECT_NE(refusal_of(with_sizes(is_table, {huge, huge})), "no error");
        EXPECT_NE(refusal_of(with_sizes(is_table, {0, huge})), "no error");
    }
}

void write_gzip(const std::filesystem::path& path, const Bytes& piece, size_t times) {
    gzFile file = gzopen(path.c_str(), "wb1");
    for (size_t i = 0; i < times; ++i)
        gzwrite(file, piece.data(), static_cast<unsigned>(piece.size()));
    ASSERT_EQ(gzclose(file), Z_OK);
}

TEST(Gzip, IsUnpackedWhateverTheFileIsCalled) {
    const testing::TempDir folder;
    write_gzip(folder / "packed.wasm", with_locals(3), 1);
    EXPECT_EQ(*read_module_file(folder / "packed.wasm"), with_locals(3));
}

TEST(Gzip, ThatIsCutShortIsRefused) {
    testing::TempDir folder;
    write_gzip(folder / "whole.gz", with_nested_blocks(1000), 1);
    const Bytes whole = read_file(folder / "whole.gz", "module");
    const auto cut = folder.write("cut.gz", as_text(ByteView(whole).first(whole.size() - 9)));
    EXPECT_THAT(error_of([&] { read_module_file(cut); }), HasSubstr("truncated or damaged"));
}

TEST(Gzip, ThatUnpacksPastTheLimitIsRefused) {
    const testing::TempDir folder;
    const Bytes megabyte(size_t{1} << 20);
    write_gzip(folder / "bomb.gz", megabyte, limits::module_bytes / megabyte.size() + 1);
    EXPECT_THAT(error_of([&] { read_module_file(folder / "bomb.gz"); }),
                HasSubstr("unpacks to more than the limit"));
}

}  // namespace
}  // namespace costprof::wasm
