#include "build/imported_file.hpp"

#include <set>

#include "soroban/xdr/hash.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "wasm/module.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;

std::set<std::string> exported_functions(ByteView bytes) {
    const auto module = wasm::decode(std::make_shared<const Bytes>(to_bytes(bytes)));
    std::set<std::string> names;
    for (const wasm::Export& exported : module->exports) {
        if (exported.kind == wasm::ExternKind::function) names.emplace(exported.name);
    }
    return names;
}

bool has_same_functions(ByteView found, ByteView module) {
    try {
        return exported_functions(found) == exported_functions(module);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

bool provide_import(const fs::path& file, ByteView module, const fs::path& notes) {
    const auto note_of = [&](ByteView content) { return notes / to_hex(soroban::sha256(content)); };
    std::error_code ignored;
    if (fs::exists(file, ignored)) {
        const Bytes found = read_file(file, "imported module");
        if (!fs::exists(note_of(found), ignored)) return has_same_functions(found, module);
    }
    fs::create_directories(notes, ignored);
    update_file(note_of(module), "");
    fs::create_directories(file.parent_path(), ignored);
    update_file(file, as_text(module));
    return true;
}

}  // namespace costprof::build
