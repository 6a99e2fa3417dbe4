#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/program.hpp"
#include "icp/candid/interface.hpp"
#include "record/record.hpp"

namespace costprof::icp {

enum class MethodKind : uint8_t { update, query, composite_query };

struct Method {
    MethodKind kind = MethodKind::update;
    uint32_t function = 0;
};

using Methods = std::map<std::string, Method>;

/// A validated canister module. For one thread only, because `program` translates lazily.
struct Code {
    record::Code source;
    std::shared_ptr<const engine::Program> program;
    Interface interface;
    Methods methods;
    /// From the name section, still mangled.
    std::map<uint32_t, std::string> function_names;
    /// Whether `program` is the debug twin of `source`.
    bool is_twin = false;

    [[nodiscard]] const wasm::Module& module() const { return program->module(); }
    [[nodiscard]] bool is_wasm64() const { return module().has_memory64(); }
    /// Motoko's enhanced orthogonal persistence carries the heap across upgrades.
    [[nodiscard]] bool keeps_heap() const {
        return metadata(module().sections, "enhanced-orthogonal-persistence").has_value();
    }
    [[nodiscard]] const Method* find_method(const std::string& name) const;
};

/// Throws `InputError` for an entry point that a replica would refuse.
Methods exported_methods(const wasm::Module& module);

/// Throws an `InputError` that lists the methods if this one is missing.
void require_method(const Code& code, const std::string& canister, const std::string& method);

/// "outer : (nat) -> () update"; without types where the interface has none.
std::string signature(const std::string& name, const Method& method, const Interface& interface);

/// Whether a CDK exports the method for its own use.
bool is_internal_method(std::string_view name);

}  // namespace costprof::icp
