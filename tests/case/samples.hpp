#pragma once

// Small transactions and entries, as XDR-JSON.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "soroban/ledger/case.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"

namespace costprof::soroban::samples {

inline std::string account(uint8_t number) {
    return account_address({number});
}

inline std::string contract(uint8_t number) {
    return contract_address({number});
}

inline Json data_entry(const Json& key, const char* durability = "persistent",
                       const Json& value = "void") {
    return {{"last_modified_ledger_seq", 70'000},
            {"data",
             {{"contract_data",
               {{"ext", "v0"},
                {"contract", contract(1)},
                {"key", key},
                {"durability", durability},
                {"val", value}}}}},
            {"ext", "v0"}};
}

inline Bytes json_entry_key(const Json& entry) {
    return entry_key(encode_xdr("LedgerEntry", entry));
}

inline Bytes add_entry(Ledger& ledger, const Json& entry, std::optional<uint32_t> live_until) {
    Bytes key = json_entry_key(entry);
    ledger.entries[key] = {std::make_shared<const Bytes>(encode_xdr("LedgerEntry", entry)),
                           live_until};
    return key;
}

/// Not simulated.
inline Json call_envelope(const Json& argument = {{"u32", 7}}) {
    const Json call = {{"contract_address", contract(1)},
                       {"function_name", "add"},
                       {"args", Json::array({argument})}};
    const Json body = {{"invoke_host_function",
                        {{"host_function", {{"invoke_contract", call}}}, {"auth", Json::array()}}}};
    const Json transaction = {
        {"source_account", account(2)},
        {"fee", 100},
        {"seq_num", "5"},
        {"cond", "none"},
        {"memo", "none"},
        {"operations", Json::array({{{"source_account", nullptr}, {"body", body}}})},
        {"ext", "v0"}};
    return {{"tx", {{"tx", transaction}, {"signatures", Json::array()}}}};
}

inline Bytes envelope_xdr(const Json& envelope) {
    return encode_xdr("TransactionEnvelope", envelope);
}

inline auto refuses(const std::string& words) {
    const auto spelt = [](const std::string& text) { return spell_settings(text, Spelling::flag); };
    return ::testing::ThrowsMessage<InputError>(
        ::testing::ResultOf(spelt, ::testing::HasSubstr(words)));
}

}  // namespace costprof::soroban::samples
