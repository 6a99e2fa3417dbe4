#include "symbols/roles.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "symbols/names.hpp"

namespace costprof::symbols {
namespace {

/// The standard library, both chains' SDKs, and their dependencies.
// clang-format off
constexpr auto library_crates = std::to_array<std::string_view>({
    "core", "alloc", "std", "compiler_builtins", "dlmalloc", "hashbrown", "panic_abort", "__rustc",
    "soroban_sdk", "soroban_env_common", "soroban_env_guest", "stellar_xdr", "stellar_strkey",
    "ic_cdk", "ic_cdk_executor", "ic_cdk_management_canister", "ic_cdk_timers", "ic0",
    "ic_principal", "ic_error_types", "ic_management_canister_types", "candid",
    "serde", "serde_core", "serde_bytes", "anyhow", "array_init", "arrayvec", "binread", "binrw",
    "bytemuck", "byteorder", "crc32fast", "data_encoding", "leb128", "num_bigint", "num_integer",
    "num_traits", "slotmap", "smallvec", "thiserror"});
// clang-format on

constexpr auto runtime_symbols = std::to_array<std::string_view>(
    {"memcpy", "memmove", "memset", "memcmp", "rust_begin_unwind", "rust_panic"});

bool is_library_crate(std::string_view crate) {
    return std::find(library_crates.begin(), library_crates.end(), crate) != library_crates.end();
}

/// "soroban-sdk-29.0.1/src/vec.rs" gives "soroban_sdk".
std::string crate_of_file(std::string_view path) {
    std::string crate(path.substr(0, path.find('/')));
    const size_t dot = crate.find('.');
    if (dot != std::string::npos) crate.erase(std::min(crate.rfind('-', dot), dot));
    std::replace(crate.begin(), crate.end(), '-', '_');
    return crate;
}

/// The first crate that a path names: "<T as core::convert::Into<U>>::into" gives "core".
std::string_view crate_of_path(std::string_view path) {
    const size_t end = path.find("::");
    if (end == std::string_view::npos) return {};
    const size_t before = path.find_last_of("<&[( ", end);
    return path.substr(0, end).substr(before == std::string_view::npos ? 0 : before + 1);
}

bool is_runtime_symbol(std::string_view name) {
    // Compiler intrinsics for 128-bit arithmetic, such as "__multi3".
    const bool intrinsic =
        name.starts_with("__") && (name.ends_with("ti3") || name.ends_with("ti4"));
    return intrinsic || name.starts_with("__rust_") || name.starts_with("__rdl_") ||
           std::find(runtime_symbols.begin(), runtime_symbols.end(), name) != runtime_symbols.end();
}

bool is_library(std::string_view path, const SourceFile* declared) {
    if (declared != nullptr) {
        if (declared->owner == SourceFile::Owner::standard_library) return true;
        if (declared->owner == SourceFile::Owner::dependency &&
            is_library_crate(crate_of_file(declared->path))) {
            return true;
        }
    }
    if (is_runtime_symbol(path)) return true;
    // A project can implement its own trait for a library's type, so the name alone is not enough.
    const bool may_be_foreign = declared != nullptr && path.starts_with('<') &&
                                declared->built_at.find("soroban-") == std::string::npos;
    return !may_be_foreign && is_library_crate(crate_of_path(path));
}

bool mentions_any(std::string_view path, std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
        return path.find(part) != std::string_view::npos;
    });
}

}  // namespace

Service service_of(std::string_view demangled) {
    // A generic argument says nothing of the function's own work.
    const std::string_view path = demangled.substr(0, demangled.find('<', 1));
    if (mentions_any(path,
                     {"dlmalloc", "__rust_alloc", "__rust_realloc", "__rust_dealloc", "__rdl_"}))
        return Service::allocator;
    if (mentions_any(path, {"candid::de::", "candid::utils::decode"})) return Service::decoding;
    if (mentions_any(path, {"candid::ser::", "candid::utils::encode"})) return Service::encoding;
    const bool calls_back = mentions_any(
        path, {"ic_cdk_executor", "ic_cdk::futures", "core::ops::function", "std::thread::local"});
    return calls_back ? Service::glue : Service::none;
}

bool is_library_name(std::string_view demangled) {
    return !demangled.starts_with('<') && is_library(demangled, nullptr);
}

Role role_of(std::string_view demangled, const SourceFile* declared) {
    if (is_library(demangled, declared)) return Role::library;
    if (mentions_any(demangled, {"invoke_raw", "__canister_method_", "::_::"})) {
        return Role::generated;
    }
    const bool sdk_trait =
        mentions_any(demangled, {" as soroban_sdk::", " as soroban_env_common::", " as candid::",
                                 "impl soroban_env_common::", " for soroban_env_common::"});
    const std::string name = short_name(demangled);
    if (sdk_trait || mentions_any(name, {"Client::"}) || name.ends_with("::publish")) {
        return Role::perhaps_generated;
    }
    return Role::contract;
}

}  // namespace costprof::symbols
