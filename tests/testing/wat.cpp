#include "testing/wat.hpp"

#include <stdexcept>

#include "soroban/xdr/protocols.hpp"
#include "support/process.hpp"
#include "wasm/rewrite.hpp"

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

Bytes as_contract(ByteView module) {
    constexpr std::array<uint8_t, 12> version = {0, 0, 0, 0, 0, 0, 0, soroban::oldest_protocol};
    Bytes contract = to_bytes(module);
    wasm::append_custom_section(contract, "contractenvmetav0", version);
    return contract;
}

}  // namespace costprof::testing
