#include "icp/system/link.hpp"

#include "icp/system/system_call.hpp"
#include "support/text.hpp"

namespace costprof::icp::ic0 {
namespace {

std::vector<const SystemCall*> all_system_calls() {
    std::vector<const SystemCall*> all;
    for (const auto group :
         {message_calls(), outgoing_calls(), stable_calls(), cycles_calls(), system_calls()}) {
        for (const SystemCall& each : group) all.push_back(&each);
    }
    return all;
}

const SystemCall& find_system_call(const wasm::Import& import) {
    std::vector<std::string> names;
    for (const SystemCall* known : all_system_calls()) {
        if (import.module == "ic0" && import.name == known->name) return *known;
        names.emplace_back(known->name);
    }
    if (import.module.starts_with("wasi_")) {
        throw InputError("it imports {}.{}; replace its WASI imports with wasi2ic",
                         printable(import.module), printable(import.name));
    }
    throw InputError("it imports {}.{}, which is not in the System API{}", printable(import.module),
                     printable(import.name), suggestion(import.name, names));
}

wasm::FunctionType type_of(const SystemCall& call, bool is_wasm64) {
    wasm::FunctionType type;
    auto* list = &type.params;
    for (const char letter : call.signature) {
        if (letter == ':') {
            list = &type.results;
            continue;
        }
        const bool is_wide = letter == 'I' || (letter == 'a' && is_wasm64);
        list->push_back(is_wide ? wasm::ValueType::i64 : wasm::ValueType::i32);
    }
    return type;
}

std::string type_text(const wasm::FunctionType& type) {
    const auto list = [](const std::vector<wasm::ValueType>& types) {
        std::vector<std::string> names;
        names.reserve(types.size());
        for (const wasm::ValueType each : types) names.emplace_back(wasm::type_name(each));
        return join(names);
    };
    return fmt::format("({}) -> ({})", list(type.params), list(type.results));
}

/// A system call as one module imports it.
struct BoundCall {
    const SystemCall* call = nullptr;
    uint32_t import = 0;
    size_t parameters = 0;
    size_t results = 0;
    uint64_t result_mask = UINT64_MAX;

    engine::Trap run(Execution& execution, std::span<engine::Cell> cells) const {
        const std::optional<uint64_t> result = Invocation(execution, *call, cells).run(import);
        if (!result) return engine::Trap::host;
        if (results != 0) cells[0] = *result & result_mask;
        return engine::Trap::none;
    }

    engine::Trap run_observed(Execution& execution, std::span<engine::Cell> cells) const {
        Meter& meter = execution.meter;
        chain::Observer& observer = *meter.options().observer;
        try {
            // Copied, because the result overwrites the first argument.
            const std::vector<engine::Cell> arguments(cells.data(), cells.data() + parameters);
            const chain::HostCall observed{call->name,      import,
                                           arguments,       execution.contract,
                                           meter.machine(), meter.record_so_far()};
            observer.before_host_call(observed);
            const engine::Trap trap = run(execution, cells);
            const bool failed = trap != engine::Trap::none;
            observer.after_host_call(observed, {cells.first(failed ? 0 : results), failed});
            return trap;
        } catch (...) {
            execution.exception = std::current_exception();
            return engine::Trap::interrupted;
        }
    }
};

engine::HostImport bind(const SystemCall& call, uint32_t import, bool is_wasm64,
                        Canister& canister) {
    wasm::FunctionType type = type_of(call, is_wasm64);
    const bool returns_i32 = !type.results.empty() && type.results[0] == wasm::ValueType::i32;
    const BoundCall bound{&call, import, type.params.size(), type.results.size(),
                          returns_i32 ? UINT32_MAX : UINT64_MAX};
    return {std::move(type), [bound, &canister](engine::Machine&, std::span<engine::Cell> cells) {
                Execution& execution = *canister.running;
                return execution.meter.options().observer == nullptr
                           ? bound.run(execution, cells)
                           : bound.run_observed(execution, cells);
            }};
}

}  // namespace

void check_imports(const wasm::Module& module) {
    for (const wasm::Import& import : module.imports) {
        if (import.kind != wasm::ExternKind::function) {
            throw InputError("it imports {}.{}, and a canister may import only functions",
                             printable(import.module), printable(import.name));
        }
        const wasm::FunctionType wanted = type_of(find_system_call(import), module.has_memory64());
        if (module.type_of(import.index) != wanted) {
            throw InputError("it imports ic0.{} as {}, and the System API has {}", import.name,
                             type_text(module.type_of(import.index)), type_text(wanted));
        }
    }
}

std::unique_ptr<engine::Instance> instantiate(const Code& code, Canister& canister) {
    std::vector<engine::Extern> imports;
    imports.reserve(code.module().imports.size());
    for (const wasm::Import& import : code.module().imports) {
        imports.emplace_back(
            bind(find_system_call(import), import.index, code.is_wasm64(), canister));
    }
    const auto grow = [&canister](uint64_t current, uint64_t desired, std::optional<uint64_t> max) {
        if (canister.running == nullptr) return engine::Growth::allow;
        return canister.running->grow_heap(current, desired, max);
    };
    auto instance = std::make_unique<engine::Instance>(code.program, engine::Limiters{grow});
    if (instance->link(std::move(imports)) != engine::LinkError::none) {
        throw InputError("{} cannot be installed: a segment does not fit in its memory or table",
                         printable(code.source.file.string()));
    }
    return instance;
}

}  // namespace costprof::icp::ic0
