#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/instance.hpp"
#include "icp/state/code.hpp"
#include "icp/state/stable_memory.hpp"
#include "icp/state/variables.hpp"

namespace costprof::icp {

/// Defined by the System API layer. This layer only stores the pointer.
class Execution;

/// A canister's state outside its memories. A trap rolls it back too.
struct SystemState {
    Cycles balance = 100'000'000'000'000;
    /// When the global timer fires, in nanoseconds; 0 for never.
    uint64_t timer = 0;
    uint64_t version = 0;
    Bytes certified_data;
    /// Open calls, by callee.
    std::map<Principal, uint64_t> awaited;
};

struct CanisterSettings {
    std::vector<Principal> controllers;
    std::vector<Principal> log_viewers;
    bool has_public_logs = false;
    /// 0 for none.
    uint64_t wasm_memory_limit = limits::default_wasm_memory_limit;
    Variables variables;
    /// The settings that are only stored and reported, by their Candid names.
    std::map<std::string, uint64_t> others{{"compute_allocation", 0},
                                           {"memory_allocation", 0},
                                           {"freezing_threshold", 2'592'000},
                                           {"reserved_cycles_limit", 5'000'000'000'000},
                                           {"minimum_incoming_canister_call_cycles", 0},
                                           {"log_memory_limit", 4'096},
                                           {"wasm_memory_threshold", 0}};

    [[nodiscard]] bool is_controller(const Principal& who) const {
        return std::ranges::count(controllers, who) != 0;
    }
    [[nodiscard]] bool may_read_logs(const Principal& who) const {
        return has_public_logs || is_controller(who) || std::ranges::count(log_viewers, who) != 0;
    }
};

/// A deleted canister keeps its place, so that its id is not used again.
enum class Status : uint8_t { running = 1, stopping, stopped, deleted };

/// Not movable, because its instance's imports point back to it.
class Canister {
public:
    Canister(std::string canister_name, Principal canister_id)
        : name(std::move(canister_name)), id(std::move(canister_id)) {}
    Canister(const Canister&) = delete;
    Canister& operator=(const Canister&) = delete;

    /// Each checkpoint is closed by `commit` or `rollback`, on the same instance; they nest.
    void checkpoint();
    void commit();
    void rollback();
    /// Since the newest checkpoint.
    [[nodiscard]] PageUse page_use() const;

    /// The exported function's index; `nullopt` if there is no code or no such export.
    [[nodiscard]] std::optional<uint32_t> entry_point(std::string_view export_name) const;

    /// Empty if it has no memory.
    [[nodiscard]] std::span<uint8_t> heap() const;
    [[nodiscard]] uint64_t heap_size() const;
    /// Throws `InputError` if the heap cannot have that size.
    void grow_heap_to(uint64_t bytes);
    /// Grows the heap to hold the image and makes it start with that. Throws `InputError`.
    void overwrite_heap(const MemoryImage& image);
    /// Drops the code and both memories. Callbacks that are awaited will not run.
    void uninstall();

    std::string name;
    Principal id;
    CanisterSettings settings;
    /// Both are null until it is installed.
    std::shared_ptr<const Code> code;
    std::unique_ptr<engine::Instance> instance;
    StableMemory stable;
    SystemState state;
    Status status = Status::running;
    uint64_t uninstalls = 0;
    /// Parts of a large module, by their hashes.
    std::map<Bytes, Bytes> chunks;
    /// The message that it is executing, if any.
    Execution* running = nullptr;

private:
    std::vector<SystemState> m_checkpoints;
};

}  // namespace costprof::icp
