// Installing and removing code, whole or from chunks.

#include <array>

#include "icp/management/install.hpp"
#include "icp/management/method.hpp"
#include "icp/system/link.hpp"
#include "icp/system/load_code.hpp"

namespace costprof::icp::management {
namespace {

NamedCode valid_code(const Call& call, Canister& canister, Bytes module) {
    try {
        NamedCode loaded = call.subnet.load(wasm::unpacked_module(std::move(module)),
                                            call.subnet.find(call.caller));
        // Only an instance shows whether the segments fit.
        ic0::instantiate(*loaded.code, canister);
        return loaded;
    } catch (const InputError& error) {
        reject(RejectCode::canister_error, "InvalidWasm",
               fmt::format("Canister's Wasm module is not valid: {}", error.what()));
    }
}

void read_upgrade_options(const nlohmann::json& options, InstallRequest& request) {
    request.hook = post_upgrade_hook;
    if (options.is_null()) return;
    request.skips_pre_upgrade = options.at("skip_pre_upgrade") == true;
    const nlohmann::json& heap = options.at("wasm_memory_persistence");
    if (heap.contains("keep")) request.heap = HeapPersistence::keep;
    if (heap.contains("replace")) request.heap = HeapPersistence::replace;
}

Response install_module(Call& call, Canister& canister, Bytes module) {
    const nlohmann::json& mode = call.argument.at("mode");
    if (mode.contains("install") && canister.code) {
        reject(RejectCode::canister_error, "NonEmpty",
               fmt::format("Canister {} cannot be installed because the canister is not empty. Try "
                           "installing with mode='reinstall' instead.",
                           to_text(canister.id)));
    }
    if (mode.contains("upgrade") && !canister.code)
        return Response::of_fault(faults::no_module(), canister.id, false);
    const auto [code, name] = valid_code(call, canister, std::move(module));
    if (call.subnet.unnamed.erase(canister.id) != 0 && !name.empty())
        canister.name = call.subnet.names.name_canister(canister.id, name);

    const Bytes argument = bytes_of(call.argument.at("arg"));
    InstallRequest request{
        .sender = call.caller, .code = code, .argument = argument, .site = call.request.site};
    if (mode.contains("upgrade")) read_upgrade_options(mode.at("upgrade"), request);
    Response response = install_code(call.subnet, call.meter, canister, request);
    return response.failure ? response : call.reply();
}

Response install_whole(Call& call) {
    return install_module(call, call.controlled(), bytes_of(call.argument.at("wasm_module")));
}

Response uninstall(Call& call) {
    call.controlled().uninstall();
    return call.reply();
}

[[noreturn]] void refuse_chunk(const std::string& reason) {
    reject(RejectCode::canister_error, "ChunkStore", "Error from Wasm chunk store: " + reason);
}

std::string chunk_text(ByteView hash) {
    return fmt::format("record {{ hash = {} }}", blob_text(hash));
}

Response upload_chunk(Call& call) {
    Canister& canister = call.own_or_controlled();
    Bytes chunk = bytes_of(call.argument.at("chunk"));
    const Bytes hash = sha256(chunk);
    if (chunk.size() > limits::chunk_bytes)
        refuse_chunk(fmt::format("a chunk has at most {} bytes.", limits::chunk_bytes));
    if (canister.chunks.size() == limits::chunks && !canister.chunks.contains(hash))
        refuse_chunk(fmt::format("it holds at most {} chunks.", limits::chunks));
    canister.chunks[hash] = std::move(chunk);
    return call.reply(chunk_text(hash));
}

Response stored_chunks(Call& call) {
    std::string text = "vec {";
    for (const auto& [hash, chunk] : call.own_or_controlled().chunks)
        text += chunk_text(hash) + ";";
    return call.reply(text + "}");
}

Response clear_chunks(Call& call) {
    call.own_or_controlled().chunks.clear();
    return call.reply();
}

Response install_chunked(Call& call) {
    Canister& canister = call.controlled("target_canister");
    const Canister& store = call.argument.at("store_canister").is_null()
                                ? canister
                                : call.own_or_controlled("store_canister");
    const nlohmann::json& listed = call.argument.at("chunk_hashes_list");
    if (listed.size() > limits::chunks)
        refuse_chunk(fmt::format("a module has at most {} chunks.", limits::chunks));
    Bytes module;
    for (const nlohmann::json& each : listed) {
        const Bytes hash = bytes_of(each.at("hash"));
        const auto chunk = store.chunks.find(hash);
        if (chunk == store.chunks.end())
            refuse_chunk(fmt::format("Chunk hash {} was not found.", to_hex(hash)));
        module.insert(module.end(), chunk->second.begin(), chunk->second.end());
    }
    if (sha256(module) != bytes_of(call.argument.at("wasm_module_hash")))
        refuse_chunk("the Wasm module hash does not match the given hash.");
    return install_module(call, canister, std::move(module));
}

}  // namespace

std::span<const Method> code_methods() {
    static constexpr auto methods = std::to_array<Method>({
        {"install_code", install_whole, true},
        {"uninstall_code", uninstall, true},
        {"upload_chunk", upload_chunk, true},
        {"stored_chunks", stored_chunks, true},
        {"clear_chunk_store", clear_chunks, true},
        {"install_chunked_code", install_chunked, true},
    });
    return methods;
}

}  // namespace costprof::icp::management
