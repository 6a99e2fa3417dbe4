#pragma once

// The parts of the two costs that every call has: the transaction's own, and instantiation.

#include <optional>
#include <string_view>

#include "soroban/host/invoke.hpp"

namespace costprof::soroban::host {

record::NodeId transaction_node(record::Record& record);

namespace parts {
constexpr std::string_view footprint = "footprint";
constexpr std::string_view authorisation = "authorisation";
constexpr std::string_view arguments = "arguments";
constexpr std::string_view linear_memory = "linear memory";
}  // namespace parts

/// The host parses a module that is not in its cache, just before it instantiates it.
bool is_parsing(std::string_view cost_type);
std::string_view instantiation_part(std::string_view cost_type);

/// Follows the host through its work around the operation.
class TransactionParts {
public:
    TransactionParts(const ParsedCase& parsed, record::Record& record);

    void begin(hosts::Stage stage, size_t slot);
    void begin_encoding();
    [[nodiscard]] record::NodeId whole() const { return m_whole; }
    record::NodeId payer(std::string_view cost_type);
    /// Call it once the record has its entries.
    void name_decoded_entries();

private:
    record::Record& m_record;
    record::NodeId m_whole;
    /// From protocol 28 an entry is decoded when it is first used, and this one is used at once.
    std::optional<size_t> m_called_instance;
    std::string_view m_part = parts::footprint;
    std::optional<size_t> m_decoding;
    std::map<size_t, record::NodeId> m_decoded;
};

}  // namespace costprof::soroban::host
