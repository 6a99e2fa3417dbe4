#include "host/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/ledger/contracts.hpp"
#include "soroban/ledger/snapshot.hpp"
#include "soroban/simulate/upload.hpp"
#include "soroban/xdr/strkey.hpp"
#include "soroban/xdr/test_key.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {

using namespace soroban;

struct HostImport {
    const char* name;
    const char* module;
    const char* field;
    size_t arity;
};

constexpr HostImport host_imports[] = {
    {"call", "d", "_", 3},
    {"try_call", "d", "0", 3},
    {"vec_new", "v", "_", 0},
    {"vec_get", "v", "1", 2},
    {"vec_pop_front", "v", "5", 1},
    {"vec_push_back", "v", "6", 2},
    {"vec_front", "v", "8", 1},
    {"put_contract_data", "l", "_", 3},
    {"has_contract_data", "l", "0", 2},
    {"get_contract_data", "l", "1", 2},
    {"del_contract_data", "l", "2", 2},
    {"log_from_linear_memory", "x", "_", 4},
    {"contract_event", "x", "1", 2},
    {"fail_with_error", "x", "5", 1},
    {"require_auth", "a", "0", 1},
};

std::string constant(uint64_t bits) {
    return fmt::format("(i64.const {})", bits);
}

Case case_on(const Sandbox& sandbox, const Bytes& host_function, std::vector<Bytes> writable) {
    DeclaredResources resources{.read_write = std::move(writable),
                                .instructions = Sandbox::ample,
                                .disk_read_bytes = 100'000,
                                .write_bytes = 100'000,
                                .resource_fee = 1'000'000'000};
    for (const auto& [key, entry] : sandbox.state.ledger.entries) {
        if (std::ranges::count(resources.read_write, key) == 0) resources.read_only.push_back(key);
    }
    static const Bytes source = account_id(TestKey(default_source_name).address());
    return {.transaction = make_envelope(source, host_function, sandbox.auth, resources),
            .ledger = sandbox.state.ledger,
            .config = sandbox.state.config};
}

}  // namespace

Bytes wat_contract(std::string_view body) {
    std::string imports;
    for (const auto& [name, module, field, arity] : host_imports) {
        if (body.find(fmt::format("call ${}", name)) == std::string_view::npos) continue;
        imports += fmt::format(R"((import "{}" "{}" (func ${})", module, field, name);
        for (size_t i = 0; i < arity; ++i) imports += " (param i64)";
        imports += " (result i64)))";
    }
    return as_contract(wat(fmt::format("(module {} {})", imports, body)));
}

std::string symbol_value(std::string_view name) {
    constexpr std::string_view alphabet =
        " _0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    uint64_t letters = 0;
    for (const char letter : name) letters = letters << 6 | alphabet.find(letter);
    return constant(letters << 8 | 14);
}

std::string u32_value(uint32_t number) {
    return constant(uint64_t{number} << 32 | 4);
}

std::string contract_error_value(uint32_t number) {
    return constant(uint64_t{number} << 32 | 3);
}

Sandbox::Sandbox(uint32_t protocol) : state(fresh_state()) {
    state.ledger.info.protocol = protocol;
    fill_missing_lifetimes(state.ledger.info, state.config);
}

std::string Sandbox::address(const std::string& name) {
    return contract_address(sha256(as_bytes(name)));
}

Bytes Sandbox::data_key(const std::string& name, const std::string& key,
                        const std::string& durability) {
    return encode_xdr(
        "LedgerKey",
        {{"contract_data",
          {{"contract", address(name)}, {"key", Json::parse(key)}, {"durability", durability}}}});
}

std::string Sandbox::deploy(const std::string& name, ByteView module) {
    const std::string contract = address(name);
    const Hash hash = upload_code(state, module);
    state.ledger.entries[instance_key(contract)] = instance_running(state, contract, hash);
    names.addresses[contract] = name;
    return Json{{"address", contract}}.dump();
}

Case Sandbox::call(const std::string& name, const std::string& function,
                   const std::string& arguments) const {
    return invoke(fmt::format(
        R"({{"invoke_contract": {{"contract_address": "{}", "function_name": "{}", "args": [{}]}}}})",
        address(name), function, arguments));
}

Case Sandbox::invoke(const std::string& host_function_json) const {
    return case_on(*this, xdr_of("HostFunction", host_function_json), writable);
}

Case Sandbox::upload(ByteView module) const {
    return case_on(*this, encode_xdr("HostFunction", {{"upload_contract_wasm", to_hex(module)}}),
                   {code_key(sha256(module))});
}

Bytes xdr_of(std::string_view type, const std::string& json) {
    return encode_xdr(type, Json::parse(json));
}

Case redeclared(Case run, const std::function<void(DeclaredResources&)>& change) {
    Transaction transaction = read_transaction(run.transaction);
    change(transaction.resources);
    run.transaction = rewrite_transaction(run.transaction, transaction.auth, transaction.resources);
    return run;
}

Case with_instructions(Case run, uint64_t instructions) {
    return redeclared(std::move(run), [&](DeclaredResources& resources) {
        resources.instructions = static_cast<uint32_t>(instructions);
    });
}

Case with_memory(Case run, uint64_t bytes) {
    run.max_memory = bytes;
    return run;
}

}  // namespace costprof::testing
