// Checks that any input is either rejected with an `InputError`, or decodes to a module whose
// function bodies can all be read.

#include <cstdlib>

#include "wasm/instructions.hpp"
#include "wasm/rewrite.hpp"

namespace {

using namespace costprof;

bool decodes(const std::shared_ptr<const Bytes>& bytes, const wasm::Features& features) {
    std::shared_ptr<const wasm::Module> module;
    try {
        module = wasm::decode(bytes, features);
    } catch (const InputError&) {
        return false;
    }
    for (uint32_t index = module->imported_functions; index < module->functions.size(); ++index) {
        for (wasm::InstructionReader body(*module, index); !body.done();) {
            if (module->function_at(body.next().offset) != index) std::abort();
        }
    }
    return true;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const auto bytes = std::make_shared<const Bytes>(data, data + size);
    decodes(bytes, wasm::Features::soroban());
    if (!decodes(bytes, {})) return 0;

    const auto every_section = [](std::string_view) { return true; };
    const auto stripped =
        std::make_shared<const Bytes>(wasm::without_custom_sections(*bytes, every_section));
    if (!decodes(stripped, {})) std::abort();
    return 0;
}
