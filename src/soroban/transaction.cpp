#include "soroban/transaction.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"

namespace costprof::soroban {
namespace {

/// The signed transaction that holds the operation: `{tx, signatures}`.
Json& inner_envelope(Json& envelope) {
    if (envelope.contains("tx_v0")) {
        throw InputError("the transaction is of a kind older than contracts, so it calls none");
    }
    return envelope.contains("tx") ? envelope["tx"]
                                   : envelope["tx_fee_bump"]["tx"]["inner_tx"]["tx"];
}

Json& only_operation(Json& transaction) {
    Json& operations = transaction["operations"];
    if (operations.size() != 1) {
        throw InputError("the transaction has {} operations; one that calls a contract has one",
                         operations.size());
    }
    const std::string kind = union_arm(operations[0]["body"]);
    if (kind != "invoke_host_function") {
        throw InputError(
            "the transaction's operation is {}, which runs no contract; only calls, uploads and "
            "deployments (invoke_host_function) can be profiled",
            kind);
    }
    return operations[0];
}

/// Both kinds of `MuxedAccount` end with the key, and an `AccountId` is a zero tag and the key.
Bytes account_of_muxed(const Json& muxed) {
    const Bytes xdr = encode_xdr("MuxedAccount", muxed);
    Bytes account(xdr.end() - sizeof(uint32_t) - sizeof(Hash), xdr.end());
    std::fill_n(account.begin(), sizeof(uint32_t), 0);
    return account;
}

std::vector<Bytes> encode_each(std::string_view type, const Json& values) {
    std::vector<Bytes> encoded;
    for (const Json& value : values) {
        encoded.push_back(encode_xdr(type, value));
    }
    return encoded;
}

Json decode_each(std::string_view type, const std::vector<Bytes>& values) {
    Json decoded = Json::array();
    for (const Bytes& value : values) {
        decoded.push_back(decode_xdr(type, value));
    }
    return decoded;
}

DeclaredResources read_declared_resources(const Json& data) {
    const Json& resources = data["resources"];
    DeclaredResources declared{
        .read_only = encode_each("LedgerKey", resources["footprint"]["read_only"]),
        .read_write = encode_each("LedgerKey", resources["footprint"]["read_write"]),
        .instructions = json_uint32(resources["instructions"]),
        .disk_read_bytes = json_uint32(resources["disk_read_bytes"]),
        .write_bytes = json_uint32(resources["write_bytes"]),
        .resource_fee = json_int64(data["resource_fee"]),
    };
    if (data["ext"].contains("v1")) {
        data["ext"]["v1"]["archived_soroban_entries"].get_to(declared.archived);
    }
    return declared;
}

}  // namespace

std::vector<Bytes> DeclaredResources::footprint() const {
    std::vector<Bytes> keys = read_only;
    keys.insert(keys.end(), read_write.begin(), read_write.end());
    return keys;
}

Bytes DeclaredResources::xdr() const {
    Bytes encoded;
    for (const auto* keys : {&read_only, &read_write}) {
        append_xdr(encoded, static_cast<uint32_t>(keys->size()));
        for (const Bytes& key : *keys) {
            encoded.insert(encoded.end(), key.begin(), key.end());
        }
    }
    for (const uint32_t number : {instructions, disk_read_bytes, write_bytes}) {
        append_xdr(encoded, number);
    }
    return encoded;
}

Transaction read_transaction(ByteView envelope) {
    Json decoded = decode_xdr("TransactionEnvelope", envelope);
    Json& inner = inner_envelope(decoded);
    Json& body = inner["tx"];
    Json& operation = only_operation(body);
    const Json& invocation = operation["body"]["invoke_host_function"];
    const Json& function = invocation["host_function"];
    const Json& source = operation["source_account"];

    Transaction transaction{
        .source_account = account_of_muxed(source.is_null() ? body["source_account"] : source),
        .host_function = encode_xdr("HostFunction", function),
        .auth = encode_each("SorobanAuthorizationEntry", invocation["auth"]),
        .simulated = body["ext"].contains("v1"),
        .size_bytes = static_cast<uint32_t>(
            decoded.contains("tx") ? envelope.size()
                                   : encode_xdr("TransactionEnvelope", {{"tx", inner}}).size()),
    };
    if (transaction.simulated) {
        transaction.resources = read_declared_resources(body["ext"]["v1"]);
    }
    if (function.contains("invoke_contract")) {
        function["invoke_contract"]["contract_address"].get_to(transaction.contract);
        function["invoke_contract"]["function_name"].get_to(transaction.function);
    }
    return transaction;
}

Bytes rewrite_transaction(ByteView envelope, const std::vector<Bytes>& auth,
                          const DeclaredResources& resources) {
    Json decoded = decode_xdr("TransactionEnvelope", envelope);
    Json& body = inner_envelope(decoded)["tx"];
    only_operation(body)["body"]["invoke_host_function"]["auth"] =
        decode_each("SorobanAuthorizationEntry", auth);

    Json data = {{"ext", "v0"},
                 {"resources", decode_xdr("SorobanResources", resources.xdr())},
                 {"resource_fee", resources.resource_fee}};
    if (!resources.archived.empty()) {
        data["ext"] = {{"v1", {{"archived_soroban_entries", resources.archived}}}};
    }
    body["ext"] = {{"v1", data}};
    return encode_xdr("TransactionEnvelope", decoded);
}

Hash transaction_hash(ByteView envelope, const Hash& network_id) {
    const Json decoded = decode_xdr("TransactionEnvelope", envelope);
    const std::string kind = union_arm(decoded);
    return sha256(encode_xdr("TransactionSignaturePayload",
                             {{"network_id", to_hex(network_id)},
                              {"tagged_transaction", {{kind, decoded[kind]["tx"]}}}}));
}

}  // namespace costprof::soroban
