#include "icp/system/load_code.hpp"

#include <utility>

#include "bridge/formats.hpp"
#include "icp/state/costs.hpp"
#include "icp/system/link.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "symbols/names.hpp"

namespace costprof::icp {
namespace {

void check_heap(const wasm::Module& module) {
    const uint64_t most = limits::heap_bytes(module.has_memory64());
    if (!module.memories.empty() && module.memories[0].min > most / engine::page_size) {
        throw InputError("its memory starts at {} pages, and a canister's heap holds {} GiB",
                         with_commas(module.memories[0].min), most >> 30);
    }
}

}  // namespace

record::Code hashed_module(std::shared_ptr<const Bytes> bytes, std::filesystem::path file) {
    std::string hash = to_hex(formats::sha256({bytes->data(), bytes->size()}));
    return {std::move(hash), std::move(bytes), std::move(file)};
}

std::shared_ptr<const Code> load_code(const record::Code& source,
                                      const std::optional<Interface>& interface) {
    auto code = std::make_shared<Code>();
    code->source = source;
    with_context(fmt::format("{} cannot be installed", printable(source.file.string())), [&] {
        const auto module = wasm::decode(source.bytes);
        ic0::check_imports(*module);
        check_heap(*module);
        code->methods = exported_methods(*module);
        code->function_names = symbols::function_names(module->sections);
        code->program =
            std::make_shared<engine::Program>(module, replica_schedule(module->has_memory64()));
        code->interface = interface ? *interface : Interface::from_metadata(module->sections);
    });
    return code;
}

}  // namespace costprof::icp
