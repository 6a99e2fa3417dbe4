#include "soroban/host/directory.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban::host {

Directory::Directory(const Ledger& ledger, Names names, record::Record& record)
    : m_ledger(ledger), m_names(std::move(names)), m_record(record) {}

record::ContractId Directory::contract(const Hash& id, const LoadedModule* module,
                                       std::string_view function) {
    const bool runs_added_check =
        module && function == "__check_auth" && m_names.with_added_check.contains(module->hash);
    const auto [known, is_new] =
        m_known.try_emplace({id, module ? module->hash : Hash{}, runs_added_check});
    if (is_new) {
        const std::string address = contract_address(id);
        m_specs[address] = module ? module->spec : nullptr;
        known->second = m_record.add_contract(
            {.address = address,
             .name = name_of(address, module),
             .code = module ? add_code(*module, runs_added_check) : record::no_code});
    }
    return known->second;
}

std::string Directory::module_name(const LoadedModule& module) const {
    constexpr size_t hash_digits = 8;
    const auto local = m_names.modules.find(module.hash);
    return local == m_names.modules.end() || local->second.file.empty()
               ? to_hex(module.hash).substr(0, hash_digits)
               : local->second.file.stem().string();
}

const Spec& Directory::spec_at(const std::string& address) const {
    static const Spec none;
    const auto known = m_specs.find(address);
    if (known == m_specs.end()) return none;
    return known->second ? *known->second : asset_spec();
}

record::CodeId Directory::add_code(const LoadedModule& module, bool runs_added_check) {
    const auto local = m_names.modules.find(module.hash);
    record::Code code = local == m_names.modules.end() || runs_added_check
                            ? record::Code{.bytes = module.program->module().bytes,
                                           .is_generated = runs_added_check}
                            : local->second;
    // All but an added check is the local module's code, and goes by that module's hash.
    if (runs_added_check || !m_names.with_added_check.contains(module.hash))
        code.hash = to_hex(module.hash);
    return m_record.add_code(std::move(code));
}

const std::string& Directory::name_of(const std::string& address, const LoadedModule* module) {
    if (const auto named = m_names.addresses.find(address); named != m_names.addresses.end()) {
        return named->second;
    }
    std::vector<std::string> choices;
    if (module && m_names.modules.contains(module->hash) &&
        !m_names.modules.at(module->hash).is_generated) {
        choices = {module_name(*module) + "@" + short_address(address)};
    } else if (const auto symbol = module ? std::nullopt : asset_symbol(m_ledger, address)) {
        choices = {*symbol, *symbol + "@" + short_address(address)};
    }
    choices.push_back(short_address(address));
    const auto unused = std::ranges::find_if(choices, [&](const std::string& choice) {
        return std::ranges::none_of(m_names.addresses,
                                    [&](const auto& named) { return named.second == choice; });
    });
    return m_names.addresses[address] = unused == choices.end() ? address : *unused;
}

}  // namespace costprof::soroban::host
