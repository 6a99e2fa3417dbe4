#pragma once

// Counts storage accesses by key and by the node that made them.

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "bridge/hosts.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban::host {

/// Where and when the host touched storage.
struct Moment {
    record::ContractId contract = record::no_contract;
    record::NodeId node = record::root_node;
    /// Rises through the run.
    uint64_t time = 0;
};

/// All that one node did to one key, in one way.
struct KeyUse {
    record::StorageAccess access;
    std::string area;
    /// An `ScVal`; empty if there is none, or it is not known.
    Bytes key;
    uint64_t first_time = 0;
    uint64_t last_time = 0;
    /// The greatest, for an extension.
    uint32_t threshold = 0;
    uint32_t extend_to = 0;
    bool is_rolled_back = false;
};

class StorageLog {
public:
    /// Past this many, further keys are counted together.
    static constexpr size_t max_accesses = 5'000;

    /// `given` is the key as Wasm passed it, if it did. Returns the index in `uses`.
    size_t add(const hosts::StorageUse& use, std::string_view function,
               std::optional<uint64_t> given, const Moment& moment);
    void roll_back(uint64_t since);

    /// In the order of their first use.
    [[nodiscard]] std::vector<KeyUse> uses(const hosts::Objects& objects, const Names& names) const;

private:
    struct Key {
        std::string area;
        /// One of these: an object's XDR, a small value's bits, or text.
        Bytes xdr;
        std::optional<uint64_t> small;
        std::string text;

        auto operator<=>(const Key&) const = default;
    };
    using Access = std::tuple<record::NodeId, record::StorageAccess::Kind, Key>;

    std::map<Access, size_t> m_positions;
    std::vector<KeyUse> m_uses;
    /// The key of the last access, if that only asked whether it exists.
    std::optional<Key> m_checked;
};

}  // namespace costprof::soroban::host
