#include "soroban/xdr/entries.hpp"

#include "soroban/xdr/bridge.hpp"

namespace costprof::soroban {

static_assert(static_cast<int>(InstanceExecutable::Kind::reference) ==
              static_cast<int>(formats::ExecutableKind::reference));

Bytes entry_key(ByteView entry) {
    return ask_for_xdr([&] { return formats::entry_key(to_rust(entry)); });
}

uint32_t entry_last_modified(ByteView entry) {
    return ask_bridge([&] { return formats::entry_last_modified(to_rust(entry)); });
}

Bytes entry_code(ByteView entry) {
    return from_rust(ask_bridge([&] { return formats::entry_code(to_rust(entry)); }));
}

Value entry_value(ByteView entry) {
    return from_rust(ask_bridge([&] { return formats::entry_value(to_rust(entry)); }));
}

InstanceExecutable entry_executable(ByteView entry) {
    const auto found = ask_bridge([&] { return formats::entry_executable(to_rust(entry)); });
    return {static_cast<InstanceExecutable::Kind>(found.kind), found.code_hash,
            from_rust(found.reference)};
}

std::map<Bytes, Bytes> instance_storage(ByteView entry) {
    const auto items = ask_bridge([&] { return formats::instance_storage(to_rust(entry)); });
    std::map<Bytes, Bytes> storage;
    for (size_t key = 0; key < items.size(); key += 2)
        storage.emplace(from_rust(items[key].xdr), from_rust(items[key + 1].xdr));
    return storage;
}

int64_t classic_balance(ByteView entry) {
    return ask_bridge([&] { return formats::classic_balance(to_rust(entry)); });
}

Bytes entry_from_parts(uint32_t last_modified, ByteView data, ByteView extension) {
    return ask_for_xdr([&] {
        return formats::entry_from_parts(last_modified, to_rust(data), to_rust(extension));
    });
}

Bytes instance_entry(const std::string& contract, const Hash& code_hash, ByteView old_entry) {
    return ask_for_xdr(
        [&] { return formats::instance_entry(contract, code_hash, to_rust(old_entry)); });
}

Bytes account_entry(const std::string& account, int64_t balance) {
    return ask_for_xdr([&] { return formats::account_entry(account, balance); });
}

Bytes trustline_entry(ByteView key) {
    return ask_for_xdr([&] { return formats::trustline_entry(to_rust(key)); });
}

Bytes with_executable(ByteView instance, const Hash& code_hash) {
    return ask_for_xdr([&] { return formats::with_executable(to_rust(instance), code_hash); });
}

Bytes without_instance_keys(ByteView instance, const std::vector<Bytes>& keys) {
    return ask_for_xdr([&] {
        return formats::without_instance_keys(to_rust(instance), slice_of(to_rust_list(keys)));
    });
}

Bytes with_signer(ByteView account, const Hash& public_key) {
    return ask_for_xdr([&] { return formats::with_signer(to_rust(account), public_key); });
}

}  // namespace costprof::soroban
