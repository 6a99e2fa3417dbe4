#pragma once

// Generated from the crate's src/abi.rs by scripts/generate-headers. Do not edit.

#include <cstddef>
#include <cstdint>

namespace costprof {
namespace shim {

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

struct Instance;

struct Module;

/// Borrowed items.
template <typename T>
struct Slice {
    const T* data;
    size_t size;
    const T* begin() const { return data; }
    const T* end() const { return data + size; }
};

using Text = Slice<char>;

/// An import or an export.
struct Item {
    Text module;
    Text name;
    /// Value types as the binary format writes them.
    Slice<uint8_t> params;
    Slice<uint8_t> results;
    uint32_t index;
    /// 0 function, 1 table, 2 memory, 3 global.
    uint8_t kind;
};

struct CustomSection {
    Text name;
    Slice<uint8_t> data;
};

/// Valid until the module is dropped.
struct ModuleView {
    /// Null if the bytes were refused; `error` then says why, until the next call.
    Module* module;
    Text error;
    Slice<Item> imports;
    Slice<Item> exports;
    Slice<CustomSection> custom_sections;
    bool has_start;
};

struct FuelCosts {
    uint64_t base;
    uint64_t entity;
    uint64_t load;
    uint64_t store;
    uint64_t call;
    bool operator==(const FuelCosts&) const = default;
};

/// The host's side of one instance, valid during the call that is given it.
struct Host {
    void* store;
    /// `fuel` is what is left, before and after.
    Status (*call)(void* store, uint32_t function, const uint64_t* args, uint64_t* fuel,
                   uint64_t* result);
    /// Charges for linear memory. Sizes are in bytes.
    bool (*allow_memory)(void* store, uint64_t current, uint64_t desired, uint64_t maximum);
    bool (*allow_table)(void* store, uint32_t desired);
};

/// How a frame or a run ended.
struct Ending {
    bool failed;
    /// An `ScErrorType`.
    uint32_t error_type;
    /// An `ScErrorCode`, or a contract's own number.
    uint32_t error_code;
};

extern "C" {

extern ModuleView costprof_module_new(Slice<uint8_t> bytes, const FuelCosts* costs);

extern void costprof_module_drop(Module* module);

/// The host is about to charge for an instantiation.
extern void costprof_instance_coming();

/// `imports` holds the host's name for each imported function, in static storage.
extern Status costprof_instance_new(Module* module, Slice<Text> imports, const Host* host,
                                    Instance** instance);

extern Status costprof_instance_call(Instance* instance, const Host* host, uint32_t function,
                                     Slice<uint64_t> args, uint64_t* fuel, uint64_t* result);

extern Slice<uint8_t> costprof_instance_memory(Instance* instance);

extern void costprof_instance_drop(Instance* instance);

}  // extern "C"

}  // namespace shim
}  // namespace costprof
