#include "soroban/replay/local_code.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/rpc/stellar_cli.hpp"
#include "soroban/simulate/upload.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"

namespace costprof::soroban {
namespace {

std::string contract_to_replace(const scenario::ModuleFile& file, const Replay& request,
                                const ReplayInput& input) {
    if (file.id.empty()) {
        if (request.modules.size() > 1 || input.transaction.contract.empty()) {
            throw InputError("say which contract {0} stands in for: {1} ID={0}", file.file.string(),
                             Setting::wasm);
        }
        return input.transaction.contract;
    }
    if (is_contract_address(file.id)) {
        return file.id;
    }
    const Hash& network_id = input.state.ledger.info.network_id;
    if (auto contract = find_alias(file.id, network_id, request.options.soroban.rpc)) {
        return *contract;
    }
    throw InputError("in {}, '{}' is neither a contract's address nor an alias on this network",
                     Setting::wasm, file.id);
}

/// The new code takes the old one's place, unless another contract still runs that.
void swap_code_key(DeclaredResources& resources, const Ledger& ledger, const Bytes& old_code,
                   const Bytes& new_code) {
    const std::vector<Bytes> footprint = resources.footprint();
    if (std::ranges::count(footprint, new_code) != 0) {
        return;
    }
    if (std::ranges::count(footprint, old_code) == 0 ||
        is_code_in_use(ledger, footprint, old_code)) {
        resources.read_only.push_back(new_code);
        return;
    }
    std::ranges::replace(resources.read_only, old_code, new_code);
    std::ranges::replace(resources.read_write, old_code, new_code);
}

}  // namespace

std::vector<ReplacingModule> load_replacing_modules(const Replay& request,
                                                    const ReplayInput& input) {
    std::vector<ReplacingModule> modules;
    modules.reserve(request.modules.size());
    for (const scenario::ModuleFile& file : request.modules) {
        modules.push_back(
            {file.name, contract_to_replace(file, request, input), load_module(file.file)});
    }
    return modules;
}

uint32_t protocol_needed(const std::vector<ReplacingModule>& modules) {
    uint32_t needed = 0;
    for (const ReplacingModule& replacing : modules) {
        needed = std::max(needed, replacing.module->protocol);
    }
    return needed;
}

void replace_code(ReplayInput& input, const ReplacingModule& replacing, bool resimulates) {
    const auto& [name, contract, module] = replacing;
    const Bytes instance = instance_key(contract);
    DeclaredResources& resources = input.transaction.resources;
    if (input.transaction.simulated && !resimulates &&
        std::ranges::count(resources.footprint(), instance) == 0) {
        throw InputError("{} is not in the transaction's footprint; check the id, or add {}",
                         contract, Setting::resimulate);
    }
    const auto deployed = find_executable(input.state, contract);
    if (!deployed || deployed->is_asset) {
        throw InputError("{} is {}, so it has no code to replace; check the id", contract,
                         deployed ? "a built-in asset contract" : "not in the ledger");
    }
    input.names.addresses[contract] = name;
    input.names.modules[module->hash] = module->code;
    if (find_code(input.state, module->hash).empty()) {
        upload_code(input.state, module->released);
    }
    Ledger& ledger = input.state.ledger;
    if (deployed->code_hash == module->hash) {
        input.notes.push_back(module->code.file.string() + " is the deployed code");
        return;
    }
    LedgerEntry replaced = *input.state.find(instance);
    set_executable(replaced, module->hash);
    ledger.entries[instance] = std::move(replaced);
    swap_code_key(resources, ledger, code_key(deployed->code_hash), code_key(module->hash));
    input.has_other_code = true;
    input.notes.push_back(
        fmt::format("{} runs in place of the code of {}", module->code.file.string(), contract));
}

}  // namespace costprof::soroban
