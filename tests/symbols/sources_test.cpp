#include "symbols/sources.hpp"

#include "symbols/examples.hpp"

namespace costprof::symbols {
namespace {

namespace fs = std::filesystem;

bool any_text(const std::string& /*text*/) {
    return true;
}

/// The pool example, opened in an empty folder, where no source is near.
class FarFromSource : public ::testing::Test {
protected:
    FarFromSource() { fs::current_path(m_folder.path()); }
    ~FarFromSource() override { fs::current_path(m_before); }

    std::optional<std::string> source(const std::string& path, std::vector<fs::path> roots = {}) {
        Opened pool(example_bytes("pool"), m_folder / "pool.wasm", std::move(roots));
        const SourceFile* file = nullptr;
        pool.resolve_all([&](uint32_t, const InlineStack& inline_stack) {
            for (const SourceFrame& frame : inline_stack) {
                if (frame.file != nullptr && frame.file->path.ends_with(path)) file = frame.file;
            }
        });
        const std::string* text = pool.symbols.source(*file);
        m_changed = pool.symbols.changed_sources();
        return text != nullptr ? std::optional(*text) : std::nullopt;
    }

    const fs::path m_before = fs::current_path();
    const std::string m_text =
        read_text_file(testing::source_path("examples/soroban/pool/src/pool.rs"), "source");
    testing::TempDir m_folder;
    std::set<std::string> m_changed;
};

TEST_F(FarFromSource, NothingIsFoundOrReportedAsChanged) {
    EXPECT_EQ(source("src/pool.rs"), std::nullopt);
    EXPECT_TRUE(m_changed.empty());
}

TEST_F(FarFromSource, ARootMayBeTheRepositoryTheWorkspaceOrTheCrate) {
    for (const char* root : {"", "examples/soroban", "examples/soroban/pool"}) {
        EXPECT_EQ(source("src/pool.rs", {testing::source_path(root)}), m_text) << root;
    }
}

TEST_F(FarFromSource, AFileWhoseFunctionsHaveMovedIsRefused) {
    m_folder.write("src/pool.rs", m_text);
    EXPECT_EQ(source("src/pool.rs"), m_text);
    m_folder.write("src/pool.rs", "// One more line.\n" + m_text);
    EXPECT_EQ(source("src/pool.rs"), std::nullopt);
    EXPECT_EQ(m_changed, std::set<std::string>{"src/pool.rs"});
}

TEST_F(FarFromSource, AnotherFileOfTheSameNameIsSkipped) {
    m_folder.write("other/src/pool.rs", std::string(500, '\n'));
    EXPECT_EQ(
        source("src/pool.rs", {m_folder / "other", testing::source_path("examples/soroban/pool")}),
        m_text);
}

TEST(Sources, ARemappedRegistryPathIsFoundUnderCargoHome) {
    testing::TempDir cargo;
    cargo.write("registry/src/mirror-0123456789abcdef/maths-1.0.0/src/lib.rs", "fn half() {}");
    setenv("CARGO_HOME", cargo.path().c_str(), 1);
    Sources sources({});
    const SourceFile file = describe_file("index-fedcba9876543210/maths-1.0.0/src/lib.rs", "");
    const FoundSource* found = sources.find(file, {}, any_text);
    ASSERT_NE(found, nullptr);
    EXPECT_EQ(found->text, "fn half() {}");
}

TEST(Sources, OnlySourceFilesAreRead) {
    testing::TempDir folder;
    const fs::path notes = folder.write("notes.txt", "private");
    fs::create_symlink(notes, folder / "link.rs");
    Sources sources({});
    EXPECT_EQ(sources.find(describe_file(notes.string(), ""), {}, any_text), nullptr);
    EXPECT_EQ(sources.find(describe_file((folder / "link.rs").string(), ""), {}, any_text),
              nullptr);
    EXPECT_NE(sources.find(describe_file(folder.write("a.rs", "x").string(), ""), {}, any_text),
              nullptr);
}

TEST(Sources, AMissingRootIsAnError) {
    const testing::TempDir folder;
    EXPECT_THROW(Sources({folder / "absent"}), InputError);
}

}  // namespace
}  // namespace costprof::symbols
