#include "testing/wat.hpp"

#include <stdexcept>

#include "support/process.hpp"

namespace costprof::testing {

Bytes wat(std::string_view text, bool with_names) {
    Command command{.words = {"wat2wasm", "-", "--output=-", "--no-check", "--enable-memory64",
                              "--enable-tail-call", "--enable-annotations"},
                    .input = std::string(text)};
    if (with_names) command.words.emplace_back("--debug-names");
    const Finished finished = run_command(command);
    if (finished.status != 0) throw std::runtime_error("wat2wasm failed: " + finished.err);
    return to_bytes(as_bytes(finished.out));
}

}  // namespace costprof::testing
