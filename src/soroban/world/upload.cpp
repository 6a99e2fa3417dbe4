#include "soroban/world/upload.hpp"

#include <nlohmann/json.hpp>

#include "soroban/world/envelope.hpp"
#include "soroban/world/failure_text.hpp"
#include "soroban/world/test_key.hpp"
#include "support/error.hpp"

namespace costprof::soroban {

Hash upload_code(Chain& chain, ByteView module) {
    const Hash hash = sha256(module);
    const Bytes key = code_key(hash);
    if (const auto known = chain.ledger.entries.find(key);
        known != chain.ledger.entries.end() && known->second.xdr) {
        return hash;
    }
    // A module that is too large for a network is still worth profiling.
    Case upload{.transaction = make_envelope(
                    account_id(TestKey(default_source_name).address()),
                    encode_xdr("HostFunction", {{"upload_contract_wasm", to_hex(module)}}), {},
                    {.read_write = {key}, .instructions = UINT32_MAX, .write_bytes = UINT32_MAX}),
                .ledger = {.info = chain.ledger.info},
                .config = chain.config};
    upload.config.tx_memory_limit = 1 << 30;
    const Outcome outcome = run_case(upload);
    if (!outcome.result) {
        throw InputError("the host of protocol {} refuses the module: {}",
                         chain.ledger.info.protocol, failure_text(outcome, chain, {}));
    }
    chain.apply(outcome.changes);
    return hash;
}

}  // namespace costprof::soroban
