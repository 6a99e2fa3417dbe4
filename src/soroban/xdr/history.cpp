#include "soroban/xdr/history.hpp"

#include "soroban/xdr/bridge.hpp"

namespace costprof::soroban {
namespace {

static_assert(static_cast<int>(EntryChange::Kind::restored) ==
              static_cast<int>(formats::ChangeKind::restored));

std::vector<EntryChange> changes_from_rust(const rust::Vec<formats::EntryChange>& changes) {
    std::vector<EntryChange> copies;
    copies.reserve(changes.size());
    for (const formats::EntryChange& change : changes) {
        copies.push_back({static_cast<EntryChange::Kind>(change.kind), from_rust(change.entry),
                          change.key_hash, change.live_until});
    }
    return copies;
}

LedgerHeader header_from_rust(const formats::Header& header) {
    return {header.protocol, header.sequence, header.base_reserve, header.transaction_set_hash};
}

}  // namespace

ResultCode read_result(ByteView xdr) {
    const auto code = ask_bridge([&] { return formats::read_result(to_rust(xdr)); });
    return {std::string(code.name), code.reached_operation, code.success_hash};
}

Metadata read_metadata(ByteView xdr) {
    const auto meta = ask_bridge([&] { return formats::read_metadata(to_rust(xdr)); });
    return {.is_version_3 = meta.is_version_3,
            .before = changes_from_rust(meta.before),
            .during = changes_from_rust(meta.during),
            .after = changes_from_rust(meta.after),
            .returned = from_rust(meta.returned),
            .diagnostics = from_rust(meta.diagnostics)};
}

LedgerHeader read_header(ByteView xdr) {
    return header_from_rust(ask_bridge([&] { return formats::read_header(to_rust(xdr)); }));
}

LedgerHeader read_history_header(ByteView xdr) {
    return header_from_rust(ask_bridge([&] { return formats::read_history_header(to_rust(xdr)); }));
}

}  // namespace costprof::soroban
