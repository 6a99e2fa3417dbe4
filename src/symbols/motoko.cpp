#include "symbols/motoko.hpp"

#include <algorithm>
#include <array>

namespace costprof::symbols {
namespace {

/// The first words of the runtime's snake_case names. Programs are written in camelCase.
constexpr auto runtime_prefixes = std::to_array<std::string_view>(
    {"B",           "alloc",   "allocation", "assign",       "bigint",   "blob",      "buffer",
     "char",        "compute", "contains",   "continuation", "cycle",    "error",     "find",
     "float",       "free",    "get",        "graph",        "has",      "ic",        "idl",
     "incremental", "init",    "initialize", "int",          "is",       "keep",      "leb128",
     "load",        "moc",     "mp",         "parse",        "peek",     "principal", "print",
     "read",        "recall",  "region",     "register",     "remember", "rts",       "running",
     "s",           "save",    "schedule",   "set",          "skip",     "sleb128",   "start",
     "stop",        "text",    "trans",      "trap",         "utf8",     "weak",      "write"});

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view it) { return name.starts_with(it); });
}

}  // namespace

bool is_motoko(const wasm::Module& module) {
    return std::ranges::any_of(module.sections, [](const wasm::Section& section) {
        return section.name == "motoko" || section.name.ends_with(" motoko:compiler");
    });
}

Role motoko_role(std::string_view name) {
    // Closures, and the continuations that `async` is compiled to. Only a line shows whose.
    if (starts_with_any(name, {"$", "@anon-func", "anon_async"}) || name == "fulfill")
        return Role::perhaps_generated;
    const size_t underscore = name.find('_');
    const bool is_runtime = name.find_first_of("@<:.") != std::string_view::npos ||
                            underscore == 0 ||
                            starts_with_any(name, {"memcpy", "memcmp", "memset", "memmove"}) ||
                            (underscore != std::string_view::npos &&
                             std::ranges::count(runtime_prefixes, name.substr(0, underscore)) != 0);
    return is_runtime || motoko_service(name) != Service::none ? Role::library : Role::contract;
}

Service motoko_service(std::string_view name) {
    if (name.starts_with("@deserialize")) return Service::decoding;
    if (starts_with_any(name, {"@serialize", "@buffer_size"})) return Service::encoding;
    if (starts_with_any(name, {"alloc_words", "alloc_array", "alloc_blob"}))
        return Service::allocator;
    const bool collects = name.ends_with("_gc") && !name.starts_with("initialize_");
    return collects || name.ends_with("_barrier") ? Service::collector : Service::none;
}

}  // namespace costprof::symbols
