// Creating, stopping and deleting a canister; its settings, its status and its cycles.

#include <array>
#include <utility>

#include "icp/management/install.hpp"
#include "icp/management/method.hpp"
#include "support/text.hpp"

namespace costprof::icp::management {
namespace {
using nlohmann::json;

std::vector<Principal> principals_in(const json& list) {
    std::vector<Principal> principals;
    for (const json& each : list) principals.push_back(bytes_of(each));
    return principals;
}

CanisterSettings changed_settings(CanisterSettings settings, const json& changes) {
    for (const auto& [name, value] : changes.items()) {
        if (value.is_null()) continue;
        if (name == "controllers") {
            settings.controllers = principals_in(value);
        } else if (name == "log_visibility") {
            settings.has_public_logs = value.contains("public");
            settings.log_viewers = principals_in(value.value("allowed_viewers", json()));
        } else if (name == "wasm_memory_limit") {
            settings.wasm_memory_limit = value;
        } else if (name == "environment_variables") {
            settings.variables = {};
            for (const json& pair : value)
                settings.variables.own[pair.at("name")] = pair.at("value");
        } else {
            settings.others[name] = value;
        }
    }
    if (const std::string problem = settings_problem(settings); !problem.empty()) {
        reject(RejectCode::canister_error, "InvalidSettings",
               fmt::format("Could not validate the settings: Invalid settings: {}.", problem));
    }
    return settings;
}

Response create(Call& call) {
    CanisterSettings settings =
        changed_settings({.controllers = {call.caller}}, call.argument.at("settings"));
    if (call.cycles < fees::creation) {
        reject(RejectCode::canister_error, "InsufficientCycles",
               fmt::format("Creating a canister requires a fee of {} that is deducted from the "
                           "canister's initial balance but only {} cycles were received with the "
                           "create_canister request.",
                           fees::creation, call.cycles));
    }
    call.charge(Fee::creation, fees::creation);
    Subnet& subnet = call.subnet;
    const Principal id = canister_id_from(fmt::format("created {}", subnet.canisters.size()));
    const Canister* creator = subnet.find(call.caller);
    const std::string name =
        subnet.names.name_canister(id, creator != nullptr ? creator->name + "-child" : "created");
    create_canister(subnet, name, id, std::move(settings)).state.balance =
        std::exchange(call.cycles, 0);
    subnet.unnamed.insert(id);
    return call.reply(fmt::format("record {{ canister_id = {} }}", principal_text(id)));
}

Response update_settings(Call& call) {
    Canister& canister = call.controlled();
    canister.settings = changed_settings(canister.settings, call.argument.at("settings"));
    return call.reply();
}

std::string principal_list(const std::vector<Principal>& principals) {
    std::string text = "vec { ";
    for (const Principal& each : principals) text += principal_text(each) + "; ";
    return text + "}";
}

/// A blob's escapes are valid in text too.
std::string quoted_text(const std::string& text) {
    return blob_text(as_bytes(text)).substr(std::string_view("blob ").size());
}

std::string settings_text(const CanisterSettings& settings) {
    std::string logs = settings.has_public_logs ? "public" : "controllers";
    if (!settings.log_viewers.empty())
        logs = "allowed_viewers = " + principal_list(settings.log_viewers);
    std::string text = fmt::format(
        "record {{ controllers = {}; wasm_memory_limit = {}; log_visibility = variant {{ {} }};"
        "snapshot_visibility = variant {{ controllers }};"
        "status_visibility = variant {{ controllers }};",
        principal_list(settings.controllers), settings.wasm_memory_limit, logs);
    for (const auto& [name, value] : settings.others) text += fmt::format("{} = {};", name, value);
    text += "environment_variables = vec {";
    for (const auto* variable : settings.variables.all()) {
        text += fmt::format("record {{ name = {}; value = {} }};", quoted_text(variable->first),
                            quoted_text(variable->second));
    }
    return text + "} }";
}

Response status(Call& call) {
    constexpr auto states = std::to_array<std::string_view>({"", "running", "stopping", "stopped"});
    constexpr Cycles per_gib_and_day = Cycles{317'500} * 86'400;
    const Canister& canister = call.own_or_controlled();
    const Code* code = canister.code.get();
    const uint64_t stable = engine::bytes_in(canister.stable.pages());
    const uint64_t binary = code != nullptr ? code->source.bytes->size() : 0;
    const uint64_t globals = code != nullptr ? 8 * code->module().globals.size() : 0;
    const uint64_t chunks = canister.chunks.size() * limits::chunk_bytes;
    const uint64_t memory = canister.heap_size() + stable + binary + globals + chunks;
    const std::string hash =
        code != nullptr ? "opt " + blob_text(from_hex(code->source.hash).value()) : "null";
    return call.reply(fmt::format(
        "record {{ status = variant {{ {} }}; version = {}; module_hash = {}; cycles = {};"
        "reserved_cycles = 0; idle_cycles_burned_per_day = {}; ready_for_migration = {};"
        "memory_size = {}; memory_metrics = record {{ wasm_memory_size = {};"
        "stable_memory_size = {}; global_memory_size = {}; wasm_binary_size = {};"
        "wasm_chunk_store_size = {}; custom_sections_size = 0; canister_history_size = 0;"
        "snapshots_size = 0; log_memory_store_size = 0 }}; query_stats = record {{"
        "num_calls_total = 0; num_instructions_total = 0; request_payload_bytes_total = 0;"
        "response_payload_bytes_total = 0 }}; settings = {} }}",
        states.at(static_cast<size_t>(canister.status)), canister.state.version, hash,
        canister.state.balance, per_gib_and_day * memory >> 30, canister.status == Status::stopped,
        memory, canister.heap_size(), stable, globals, binary, chunks,
        settings_text(canister.settings)));
}

Response deposit(Call& call) {
    Canister& canister = call.target();
    canister.state.balance += std::exchange(call.cycles, 0);
    return call.reply();
}

Response start(Call& call) {
    call.controlled().status = Status::running;
    return call.reply();
}

Response stop(Call& call) {
    call.stopping = &call.controlled();
    if (call.stopping->status == Status::running) call.stopping->status = Status::stopping;
    return call.reply();
}

Response remove(Call& call) {
    Canister& canister = call.controlled();
    if (canister.id == call.caller) {
        reject(RejectCode::canister_error, "InvalidController",
               fmt::format("Canister {} cannot delete itself.", to_text(canister.id)));
    }
    if (canister.status != Status::stopped) {
        reject(
            RejectCode::canister_error, "NotStopped",
            fmt::format("Canister {} must be stopped before it is deleted.", to_text(canister.id)));
    }
    canister.uninstall();
    canister.chunks.clear();
    canister.status = Status::deleted;
    return call.reply();
}

}  // namespace

std::span<const Method> lifecycle_methods() {
    static constexpr auto methods = std::to_array<Method>({
        {"create_canister", create},
        {"deposit_cycles", deposit},
        {"update_settings", update_settings, true},
        {"canister_status", status, true},
        {"start_canister", start, true},
        {"stop_canister", stop, true},
        {"delete_canister", remove, true},
    });
    return methods;
}

}  // namespace costprof::icp::management
