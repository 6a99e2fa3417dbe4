// Checks that a module's DWARF and names, however damaged, give frames for all of its code, and
// that it can be matched with another as ic-wasm's output is.

#include "harness.hpp"
#include "symbols/matching/reencoded.hpp"
#include "symbols/symbolizer.hpp"
#include "wasm/instructions.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    // The first valid input is the original, which the later ones are mutations of.
    static std::shared_ptr<const wasm::Module> original;
    std::shared_ptr<const wasm::Module> module;
    if (!fuzz::accepts(
            [&] { module = wasm::decode(std::make_shared<const Bytes>(data, data + size)); }))
        return 0;
    if (!original) original = module;
    symbols::match_reencoded(*module, *original);
    symbols::match_reencoded(*module, *module);

    symbols::Carried carried = symbols::carried_symbols(*module);
    symbols::SearchResult found{
        .match = {module->bytes, carried.debug, carried.dwarf, std::move(carried.origins)}};
    symbols::Sources sources({});
    symbols::Symbolizer symbolizer(
        std::make_shared<symbols::ModuleSymbols>(module, std::move(found)), sources);
    for (uint32_t index = module->imported_functions; index < module->functions.size(); ++index) {
        for (wasm::InstructionReader body(*module, index); !body.done();) {
            fuzz::require(!symbolizer.inline_stack(index, body.next().offset).empty(),
                          "every instruction has a frame");
        }
    }
    return 0;
}
