#include "icp/system/link.hpp"

#include "icp/system/system_call.hpp"
#include "support/text.hpp"

namespace costprof::icp::api {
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

engine::HostImport bind(const SystemCall& call, uint32_t import, bool is_wasm64,
                        Canister& canister) {
    wasm::FunctionType type = type_of(call, is_wasm64);
    const bool returns = !type.results.empty();
    const uint64_t mask =
        returns && type.results[0] == wasm::ValueType::i32 ? UINT32_MAX : UINT64_MAX;
    return {std::move(type),
            [=, &call, &canister](engine::Machine&, std::span<engine::Cell> cells) {
                const std::optional<uint64_t> result =
                    Invocation(*canister.running, call, cells).run(import);
                if (!result) return engine::Trap::host;
                if (returns) cells[0] = *result & mask;
                return engine::Trap::none;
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

}  // namespace costprof::icp::api
