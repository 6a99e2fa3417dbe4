#include <gmock/gmock.h>

#include <array>
#include <thread>

#include "support/apportion.hpp"
#include "support/bytes.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "support/thread.hpp"
#include "testing/paths.hpp"

namespace costprof {
namespace {
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using namespace std::string_view_literals;

void on_two_threads(const std::function<void(const std::string& name)>& work) {
    std::thread other(work, "other");
    work("main");
    other.join();
}

TEST(Bytes, Base64PadsAndSkipsLineBreaks) {
    EXPECT_EQ(to_base64(as_bytes("cost!")), "Y29zdCE=");
    EXPECT_EQ(to_base64(as_bytes("cost")), "Y29zdA==");
    EXPECT_EQ(from_base64("Y29z\r\ndCE=\n"), to_bytes(as_bytes("cost!")));
    EXPECT_EQ(from_base64("Y29z*"), std::nullopt);
    EXPECT_EQ(from_base64("Y29zd"), std::nullopt);
}

TEST(Bytes, HexRefusesHalfBytesAndSigns) {
    EXPECT_EQ(from_hex("00fF"), (Bytes{0, 255}));
    EXPECT_EQ(to_hex(Bytes{0, 255}), "00ff");
    EXPECT_EQ(from_hex("abc"), std::nullopt);
    EXPECT_EQ(from_hex("-1"), std::nullopt);
}

TEST(Apportion, SharesAreWholeAndSumToTheTotal) {
    using Numbers = std::vector<uint64_t>;
    EXPECT_EQ(apportion(10, Numbers{1, 0, 1, 1}), (Numbers{3, 0, 4, 3}));
    EXPECT_EQ(apportion(1ULL << 62, Numbers{1ULL << 60, 3ULL << 60}),
              (Numbers{1ULL << 60, 3ULL << 60}));
    EXPECT_EQ(apportion(5, Numbers{0, 0}), (Numbers{0, 0}));
}

TEST(Text, PrintableSpellsOutControlsAndKeepsAccents) {
    EXPECT_EQ(printable("é€😀\x1b[2J\n"), "é€😀\\u{1b}[2J\\n");
    EXPECT_EQ(printable("\xc0\x80\xed\xa0\x80"), "�����");
    EXPECT_EQ(printable_lines("a\nb\r"), "a\nb\\u{d}");
}

TEST(Text, TellsARealReplacementCharacterFromBadUtf8) {
    EXPECT_TRUE(is_utf8("é€😀\xef\xbf\xbd"));
    for (const char* bad : {"\x80", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "a\xef\xbf"}) {
        EXPECT_FALSE(is_utf8(bad)) << printable(bad);
    }
}

TEST(Text, SuggestsOnlyWhatIsNear) {
    const std::vector<std::string> names{"mint", "transfer"};
    EXPECT_EQ(suggestion("tranfser", names), "; did you mean 'transfer'?");
    EXPECT_EQ(suggestion("liquidate", names), "");
}

TEST(Text, GroupsThousands) {
    EXPECT_EQ(with_commas(999), "999");
    EXPECT_EQ(with_commas(100'000'000), "100,000,000");
}

TEST(Files, ReadsTextAsWindowsSavesIt) {
    EXPECT_EQ(decode_text(as_bytes("\xef\xbb\xbfx")), "x");
    EXPECT_EQ(decode_text(as_bytes("\xff\xfe\xe9\0\x3d\xd8\0\xde"sv)), "é😀");
    EXPECT_EQ(decode_text(as_bytes("\xfe\xff\0x"sv)), "x");
}

TEST(Files, ReplacesWhatALinkNamesAndLeavesNoDraft) {
    testing::TempDir folder;
    const auto file = folder.write("old.svg", "old");
    std::filesystem::create_symlink(file, folder / "link.svg");
    write_file(folder / "link.svg", "new");
    EXPECT_EQ(read_text_file(file, "output"), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Files, TwoThreadsWriteIntoOneFolder) {
    const testing::TempDir folder;
    on_two_threads([&](const std::string& name) {
        for (int round = 0; round < 200; ++round) {
            const std::string content = name + std::to_string(round) + std::string(50'000, '.');
            ASSERT_NO_THROW(write_file(folder / name, content));
            ASSERT_TRUE(read_text_file(folder / name, "output") == content);
        }
    });
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Files, OverTheLimitAreRefused) {
    testing::TempDir folder;
    const auto file = folder.write("huge.wasm", "");
    std::filesystem::resize_file(file, max_file_size + 1);
    EXPECT_THAT([&] { read_file(file, "module"); },
                ThrowsMessage<InputError>(HasSubstr("over the limit")));
}

TEST(Files, SaysWhyItCannotWrite) {
    const testing::TempDir folder;
    EXPECT_THAT([&] { check_writable(folder / "missing/a.svg"); },
                ThrowsMessage<InputError>(HasSubstr("create the folder")));
    EXPECT_THAT([&] { check_writable(folder.path()); },
                ThrowsMessage<InputError>(HasSubstr("name of a file")));
}

TEST(Process, PassesInputAndEnvironmentAndReportsStatus) {
    const Finished done = run_command({.words = {"sh", "-c", "cat; echo $WORD >&2; exit 3"},
                                       .environment = {{"WORD", "hello"}},
                                       .input = "in"});
    EXPECT_EQ(done.status, 3);
    EXPECT_EQ(done.out, "in");
    EXPECT_EQ(done.err, "hello\n");
    EXPECT_EQ(run_command({.words = {"no-such-program"}}).status, Finished::not_found);
}

TEST(Process, KnowsItsOwnProgram) {
    EXPECT_EQ(own_program().filename(), "support_tests");
    EXPECT_TRUE(is_regular_file(own_program()));
}

TEST(Thread, HasMegabytesOfStackAndIsWaitedFor) {
    size_t written = 0;
    {
        const Thread thread([&] {
            std::array<volatile char, size_t{6} << 20> large;
            for (; written < large.size(); ++written) large[large.size() - 1 - written] = 1;
        });
    }
    EXPECT_EQ(written, size_t{6} << 20);
}

TEST(Process, AMissingFolderOrProgramIsNotFound) {
    testing::TempDir folder;
    EXPECT_EQ(run_command({.words = {"true"}, .directory = folder / "missing"}).status,
              Finished::not_found);
    EXPECT_EQ(run_command({.words = {folder.write("plain", "text")}}).status, Finished::not_found);
    EXPECT_EQ(run_command({.words = {folder.path()}}).status, Finished::not_found);
    EXPECT_EQ(run_command({}).status, Finished::not_found);
}

TEST(Process, TheCommandsOwnPathAndFolderFindTheProgram) {
    testing::TempDir folder;
    std::filesystem::permissions(folder.write("bin/true", "echo ours $1"),
                                 std::filesystem::perms::owner_all);
    const auto run = [&](const std::string& program, const std::optional<std::string>& path) {
        return run_command(
            {.words = {program, "1"}, .directory = folder.path(), .environment = {{"PATH", path}}});
    };
    EXPECT_EQ(run("true", "/missing:" + (folder / "bin").string()).out, "ours 1\n");
    EXPECT_EQ(run("true", "bin").out, "ours 1\n");
    EXPECT_EQ(run("bin/true", "/missing").out, "ours 1\n");
    EXPECT_EQ(run("true", "/missing").status, Finished::not_found);
    EXPECT_EQ(run("true", std::nullopt).status, 0);
    EXPECT_EQ(run_command({.words = {"printenv", "PATH"}, .environment = {{"PATH", std::nullopt}}})
                  .status,
              1);
}

TEST(Process, TwoThreadsShareNoEnvironmentFolderOrDescriptor) {
    const Command list_descriptors{.words = {"ls", "/dev/fd/"}};
    const std::string descriptors = run_command(list_descriptors).out;
    on_two_threads([&](const std::string& name) {
        testing::TempDir folder;
        folder.write("file", name);
        for (int round = 0; round < 30; ++round) {
            const Finished done = run_command({.words = {"sh", "-c", "cat - file; echo $WORD"},
                                               .directory = folder.path(),
                                               .environment = {{"WORD", name}},
                                               .input = name});
            ASSERT_EQ(done.out, fmt::format("{0}{0}{0}\n", name));
        }
    });
    on_two_threads([&](const std::string& /*name*/) {
        for (int round = 0; round < 30; ++round) {
            ASSERT_EQ(run_command(list_descriptors).out, descriptors);
        }
    });
    EXPECT_EQ(environment_variable("WORD"), "");
}

}  // namespace
}  // namespace costprof
