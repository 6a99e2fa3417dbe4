// Checks that a canister's calls of the management canister, with any arguments and in any order,
// get a reply or a reject.

#include "icp/management/management.hpp"

#include <fuzzer/FuzzedDataProvider.h>

#include <array>

#include "harness.hpp"
#include "icp/system/load_code.hpp"

namespace {

using namespace costprof;

/// A method, and the fields of its argument. `$` and a letter is a hole, which `hole` fills.
constexpr std::pair<const char*, std::string_view> calls[] = {
    {"create_canister", "settings = opt $S"},
    {"update_settings", "canister_id = $p; settings = $S"},
    {"canister_status", "canister_id = $p"},
    {"deposit_cycles", "canister_id = $p"},
    {"start_canister", "canister_id = $p"},
    {"stop_canister", "canister_id = $p"},
    {"delete_canister", "canister_id = $p"},
    {"install_code", "canister_id = $p; mode = $M; wasm_module = $w; arg = $b"},
    {"uninstall_code", "canister_id = $p"},
    {"upload_chunk", "canister_id = $p; chunk = $w"},
    {"stored_chunks", "canister_id = $p"},
    {"clear_chunk_store", "canister_id = $p"},
    {"install_chunked_code",
     "target_canister = $p; store_canister = opt $p; mode = $M; wasm_module_hash = $h; arg = $b;"
     "chunk_hashes_list = vec { record { hash = $h } }"},
    {"http_request",
     "url = $t; headers = vec { record { name = $t; value = $t } }; body = opt $b;"
     "max_response_bytes = opt $n"},
    {"ecdsa_public_key", "key_id = $E; derivation_path = vec { $b; $b }; canister_id = opt $p"},
    {"sign_with_ecdsa", "key_id = $E; derivation_path = vec { $b }; message_hash = $h"},
    {"schnorr_public_key", "key_id = $K; derivation_path = vec { $b }"},
    {"sign_with_schnorr",
     "key_id = $K; derivation_path = vec {}; message = $b;"
     "aux = opt variant { bip341 = record { merkle_root_hash = $h } }"},
};

/// The first two exist, and the first is the caller.
icp::Principal known_id(int number) {
    return icp::canister_id_from(std::to_string(number));
}

std::string hole(char kind, FuzzedDataProvider& choices) {
    static const Bytes empty_module{0, 'a', 's', 'm', 1, 0, 0, 0};
    const auto one_of = [&](std::initializer_list<const char* const> texts) {
        return choices.PickValueInArray<const char*>(texts);
    };
    const auto any_blob = [&] {
        return icp::blob_text(as_bytes(choices.ConsumeRandomLengthString(64)));
    };
    switch (kind) {
        case 'p':
            return icp::principal_text(known_id(choices.ConsumeIntegralInRange(0, 2)));
        case 'n':
            return std::to_string(choices.ConsumeIntegral<uint64_t>());
        case 't':
            return one_of({R"("key_1")", R"("")", R"("https://example.org/a")", R"("\n\u{202e}")"});
        case 'w':
            return choices.ConsumeBool() ? any_blob() : icp::blob_text(empty_module);
        case 'h':
            if (choices.ConsumeBool()) return any_blob();
            return icp::blob_text(*from_hex(
                icp::hashed_module(std::make_shared<const Bytes>(empty_module), {}).hash));
        case 'M':
            return one_of({"variant { install }", "variant { reinstall }",
                           "variant { upgrade = null }",
                           "variant { upgrade = opt record { wasm_memory_persistence = opt variant "
                           "{ keep } } }"});
        case 'S':
            return one_of(
                {"record { controllers = opt vec { $p; $p }; wasm_memory_limit = opt $n }",
                 "record { environment_variables = opt vec { record { name = $t; value = $t } } }",
                 "record { log_visibility = opt variant { allowed_viewers = vec { $p } } }",
                 "record { compute_allocation = opt $n; freezing_threshold = opt $n }"});
        case 'E':
            return "record { name = $t; curve = variant { secp256k1 } }";
        case 'K':
            return one_of({"record { name = $t; algorithm = variant { ed25519 } }",
                           "record { name = $t; algorithm = variant { bip340secp256k1 } }"});
        default:
            return any_blob();
    }
}

std::string filled(std::string_view pattern, FuzzedDataProvider& choices) {
    std::string text(pattern);
    for (size_t at = 0; (at = text.find('$', at)) != std::string::npos;) {
        const char kind = text[at + 1];
        const std::string filling = hole(kind, choices);
        text.replace(at, 2, filling);
        // A capital's filling has holes of its own.
        if (kind >= 'a') at += filling.size();
    }
    return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    FuzzedDataProvider choices(data, size);
    icp::Subnet subnet;
    subnet.load = [](std::shared_ptr<const Bytes> module, const icp::Canister*) {
        return icp::NamedCode{icp::load_code(icp::hashed_module(std::move(module), {}))};
    };
    const icp::Principal caller = known_id(0);
    for (const icp::Principal& id : {caller, known_id(1)})
        subnet.canisters.try_emplace(id, icp::to_text(id), id)
            .first->second.settings.controllers = {caller};
    icp::Meter meter;
    constexpr int most_calls = 8;
    for (int call = 0; call < most_calls && choices.remaining_bytes() > 0; ++call) {
        const auto [method, fields] = choices.PickValueInArray(calls);
        icp::Request request{.method = method,
                             .cycles = icp::Cycles{1} << choices.ConsumeIntegralInRange(0, 127)};
        request.argument = icp::management_interface().encode(
            icp::Slot::arguments, method, fmt::format("(record {{ {} }})", filled(fields, choices)),
            {});
        while (choices.ConsumeIntegralInRange(0, 7) == 7) {
            const auto at = choices.ConsumeIntegralInRange<size_t>(0, request.argument.size() - 1);
            request.argument[at] = choices.ConsumeIntegral<uint8_t>();
        }
        const auto result =
            icp::call_management(subnet, meter, request, caller, icp::Sender::canister);
        fuzz::require(result && result->response.refund <= request.cycles,
                      "it is answered, and refunds no more than was sent");
    }
    return 0;
}
