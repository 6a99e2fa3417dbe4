// Checks that any input is either rejected as a symbol map, or survives a round trip unchanged.

#include "symbols/matching/symbol_map.hpp"

#include <cstdlib>

#include "support/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof::symbols;
    SymbolMap map;
    try {
        map = decode_symbol_map({data, size});
    } catch (const costprof::InputError&) {
        return 0;
    }
    if (decode_symbol_map(encode_symbol_map(map)) != map) std::abort();
    return 0;
}
