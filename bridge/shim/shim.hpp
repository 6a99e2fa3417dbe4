#pragma once

// What the shim asks of the engine; `src/abi.rs` is its mirror. The shim exports no symbol, so it
// can be linked into several libraries of one program.

#include <cstddef>
#include <cstdint>

namespace costprof::shim {

template <typename T>
struct Slice {
    const T* data;
    size_t size;

    [[nodiscard]] const T* begin() const { return data; }
    [[nodiscard]] const T* end() const { return data + size; }
};

struct FuelCosts {
    uint64_t base, entity, load, store, call;

    bool operator==(const FuelCosts&) const = default;
};

/// An import or an export.
struct Item {
    Slice<char> module;
    Slice<char> name;
    /// Value types as the binary format writes them.
    Slice<uint8_t> params;
    Slice<uint8_t> results;
    uint32_t index;
    /// 0 function, 1 table, 2 memory, 3 global.
    uint8_t kind;
};

struct CustomSection {
    Slice<char> name;
    Slice<uint8_t> data;
};

struct Module;
struct Instance;

/// Valid until the module is dropped.
struct ModuleView {
    /// Null if the bytes were refused; `error` then says why, until the next call.
    Module* module;
    Slice<char> error;
    Slice<Item> imports;
    Slice<Item> exports;
    Slice<CustomSection> custom_sections;
    bool has_start;
};

enum class Status : uint8_t {
    ok,
    /// A host function failed, and the shim holds its error.
    host_failed,
    unreachable,
    memory_out_of_bounds,
    table_out_of_bounds,
    null_call,
    division_by_zero,
    integer_overflow,
    stack_overflow,
    bad_signature,
    out_of_fuel,
    memory_refused,
    table_refused,
};

/// The host's side of one instance, valid during the call that is given it.
struct Host {
    void* store;
    /// `fuel` is what is left, before and after.
    Status (*call)(void* store, uint32_t import, const uint64_t* args, uint64_t* fuel,
                   uint64_t* result);
    /// Charges for linear memory. Sizes are in bytes.
    bool (*allow_memory)(void* store, uint64_t current, uint64_t desired, uint64_t maximum);
    bool (*allow_table)(void* store, uint32_t desired);
};

extern "C" {
ModuleView costprof_module_new(Slice<uint8_t> bytes, const FuelCosts* costs) noexcept;
void costprof_module_drop(Module* module) noexcept;

/// The host is about to charge for an instantiation.
void costprof_instance_coming() noexcept;
/// `imports` holds the host's name for each imported function, in static storage.
Status costprof_instance_new(Module* module, Slice<Slice<char>> imports, const Host* host,
                             Instance** instance) noexcept;
Status costprof_instance_call(Instance* instance, const Host* host, uint32_t function,
                              Slice<uint64_t> args, uint64_t* fuel, uint64_t* result) noexcept;
Slice<uint8_t> costprof_instance_memory(Instance* instance) noexcept;
void costprof_instance_drop(Instance* instance) noexcept;
}

}  // namespace costprof::shim
