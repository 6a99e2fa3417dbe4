#include "soroban/simulate/upload.hpp"

#include "soroban/host/run.hpp"
#include "soroban/simulate/failure_text.hpp"
#include "soroban/xdr/host_function.hpp"
#include "soroban/xdr/test_key.hpp"
#include "support/error.hpp"

namespace costprof::soroban {

Hash upload_code(LedgerState& state, ByteView module) {
    const Hash hash = sha256(module);
    const Bytes key = code_key(hash);
    if (const auto known = state.ledger.entries.find(key);
        known != state.ledger.entries.end() && known->second.xdr) {
        return hash;
    }
    // A module that is too large for a network is still worth profiling.
    const Case upload{
        .transaction = make_envelope(
            account_id(TestKey(default_source_name).address()), upload_function(module), {},
            {.read_write = {key}, .instructions = UINT32_MAX, .write_bytes = UINT32_MAX}),
        .ledger = {.info = state.ledger.info},
        .config = state.config,
        .max_memory = 1 << 30};
    const Outcome outcome = run_case(upload, state.session.stop);
    if (!outcome.result) {
        throw InputError("the host of protocol {} refuses the module: {}",
                         state.ledger.info.protocol, failure_text(outcome, state, {}));
    }
    state.apply(outcome.changes);
    return hash;
}

}  // namespace costprof::soroban
