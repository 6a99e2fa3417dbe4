#include "api/platform.hpp"

#include <algorithm>

namespace costprof::api {

std::optional<record::Platform> platform_of(const wasm::Module& module) {
    const auto is_system_call = [](const wasm::Import& import) { return import.module == "ic0"; };
    // Soroban's host modules have names of one letter.
    const auto is_host_function = [](const wasm::Import& import) {
        return import.module.size() == 1;
    };
    const auto is_entry_point = [](const wasm::Export& item) {
        return item.name.starts_with("canister_");
    };

    if (std::ranges::any_of(module.imports, is_system_call)) return record::Platform::icp;
    if (module.custom_section("contractenvmetav0") || module.custom_section("contractspecv0") ||
        (!module.imports.empty() && std::ranges::all_of(module.imports, is_host_function))) {
        return record::Platform::soroban;
    }
    if (std::ranges::any_of(module.exports, is_entry_point)) return record::Platform::icp;
    return std::nullopt;
}

std::shared_ptr<const wasm::Module> decode_file(const std::filesystem::path& file) {
    const auto bytes = wasm::read_module_file(file);
    try {
        return wasm::decode(bytes);
    } catch (const InputError& error) {
        throw InputError("{}: {}", file.string(), error.what());
    }
}

record::Platform platform_of_file(const std::filesystem::path& file) {
    const auto module = decode_file(file);
    if (const auto platform = platform_of(*module)) return *platform;
    throw InputError(
        "{} is neither a Soroban contract nor a canister: it imports {}. Build it with soroban-sdk "
        "or ic-cdk, for example by `soroban-cost-profiler build`",
        file.string(),
        module->imports.empty()
            ? "nothing, and has no contractenvmetav0 section and no canister_* export"
            : fmt::format("from '{}'", module->imports.front().module));
}

}  // namespace costprof::api
