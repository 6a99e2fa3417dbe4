// Checks that any text is read or refused as each file of a canister project.

#include <cctype>

#include "harness.hpp"
#include "project/canbench.hpp"
#include "project/canisters.hpp"
#include "testing/paths.hpp"

namespace {

/// The readers follow paths, which must not lead out of the target's own folder.
std::string with_paths_inside(std::string text) {
    unsigned char previous = 0;
    for (char& letter : text) {
        const bool may_leave = letter == '\\' || (letter == '/' && std::isalpha(previous) == 0) ||
                               (letter == '.' && previous == '.');
        if (may_leave) letter = '_';
        previous = letter;
    }
    return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    static testing::TempDir folder;
    const std::string text = with_paths_inside(std::string(as_text({data, size})));
    const std::filesystem::path file = folder.write("canbench.yml", text);
    fuzz::accepts([&] { project::read_icp_yaml(file); });
    fuzz::accepts([&] { project::read_dfx_json(file); });
    // Its results are read from the same file, if it says so.
    fuzz::accepts([&] { project::read_canbench(folder.path()); });
    return 0;
}
