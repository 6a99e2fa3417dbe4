#include "icp/steps/snapshot.hpp"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "icp/system/link.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {
namespace fs = std::filesystem;
using nlohmann::json;

std::vector<std::string_view> standard_sections(ByteView module) {
    std::vector<std::string_view> payloads;
    for (const wasm::Section& section : wasm::read_sections(module)) {
        if (section.id != 0) payloads.push_back(as_text(section.data));
    }
    return payloads;
}

void check_same_module(const fs::path& folder, const Code& code, InputFiles& files) {
    const fs::path saved = snapshot_module(folder, files);
    const auto bytes = files.module(saved).bytes;
    if (standard_sections(*bytes) == standard_sections(*code.source.bytes)) return;
    throw InputError(
        "it was taken of other code than {}, and a heap fits only its own code; to upgrade to "
        "yours, add {} {}",
        printable(code.source.file.string()), Setting::upgrade_from, shell_word(saved));
}

uint64_t whole_number(const json& value, std::string_view name) {
    if (!value.is_number_unsigned()) throw InputError("{} is not a whole number", name);
    return value.get<uint64_t>();
}

/// Opens a memory's file and checks its size against the metadata. Null for an empty memory.
std::shared_ptr<const MemoryImage> memory_file(const fs::path& folder, const json& saved_state,
                                               const std::string& memory, InputFiles& files) {
    const uint64_t wanted = whole_number(saved_state.at(memory + "_size"), memory + "_size");
    if (wanted == 0) return nullptr;
    auto file = files.image(folder / (memory + ".bin"), "snapshot's memory");
    const uint64_t size = file->size();
    if (size != wanted) {
        throw InputError("{}.bin has {} bytes of {}; download the snapshot again", memory,
                         with_commas(size), with_commas(wanted));
    }
    return file;
}

/// The replica saves the exported globals, then the other mutable ones, then a counter of its own.
std::vector<uint32_t> saved_globals(const wasm::Module& module) {
    std::vector<uint32_t> order;
    for (const wasm::Export& entry : module.exports) {
        if (entry.kind == wasm::ExternKind::global) order.push_back(entry.index);
    }
    for (uint32_t index = 0; index < module.globals.size(); ++index) {
        if (module.globals[index].is_mutable && std::ranges::count(order, index) == 0) {
            order.push_back(index);
        }
    }
    return order;
}

std::array<engine::Cell, 2> global_bits(const json& saved, wasm::ValueType type) {
    const json& value = saved.at(std::string(wasm::type_name(type)));
    if (type == wasm::ValueType::f32) return {std::bit_cast<uint32_t>(value.get<float>())};
    if (type == wasm::ValueType::f64) return {std::bit_cast<uint64_t>(value.get<double>())};
    if (type == wasm::ValueType::v128) {
        // A big number, in 32-bit digits, least significant first.
        auto digits = value.get<std::vector<uint32_t>>();
        digits.resize(4);
        return {uint64_t{digits[1]} << 32 | digits[0], uint64_t{digits[3]} << 32 | digits[2]};
    }
    if (!value.is_number_integer()) throw InputError("the global {} is no integer", saved.dump());
    const auto bits = value.get<uint64_t>();
    return {type == wasm::ValueType::i32 ? bits & UINT32_MAX : bits};
}

void restore_globals(const json& saved_state, engine::Instance& instance) {
    const json& saved =
        saved_state.at(saved_state.contains("globals") ? "globals" : "exported_globals");
    const std::vector<uint32_t> order = saved_globals(instance.module());
    if (saved.size() != order.size() && saved.size() != order.size() + 1) {
        throw InputError("it has {} globals, and the module has {} to restore", saved.size(),
                         order.size());
    }
    for (size_t i = 0; i < order.size(); ++i) {
        engine::Global& global = instance.global(order[i]);
        if (global.is_mutable) global.value = global_bits(saved.at(i), global.type);
    }
}

void restore_system_state(const json& saved_state, SystemState& state) {
    state.version =
        whole_number(saved_state.value("canister_version", json(0U)), "canister_version");
    state.certified_data = saved_state.value("certified_data", Bytes());
    const json timer = saved_state.value("global_timer", json());
    if (timer.contains("active")) state.timer = whole_number(timer.at("active"), "global_timer");
}

uint64_t restore_from(const fs::path& folder, Canister& canister, InputFiles& files) {
    check_same_module(folder, *canister.code, files);
    const json saved_state = parse_json(
        decode_text(files.bytes(folder / "metadata.json", "snapshot's metadata")), "metadata.json");
    canister.instance = ic0::instantiate(*canister.code, canister);
    if (const auto heap = memory_file(folder, saved_state, "wasm_memory", files)) {
        canister.overwrite_heap(*heap);
    }
    if (const auto stable = memory_file(folder, saved_state, "stable_memory", files)) {
        canister.stable = StableMemory(stable);
    }
    restore_globals(saved_state, *canister.instance);
    restore_system_state(saved_state, canister.state);
    return whole_number(saved_state.at("taken_at_timestamp"), "taken_at_timestamp");
}

}  // namespace

fs::path snapshot_module(const fs::path& folder, InputFiles& files) {
    for (const char* name : {"metadata.json", "wasm_module.bin"}) {
        if (files.exists(folder / name)) continue;
        throw InputError(
            "{} has no {}; for a canister, {} takes the folder that 'dfx canister snapshot "
            "download' writes",
            printable(folder.string()), name, Setting::snapshot);
    }
    return folder / "wasm_module.bin";
}

uint64_t restore_snapshot(const fs::path& folder, Canister& canister,
                          std::shared_ptr<const Code> code, InputFiles& files) {
    canister.code = std::move(code);
    const std::string name = printable(folder.string());
    try {
        return restore_from(folder, canister, files);
    } catch (const json::exception& error) {
        throw InputError("cannot use the snapshot {}: metadata.json is not as dfx writes it: {}",
                         name, printable(error.what()));
    } catch (const InputError& error) {
        throw InputError("cannot use the snapshot {}: {}", name, error.what());
    }
}

}  // namespace costprof::icp
