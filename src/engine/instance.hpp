#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "engine/memory.hpp"
#include "engine/program.hpp"
#include "engine/trap.hpp"

namespace costprof::engine {

class Instance;
class Machine;

/// A value's bits. An i32 or f32 is zero-extended, and a v128 takes two cells. A null reference is
/// 0, and a function reference is the address of its `Function`.
using Cell = uint64_t;

/// `cells` holds the arguments on entry and the results on return, and is large enough for either.
/// The function may call `Machine::call` again. It must not throw, and returns `Trap::none` on
/// success.
using HostFunction = std::function<Trap(Machine& machine, std::span<Cell> cells)>;

struct HostImport {
    wasm::FunctionType type;
    HostFunction call;
};

struct Function {
    const wasm::FunctionType* type = nullptr;
    /// The instance that defines it, or that imported it from the host; and its index there.
    Instance* instance = nullptr;
    uint32_t index = 0;
    /// Null for a Wasm function.
    const HostFunction* host = nullptr;
};

/// The engine's own limit, above what either chain allows. Growth past it fails.
constexpr uint64_t max_table_elements = 10'000'000;

struct Table {
    wasm::TableType type;
    std::vector<Cell> elements;
};

struct Global {
    std::array<Cell, 2> value{};
    wasm::ValueType type = wasm::ValueType::i32;
    bool is_mutable = false;
    /// The least value that was set. For a stack pointer, it tells how deep the stack got.
    Cell lowest = UINT64_MAX;
};

/// What an import is bound to. Anything passed by pointer must outlive the importing instance.
using Extern = std::variant<HostImport, const Function*, Table*, Memory*, Global*>;

enum class Growth : uint8_t { allow, refuse, trap };

/// Called before a memory or table is created (`current` is 0), and before any non-zero growth,
/// even past its maximum. Sizes are bytes for a memory and elements for a table. An empty limiter
/// allows everything.
using Limiter =
    std::function<Growth(uint64_t current, uint64_t desired, std::optional<uint64_t> max)>;

struct Limiters {
    /// Its `max` is `Memory::max_pages` in bytes, and `desired` never exceeds the addressable size.
    Limiter memory;
    Limiter table;
};

/// In the order in which instantiation checks for them.
enum class LinkError : uint8_t {
    none,
    import_mismatch,
    table_refused,
    memory_refused,
    elements_do_not_fit,
    data_does_not_fit,
};

class Instance {
public:
    explicit Instance(std::shared_ptr<const Program> program, Limiters limiters = {});
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    /// Call it once, with one `Extern` for each of the module's imports, in order. It makes the
    /// tables, memory and globals and applies the segments. The caller runs any start function.
    /// Throws `InputError` for a memory or table that the limiter allows and the engine does not.
    [[nodiscard]] LinkError link(std::vector<Extern> imports);

    [[nodiscard]] const std::shared_ptr<const Program>& program() const { return m_program; }
    [[nodiscard]] const wasm::Module& module() const { return m_program->module(); }
    [[nodiscard]] const Limiters& limiters() const { return m_limiters; }

    [[nodiscard]] const Function& function(uint32_t index) const { return m_functions[index]; }
    /// Null if there is no such export, or it is not a function.
    [[nodiscard]] const Function* exported_function(std::string_view name) const;
    /// The function in a slot of table 0; null if there is none.
    [[nodiscard]] const Function* table_function(uint64_t slot) const;
    /// Null if the module has none.
    [[nodiscard]] Memory* memory() const { return m_memory; }
    [[nodiscard]] Table& table(uint32_t index) const { return *m_tables[index]; }
    [[nodiscard]] Global& global(uint32_t index) const { return *m_globals[index]; }
    [[nodiscard]] std::span<Global* const> globals() const { return m_globals; }

    /// Empty once dropped.
    [[nodiscard]] ByteView& data_segment(uint32_t index) { return m_state.data[index]; }
    [[nodiscard]] std::vector<Cell>& element_segment(uint32_t index) {
        return m_state.elements[index];
    }

    /// Saves the instance's own memory, globals, tables and segments. Call it between calls, and
    /// end it with `commit` or `rollback`. Checkpoints nest. Memory pages are copied on first
    /// write.
    void checkpoint();
    void commit();
    void rollback();

    /// Both instances have a memory of their own. Each memory takes its open checkpoints with it.
    void swap_memory(Instance& other);

private:
    struct State {
        std::vector<Table> tables;
        std::vector<Global> globals;
        std::vector<ByteView> data;
        std::vector<std::vector<Cell>> elements;
    };

    bool bind(const wasm::Import& import, const Extern& given);
    bool make_tables();
    bool make_memory();
    void make_globals();
    void make_segments();
    bool apply_elements();
    bool apply_data();
    [[nodiscard]] std::array<Cell, 2> evaluate(const wasm::Constant& constant) const;

    std::shared_ptr<const Program> m_program;
    Limiters m_limiters;
    std::vector<Extern> m_imports;
    std::vector<Function> m_functions;
    std::vector<Table*> m_tables;
    std::vector<Global*> m_globals;
    Memory* m_memory = nullptr;
    std::unique_ptr<Memory> m_own_memory;
    State m_state;
    std::vector<State> m_checkpoints;
};

}  // namespace costprof::engine
