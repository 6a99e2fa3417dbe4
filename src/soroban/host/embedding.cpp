#include "soroban/host/embedding.hpp"

#include "soroban/host/host_scope.hpp"
#include "soroban/host/loaded_module.hpp"
#include "soroban/host/slices.hpp"
#include "soroban/host/trial.hpp"

namespace costprof::soroban::host {
namespace {

using engine::Trap;
using shim::Status;

engine::Machine& uncounted_machine() {
    thread_local const std::unique_ptr<engine::Machine> machine = [] {
        auto made = std::make_unique<engine::Machine>();
        made->set_poll([] { return !HostScope::current().stop_requested(); });
        return made;
    }();
    return *machine;
}

Status status_of(Trap trap) {
    switch (trap) {
        case Trap::none:
            return Status::ok;
        case Trap::unreachable:
            return Status::unreachable;
        case Trap::memory_out_of_bounds:
            return Status::memory_out_of_bounds;
        case Trap::table_out_of_bounds:
            return Status::table_out_of_bounds;
        case Trap::indirect_call_to_null:
            return Status::null_call;
        case Trap::division_by_zero:
            return Status::division_by_zero;
        case Trap::integer_overflow:
        case Trap::bad_conversion_to_integer:
            return Status::integer_overflow;
        case Trap::stack_overflow:
            return Status::stack_overflow;
        case Trap::bad_signature:
            return Status::bad_signature;
        case Trap::growth_limited:
            return Status::memory_refused;
        case Trap::host:
            return Status::host_failed;
        // No contract can catch this one, so it ends the whole run.
        case Trap::out_of_fuel:
        case Trap::interrupted:
            break;
    }
    return Status::out_of_fuel;
}

Status status_of(engine::LinkError error) {
    switch (error) {
        case engine::LinkError::none:
            return Status::ok;
        case engine::LinkError::table_refused:
            return Status::table_refused;
        case engine::LinkError::memory_refused:
            return Status::memory_refused;
        case engine::LinkError::elements_do_not_fit:
            return Status::table_out_of_bounds;
        case engine::LinkError::data_does_not_fit:
            return Status::memory_out_of_bounds;
        case engine::LinkError::import_mismatch:
            break;
    }
    return Status::bad_signature;
}

/// One instance of a contract. The host makes one for each call, and never re-enters it.
class Embedded {
public:
    explicit Embedded(const shim::Module& module)
        : m_hash(module.loaded->hash),
          m_instance(module.loaded->program,
                     {.memory = std::bind_front(&Embedded::allow_memory, this),
                      .table = std::bind_front(&Embedded::allow_table, this)}) {}

    Status link(shim::Slice<shim::Text> names, const shim::Host& host) {
        m_host = &host;
        std::vector<engine::Extern> imports;
        imports.reserve(names.size);
        for (uint32_t index = 0; index < names.size; ++index) {
            m_imports.push_back(
                {view(names.data[index]), m_instance.module().type_of(index).params.size()});
            imports.emplace_back(engine::HostImport{
                m_instance.module().type_of(index),
                [this, index](engine::Machine& machine, std::span<engine::Cell> cells) {
                    return HostScope::guarded(Trap::interrupted, [&] {
                        return m_trial ? try_host(machine, index, cells)
                                       : call_host(machine, index, cells);
                    });
                }});
        }
        return status_of(m_instance.link(std::move(imports)));
    }

    Status call(const shim::Host& host, uint32_t function, std::span<const uint64_t> arguments,
                uint64_t& fuel, uint64_t& result) {
        m_host = &host;
        engine::Machine& machine = m_watcher ? m_watcher->machine() : uncounted_machine();
        const engine::Placement placement =
            m_watcher ? m_watcher->calling(m_instance, arguments) : engine::Placement{};
        refuel(machine, fuel);
        engine::Outcome outcome = machine.call(m_instance.function(function), arguments, placement);
        fuel = fuel_left(machine);
        if (outcome.trap == Trap::none) result = outcome.results.front();
        if (m_watcher && !m_scope.has_thrown()) m_watcher->returned(outcome);
        return status_of(outcome.trap);
    }

    [[nodiscard]] ByteView memory() const {
        return m_instance.memory() ? m_instance.memory()->bytes() : ByteView{};
    }

private:
    void refuel(engine::Machine& machine, uint64_t fuel) {
        m_fuel_given = fuel;
        machine.set_fuel(static_cast<int64_t>(fuel));
    }

    uint64_t fuel_left(const engine::Machine& machine) {
        const auto left = static_cast<uint64_t>(machine.fuel());
        if (m_watcher) m_watcher->consumed(m_fuel_given - left);
        return m_fuel_given = left;
    }

    Trap call_host(engine::Machine& machine, uint32_t import, std::span<engine::Cell> cells) {
        // A loop of expensive host functions uses too little fuel to reach the engine's own poll.
        if (m_scope.stop_requested()) return Trap::interrupted;
        const ImportCall call{m_imports[import].name, import, cells.first(m_imports[import].arity)};
        uint64_t fuel = fuel_left(machine);
        uint64_t result = 0;
        if (m_watcher) m_watcher->entering_host(call);
        const bool failed =
            m_host->call(m_host->store, import, cells.data(), &fuel, &result) != Status::ok;
        refuel(machine, fuel);
        if (m_scope.has_thrown()) return Trap::interrupted;
        if (m_watcher) m_watcher->left_host(call, failed ? std::nullopt : std::optional(result));
        cells.front() = result;
        return failed ? Trap::host : Trap::none;
    }

    Trap try_host(engine::Machine& machine, uint32_t import, std::span<engine::Cell> cells) {
        const auto [call, result] =
            m_trial->begin(m_imports[import].name, cells.first(m_imports[import].arity), memory());
        if (result) {
            cells.front() = *result;
            return Trap::none;
        }
        const Trap trap = call_host(machine, import, cells);
        m_trial->end(call, cells.front());
        return trap;
    }

    engine::Growth allow_memory(uint64_t current, uint64_t desired, std::optional<uint64_t> max) {
        // The stock interpreter asks for no more than can be addressed.
        desired = std::min(desired, uint64_t{1} << 32);
        if (m_trial && current == 0 && m_trial->initial_memory.contains(m_hash))
            desired = m_trial->initial_memory.at(m_hash);
        return HostScope::guarded(engine::Growth::trap, [&] {
            const uint64_t most = max.value_or(UINT64_MAX);
            if (m_watcher) m_watcher->growing();
            const bool allowed = m_host->allow_memory(m_host->store, current, desired, most);
            if (m_watcher) m_watcher->grew(desired - current, desired <= most, allowed);
            return allowed ? engine::Growth::allow : engine::Growth::trap;
        });
    }

    engine::Growth allow_table(uint64_t, uint64_t desired, std::optional<uint64_t>) {
        return m_host->allow_table(m_host->store, static_cast<uint32_t>(desired))
                   ? engine::Growth::allow
                   : engine::Growth::trap;
    }

    struct Import {
        std::string_view name;
        size_t arity = 0;
    };

    const HostScope& m_scope = HostScope::current();
    Watcher* m_watcher = m_scope.watcher();
    Trial* m_trial = m_scope.trial();
    Hash m_hash;
    const shim::Host* m_host = nullptr;
    std::vector<Import> m_imports;
    uint64_t m_fuel_given = 0;
    engine::Instance m_instance;
};

}  // namespace

}  // namespace costprof::soroban::host

namespace costprof::shim {

namespace host = soroban::host;
using host::HostScope;

namespace {

host::Embedded* embedded_of(Instance* instance) {
    return reinterpret_cast<host::Embedded*>(instance);
}

}  // namespace

void costprof_instance_coming() {
    HostScope::guarded([] {
        if (host::Watcher* watcher = HostScope::current().watcher()) watcher->instantiating();
    });
}

Status costprof_instance_new(Module* module, Slice<Text> imports, const Host* host,
                             Instance** instance) {
    return HostScope::guarded(Status::out_of_fuel, [&] {
        auto made = std::make_unique<host::Embedded>(*module);
        const Status status = made->link(imports, *host);
        if (host::Watcher* watcher = HostScope::current().watcher()) {
            watcher->instantiated(*module, status == Status::ok);
        }
        *instance = reinterpret_cast<Instance*>(made.release());
        return status;
    });
}

Status costprof_instance_call(Instance* instance, const Host* host, uint32_t function,
                              Slice<uint64_t> args, uint64_t* fuel, uint64_t* result) {
    return HostScope::guarded(Status::out_of_fuel, [&] {
        return embedded_of(instance)->call(*host, function, {args.data, args.size}, *fuel, *result);
    });
}

Slice<uint8_t> costprof_instance_memory(Instance* instance) {
    return host::slice(embedded_of(instance)->memory());
}

void costprof_instance_drop(Instance* instance) {
    delete embedded_of(instance);
}

}  // namespace costprof::shim
