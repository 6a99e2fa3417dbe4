#include "soroban/steps/stand_ins.hpp"

#include <algorithm>
#include <set>

#include "soroban/ledger/contracts.hpp"
#include "soroban/spec/show.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

struct SavedContract {
    std::string address;
    Hash code_hash{};
    bool has_code = false;
};

bool is_placed(const SorobanChain& chain, const std::string& address) {
    return std::ranges::count(chain.modules, address, &scenario::ModuleFile::id) != 0 ||
           chain.names.shown().addresses.contains(address);
}

/// The snapshot's Wasm contracts that no module has been put at.
std::vector<SavedContract> unplaced_contracts(const SorobanChain& chain) {
    std::map<Hash, bool> has_code;
    std::vector<SavedContract> contracts;
    for (const std::string& address : contracts_in(chain.state.ledger)) {
        const auto executable = find_executable(chain.state, address);
        if (!executable || executable->is_asset || is_placed(chain, address)) {
            continue;
        }
        const auto [known, is_new] = has_code.try_emplace(executable->code_hash);
        if (is_new) {
            known->second = !find_code(chain.state, executable->code_hash).empty();
        }
        contracts.push_back({address, executable->code_hash, known->second});
    }
    return contracts;
}

/// By its code, else by the calls that were made to it, else by being what the user asked for.
bool could_be(const SorobanChain& chain, const LocalModule& module, const SavedContract& contract,
              bool is_only_one_without_code) {
    if (contract.has_code || contract.code_hash == module.hash) {
        return contract.code_hash == module.hash;
    }
    bool was_called = false;
    for (const RecordedCall& call : chain.recorded_calls) {
        if (call.contract == contract.address) {
            was_called = true;
            if (module.spec.find_function(call.function) == nullptr) {
                return false;
            }
        }
    }
    return was_called || is_only_one_without_code || contract.address == chain.plan.target;
}

std::string few_or_none(const std::vector<std::string>& items) {
    constexpr size_t shown = 6;
    return items.empty() ? "none" : first_few(items, shown);
}

constexpr size_t listed_value_length = 60;

std::vector<std::string> storage_keys(const SorobanChain& chain, const std::string& address) {
    std::vector<std::string> keys;
    for (const LedgerEntry& entry : entries_of(chain.state, address)) {
        const Value value = entry_value(*entry.xdr);
        const Value key = read_key(entry_key(*entry.xdr)).data_key;
        if (value.kind == Value::Kind::instance) {
            for (size_t index = 0; index < value.items.size(); index += 2) {
                keys.push_back(show_value(value.items[index], {}, listed_value_length));
            }
        } else if (key.kind != Value::Kind::nonce) {
            keys.push_back(show_value(key, {}, listed_value_length));
        }
    }
    return keys;
}

std::vector<std::string> calls_made_to(const SorobanChain& chain, const std::string& address) {
    std::vector<std::string> calls;
    for (const RecordedCall& call : chain.recorded_calls) {
        if (call.contract == address) {
            std::vector<std::string> arguments;
            arguments.reserve(call.arguments.size());
            for (const Bytes& argument : call.arguments) {
                arguments.push_back(show_value(argument, {}, listed_value_length));
            }
            calls.push_back(fmt::format("{}({})", printable(call.function), join(arguments)));
        }
    }
    return calls;
}

std::string command_to_paste(const SorobanChain& chain, const std::vector<SavedContract>& missing) {
    std::vector<std::string> placements;
    for (const scenario::ModuleFile& file : chain.modules) {
        if (!file.id.empty()) {
            placements.push_back(file.id + "=" + file.file.string());
        }
    }
    for (size_t index = 0; index < missing.size(); ++index) {
        placements.push_back(fmt::format("{}=CONTRACT{}.wasm", missing[index].address, index + 1));
    }
    std::string command =
        "soroban-cost-profiler --snapshot " + shell_word(chain.plan.options.snapshot.string());
    for (size_t index = 0; index < placements.size(); ++index) {
        command += fmt::format(" \\\n    {} {}", index == 0 ? "--wasm" : "--extra-wasm",
                               shell_word(placements[index]));
    }
    return command + " \\\n    -- --help";
}

}  // namespace

void place_stand_ins(SorobanChain& chain) {
    const std::vector<SavedContract> contracts = unplaced_contracts(chain);
    const bool one_lacks_code = std::ranges::count(contracts, false, &SavedContract::has_code) == 1;
    std::vector<std::pair<size_t, std::string>> pairs;
    for (size_t index = 0; index < chain.modules.size(); ++index) {
        const scenario::ModuleFile& file = chain.modules[index];
        for (const SavedContract& contract : contracts) {
            if (file.id.empty() && !file.init &&
                could_be(chain, chain.module(file), contract, one_lacks_code)) {
                pairs.emplace_back(index, contract.address);
            }
        }
    }
    std::map<size_t, size_t> pairs_of_module;
    std::map<std::string, size_t> pairs_of_contract;
    for (const auto& [module, address] : pairs) {
        ++pairs_of_module[module];
        ++pairs_of_contract[address];
    }
    for (const auto& pair : pairs) {
        if (pairs_of_module[pair.first] == 1 && pairs_of_contract[pair.second] == 1) {
            scenario::ModuleFile& file = chain.modules[pair.first];
            file.id = pair.second;
            chain.notes.push_back(fmt::format("{} stands in for the snapshot's contract {}",
                                              printable(file.name), file.id));
        }
    }
}

std::string describe_missing_code(const SorobanChain& chain) {
    std::vector<SavedContract> missing = unplaced_contracts(chain);
    std::erase_if(missing, [&](const SavedContract& contract) {
        return contract.has_code || chain.names.shown().modules.contains(contract.code_hash);
    });
    if (missing.empty()) {
        return "";
    }
    std::string text = fmt::format("the snapshot has no code for {} contract{}:\n",
                                   with_commas(missing.size()), missing.size() == 1 ? "" : "s");
    constexpr size_t most_listed = 10;
    const size_t unlisted = missing.size() - std::min(missing.size(), most_listed);
    std::ranges::stable_partition(
        missing, [&](const SavedContract& each) { return each.address == chain.plan.target; });
    missing.resize(missing.size() - unlisted);
    for (const SavedContract& contract : missing) {
        text += fmt::format("  {}\n    storage keys: {}\n    recorded calls: {}\n",
                            contract.address, few_or_none(storage_keys(chain, contract.address)),
                            few_or_none(calls_made_to(chain, contract.address)));
    }
    if (unlisted != 0) text += fmt::format("  and {} more\n", with_commas(unlisted));
    return text +
           fmt::format(
               "{} NAME fetches deployed code. Or give a module for each one that the call "
               "reaches, in place of CONTRACTn.wasm:\n  ",
               Setting::network) +
           command_to_paste(chain, missing);
}

}  // namespace costprof::soroban
