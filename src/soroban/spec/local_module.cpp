#include "soroban/spec/local_module.hpp"

#include <algorithm>

#include "soroban/spec/release.hpp"
#include "soroban/xdr/protocols.hpp"
#include "support/text.hpp"
#include "wasm/module.hpp"

namespace costprof::soroban {
namespace {

void check_soroban_features(const std::shared_ptr<const Bytes>& bytes) {
    std::shared_ptr<const wasm::Module> module;
    try {
        module = wasm::decode(bytes, wasm::Features::soroban());
    } catch (const InputError& error) {
        // If it is invalid with every feature too, that is the error to give.
        wasm::decode(bytes);
        throw InputError(
            "it uses a feature that Soroban forbids ({}); build it for wasm32v1-none, and without "
            "floating point",
            error.what());
    }
    if (module->start) {
        throw InputError("it has a start function, which Soroban forbids; use a constructor");
    }
}

LocalModule checked_module(const std::shared_ptr<const Bytes>& bytes, uint32_t protocol) {
    if (protocol > newest_protocol) {
        throw InputError(
            "it needs protocol {}, and the newest one linked is {}; update the profiler, or build "
            "it with an older SDK",
            protocol, newest_protocol);
    }
    check_soroban_features(bytes);
    LocalModule module{.released = as_released(*bytes), .protocol = protocol};
    module.hash = sha256(module.released);
    module.code = {.hash = to_hex(module.hash), .bytes = bytes};
    module.spec = callable_spec(*bytes);
    return module;
}

}  // namespace

std::shared_ptr<const LocalModule> load_module(const std::filesystem::path& file) {
    return load_module(wasm::read_module_file(file), file);
}

std::shared_ptr<const LocalModule> load_module(const std::shared_ptr<const Bytes>& bytes,
                                               const std::filesystem::path& file) {
    try {
        if (const auto protocol = module_protocol(*bytes)) {
            LocalModule module = checked_module(bytes, *protocol);
            module.code.file = file;
            return std::make_shared<const LocalModule>(std::move(module));
        }
        wasm::decode(bytes);
    } catch (const InputError& error) {
        throw InputError("{}: {}", printable(file.string()), error.what());
    }
    throw NotAContract(
        "{} is not a Soroban contract: it has no contractenvmetav0 section; build it with "
        "soroban-sdk, and strip no such section",
        printable(file.string()));
}

Spec callable_spec(ByteView module) {
    Spec spec = read_spec(module);
    const auto decoded = wasm::decode(std::make_shared<const Bytes>(to_bytes(module)));
    // A library that is linked in leaves its functions in the spec, exported or not.
    std::erase_if(spec.functions, [&](const SpecFunction& function) {
        return decoded->find_export(function.name) == nullptr;
    });
    for (const wasm::Export& exported : decoded->exports) {
        if (exported.kind != wasm::ExternKind::function || exported.name == "_" ||
            spec.find_function(exported.name) != nullptr) {
            continue;
        }
        SpecFunction function{.name = exported.name};
        for (size_t index = 0; index < decoded->type_of(exported.index).params.size(); ++index) {
            function.inputs.push_back({fmt::format("arg{}", index), "", {"val"}});
        }
        spec.functions.push_back(std::move(function));
    }
    return spec;
}

}  // namespace costprof::soroban
