#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "support/files.hpp"
#include "symbols/symbolizer.hpp"
#include "testing/paths.hpp"
#include "wasm/instructions.hpp"

namespace costprof::symbols {

/// A module whose DWARF is used without the checks of matching.
struct Opened {
    explicit Opened(Bytes module, const std::filesystem::path& file = {},
                    std::vector<std::filesystem::path> roots = {})
        : bytes(std::make_shared<const Bytes>(std::move(module))),
          sources(std::move(roots)),
          symbols(std::make_shared<const ModuleSymbols>(
                      wasm::decode(bytes),
                      SearchResult{.match = {.named = bytes, .debug = bytes, .file = file}}),
                  sources) {}

    /// Calls `visit(offset, inline_stack)` for each instruction.
    template <typename Visit>
    void resolve_all(Visit visit) {
        const wasm::Module& module = symbols.module();
        for (uint32_t i = module.imported_functions; i < module.functions.size(); ++i) {
            for (wasm::InstructionReader body(module, i); !body.done();) {
                const uint32_t offset = body.next().offset;
                visit(offset, symbols.inline_stack(i, offset));
            }
        }
    }

    std::shared_ptr<const Bytes> bytes;
    Sources sources;
    Symbolizer symbols;
};

inline Bytes example_bytes(std::string_view name) {
    return read_file(testing::example(name), "example");
}

/// The number of the first line of a file in the checkout that holds the text.
inline uint32_t line_with(std::string_view file, std::string_view text) {
    const std::string source = read_text_file(testing::source_path(file), "source");
    const size_t found = source.find(text);
    EXPECT_NE(found, std::string::npos) << text;
    return static_cast<uint32_t>(1 + std::ranges::count(source.substr(0, found), '\n'));
}

}  // namespace costprof::symbols
