#pragma once

// Finds which nodes used each entry of the footprint. The host keeps its storage private, so this
// goes by the calls that it reports.

#include <set>
#include <vector>

#include "soroban/host/invoke.hpp"
#include "soroban/host/storage_log.hpp"

namespace costprof::soroban::host {

struct EntryUse {
    enum class Kind : uint8_t { read, write, extend };

    Kind kind = Kind::read;
    record::NodeId node = record::root_node;
    uint64_t first_time = 0;
    uint64_t last_time = 0;
    /// An `ScVal`, for a key within an instance.
    Bytes instance_key;
    uint32_t threshold = 0;
    uint32_t extend_to = 0;
    bool is_rolled_back = false;
};

/// For each key of the footprint, in the order of their first times.
using EntryUses = std::vector<std::vector<EntryUse>>;

/// What the host does to storage by itself, with no storage function.
class ImpliedUses {
public:
    struct Use {
        enum class Kind : uint8_t { entered, authorised, looked_up, uploaded, upgraded, created };

        Kind kind = Kind::entered;
        Moment moment;
        /// For an entered contract: what was creating a contract then, if anything.
        record::NodeId creator = record::root_node;
        /// For an asset contract: its function, and the handles of its arguments.
        std::string function;
        std::vector<uint32_t> handles;
        /// Strkeys: those among the arguments, or the one that was asked about.
        std::vector<std::string> addresses;
    };

    /// `moment` has the contract that is entered, and the node that stands for that.
    void entered(const Moment& moment, std::string_view asset_function,
                 std::span<const uint32_t> handles);
    void asked_about(ByteView address, std::string_view function, const Moment& moment);
    /// For any host function, and for an operation as "upload_wasm" or "create_contract".
    void called(std::string_view function, const Moment& moment);
    void read_arguments(const hosts::Objects& objects);

    [[nodiscard]] const std::vector<Use>& uses() const { return m_uses; }

private:
    void add(Use use, Bytes address = {});

    std::vector<Use> m_uses;
    std::set<std::tuple<record::NodeId, std::vector<uint32_t>, Bytes>> m_seen;
    record::NodeId m_creator = record::root_node;
};

EntryUses find_entry_uses(const ParsedCase& parsed, const Outcome& outcome,
                          const record::Record& record, std::span<const KeyUse> keys,
                          const ImpliedUses& implied);

}  // namespace costprof::soroban::host
