// Checks that any file is read or refused as the log of a test's calls.

#include "harness.hpp"
#include "soroban/capture/log_reader.hpp"
#include "testing/paths.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    static testing::TempDir folder;
    folder.write("test.calls", as_text({data, size}));
    fuzz::accepts([] {
        const soroban::TestLog log = soroban::list_test_logs(folder.path()).at(0);
        soroban::CallReader::CodeFiles code;
        size_t calls = 0;
        for (soroban::CallReader reader(log, code); reader.next();) ++calls;
        fuzz::require(calls <= log.calls, "each call that is read was counted");
    });
    return 0;
}
