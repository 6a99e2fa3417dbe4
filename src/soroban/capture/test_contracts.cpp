#include "soroban/capture/test_contracts.hpp"

#include "soroban/simulate/upload.hpp"

namespace costprof::soroban {
namespace {

std::shared_ptr<const Bytes> code_entry_of(ByteView module, uint32_t protocol) {
    LedgerState state = fresh_state();
    apply_options(state, {}, protocol);
    return state.ledger.entries.at(code_key(upload_code(state, module))).xdr;
}

}  // namespace

UploadedCode uploaded(const LocalModule& module) {
    return {.code = module.code,
            .hash = module.hash,
            .entry = code_entry_of(module.released, module.protocol),
            .protocol = module.protocol,
            .has_constructor = module.spec.find_function(constructor_name) != nullptr};
}

UploadedCode uploaded(Bytes generated) {
    UploadedCode made{.hash = sha256(generated), .entry = code_entry_of(generated, 0)};
    made.code = {.hash = to_hex(made.hash),
                 .bytes = std::make_shared<const Bytes>(std::move(generated)),
                 .is_generated = true};
    return made;
}

}  // namespace costprof::soroban
