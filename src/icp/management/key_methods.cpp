// Random bytes and threshold signatures. Each run gives the same, so that profiles can be compared.

#include <array>

#include "bridge/formats.hpp"
#include "icp/management/method.hpp"
#include "icp/system/load_code.hpp"
#include "support/text.hpp"

namespace costprof::icp::management {
namespace {
using formats::SignatureScheme;

constexpr size_t max_path_elements = 255;

Response raw_rand(Call& call) {
    const std::string seed = fmt::format("raw_rand {}", call.subnet.random_draws++);
    return call.reply(blob_text(sha256(as_bytes(seed))));
}

[[noreturn]] void refuse_key(const Call& call, std::string_view reason) {
    reject(RejectCode::canister_reject, "RejectedMessage",
           fmt::format("{} request failed: {}", call.request.method, reason));
}

formats::ThresholdKey key_of(const Call& call, const Principal& owner) {
    const nlohmann::json& id = call.argument.at("key_id");
    const std::string name = id.at("name");
    if (!fees::signature(name)) {
        refuse_key(call, fmt::format("Requested unknown threshold key: {}, existing keys: [key_1, "
                                     "test_key_1, dfx_test_key]",
                                     name));
    }
    const nlohmann::json& path = call.argument.at("derivation_path");
    if (path.size() > max_path_elements)
        refuse_key(call, fmt::format("a derivation path has at most {} parts", max_path_elements));
    formats::ThresholdKey key{SignatureScheme::Ecdsa, name};
    if (id.contains("algorithm")) {
        key.scheme = id.at("algorithm").contains("ed25519") ? SignatureScheme::Ed25519
                                                            : SignatureScheme::Bip340;
    }
    const auto add = [&](const Bytes& bytes) {
        key.path.emplace_back();
        std::ranges::copy(bytes, std::back_inserter(key.path.back().bytes));
    };
    add(owner);
    for (const nlohmann::json& element : path) add(bytes_of(element));
    return key;
}

Response public_key(Call& call) {
    const nlohmann::json& owner = call.argument.at("canister_id");
    const formats::ExtendedPublicKey found = formats::threshold_public_key(
        key_of(call, owner.is_null() ? call.caller : bytes_of(owner)));
    return call.reply(fmt::format("record {{ public_key = {}; chain_code = {} }}",
                                  blob_text({found.key.data(), found.key.size()}),
                                  blob_text(found.chain_code)));
}

Response sign(Call& call) {
    constexpr size_t hash_size = 32;
    const formats::ThresholdKey key = key_of(call, call.caller);
    const bool is_ecdsa = key.scheme == SignatureScheme::Ecdsa;
    const Bytes message = bytes_of(call.argument.at(is_ecdsa ? "message_hash" : "message"));
    if (is_ecdsa && message.size() != hash_size) refuse_key(call, "message_hash must be 32 bytes");
    const nlohmann::json aux = call.argument.value("aux", nlohmann::json());
    const Bytes root = aux.is_null() ? Bytes() : bytes_of(aux.at("bip341").at("merkle_root_hash"));
    if (!aux.is_null() &&
        (key.scheme != SignatureScheme::Bip340 || (!root.empty() && root.size() != hash_size))) {
        refuse_key(call, "bip341 takes a bip340secp256k1 key, and a Merkle root of 0 or 32 bytes");
    }
    call.charge(Fee::signatures, fees::signature(std::string(key.name)).value());
    if (const Response* answer = call.subnet.answer_to(call.request)) return *answer;
    const rust::Slice<const uint8_t> signed_bytes(message.data(), message.size());
    const auto signature = aux.is_null() ? formats::threshold_sign(key, signed_bytes)
                                         : formats::threshold_sign_taproot(
                                               key, signed_bytes, {root.data(), root.size()});
    return call.reply(fmt::format("record {{ signature = {} }}", blob_text(signature)));
}

}  // namespace

std::span<const Method> key_methods() {
    static constexpr auto methods = std::to_array<Method>({
        {"raw_rand", raw_rand},
        {"ecdsa_public_key", public_key},
        {"schnorr_public_key", public_key},
        {.name = "sign_with_ecdsa", .body = sign, .reads_answer = true},
        {.name = "sign_with_schnorr", .body = sign, .reads_answer = true},
    });
    return methods;
}

}  // namespace costprof::icp::management
