#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "testing/command.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Runs the command in a folder of its own.
class CommandTest : public ::testing::Test {
protected:
    Finished run(Words words) { return run_profiler(std::move(words), folder.path()); }
    /// `limit` is what `ulimit` takes.
    Finished run_under(const std::string& limit, Words words) {
        Command command = profiler_command(std::move(words), folder.path());
        command.words =
            Words{"sh", "-c", "ulimit " + limit + "; exec \"$@\"", "sh"} + command.words;
        return run_command(command);
    }
    /// Each file and folder, with the text of each file.
    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> all;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
            all[entry.path()] = entry.is_regular_file() ? read_text_file(entry, "file") : "";
        return all;
    }
    std::string text_of(std::string_view name) { return read_text_file(folder / name, "output"); }
    nlohmann::json json_of(std::string_view name) { return nlohmann::json::parse(text_of(name)); }
    bool has_file(std::string_view name) { return exists(folder / name); }

    void expect_refusal(const Words& words, const Words& said) {
        const Finished refused = run(words);
        EXPECT_EQ(refused.status, 2) << refused.out << refused.err;
        for (const std::string& part : said) EXPECT_THAT(refused.err, ::testing::HasSubstr(part));
    }

    TempDir folder;
    const Words token{"--wasm", example("token")};
    const Words sorting{"--wasm", example("compute"), "--fn", "sort"};
    const Words of_fifty{"--", "--count", "50"};
};

}  // namespace costprof::testing
