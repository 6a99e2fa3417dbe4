#include "soroban/xdr/transaction.hpp"

#include "soroban/xdr/bridge.hpp"

namespace costprof::soroban {
namespace {

static_assert(static_cast<int>(OperationKind::create) ==
              static_cast<int>(formats::OperationKind::create));

formats::Resources resources_to_rust(const DeclaredResources& declared) {
    formats::Resources resources{.read_only = to_rust_list(declared.read_only),
                                 .read_write = to_rust_list(declared.read_write),
                                 .instructions = declared.instructions,
                                 .disk_read_bytes = declared.disk_read_bytes,
                                 .write_bytes = declared.write_bytes,
                                 .resource_fee = declared.resource_fee};
    for (const uint32_t index : declared.archived) resources.archived.push_back(index);
    return resources;
}

DeclaredResources resources_from_rust(const formats::Resources& resources) {
    return {.read_only = from_rust(resources.read_only),
            .read_write = from_rust(resources.read_write),
            .archived = {resources.archived.begin(), resources.archived.end()},
            .instructions = resources.instructions,
            .disk_read_bytes = resources.disk_read_bytes,
            .write_bytes = resources.write_bytes,
            .resource_fee = resources.resource_fee};
}

}  // namespace

std::vector<Bytes> DeclaredResources::footprint() const {
    std::vector<Bytes> keys = read_only;
    keys.insert(keys.end(), read_write.begin(), read_write.end());
    return keys;
}

Bytes DeclaredResources::xdr() const {
    return ask_for_xdr([&] { return formats::resources_xdr(resources_to_rust(*this)); });
}

void check_envelope(ByteView envelope) {
    ask_bridge([&] { formats::check_envelope(to_rust(envelope)); });
}

Transaction read_transaction(ByteView envelope) {
    const auto read = ask_bridge([&] { return formats::read_transaction(to_rust(envelope)); });
    return {.source_account = from_rust(read.source_account),
            .host_function = from_rust(read.host_function),
            .auth = from_rust(read.auth),
            .simulated = read.simulated,
            .resources = resources_from_rust(read.resources),
            .operation = static_cast<OperationKind>(read.operation),
            .contract = std::string(read.contract),
            .function = std::string(read.function),
            .size_bytes = read.size_bytes,
            .signature_bytes = read.signature_bytes};
}

Bytes rewrite_transaction(ByteView envelope, const std::vector<Bytes>& auth,
                          const DeclaredResources& resources) {
    return ask_for_xdr([&] {
        return formats::rewrite_transaction(to_rust(envelope), slice_of(to_rust_list(auth)),
                                            resources_to_rust(resources));
    });
}

Bytes account_id(const std::string& account) {
    return ask_for_xdr([&] { return formats::account_id(account); });
}

Bytes make_envelope(ByteView source_account, ByteView host_function, const std::vector<Bytes>& auth,
                    const DeclaredResources& resources) {
    return ask_for_xdr([&] {
        return formats::make_envelope(to_rust(source_account), to_rust(host_function),
                                      slice_of(to_rust_list(auth)), resources_to_rust(resources));
    });
}

Hash transaction_hash(ByteView envelope, const Hash& network_id) {
    return ask_bridge([&] { return formats::transaction_hash(to_rust(envelope), network_id); });
}

std::string account_of_id(ByteView id) {
    return std::string(ask_bridge([&] { return formats::account_of_id(to_rust(id)); }));
}

}  // namespace costprof::soroban
