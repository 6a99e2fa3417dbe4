#pragma once

#include <map>
#include <set>

#include "chain/prepared_call.hpp"
#include "icp/state/subnet.hpp"
#include "icp/steps/input_files.hpp"
#include "scenario/plan.hpp"

namespace costprof::icp {

/// Loads each module of a run once, or the replacement that the run has for it.
class CodeLoader {
public:
    CodeLoader(InputFiles& files, const chain::RunOptions& options)
        : m_files(files), m_overrides(options.code), m_observer(options.observer) {}

    std::shared_ptr<const Code> of_module(const scenario::ModuleFile& module);
    /// For `Subnet::load`.
    NamedCode of_bytes(std::shared_ptr<const Bytes> module, const Canister* sender);

    [[nodiscard]] bool is_replaced(const std::filesystem::path& file) const {
        return m_replaced.contains(file);
    }

private:
    std::shared_ptr<const Code> load(record::Code source, std::optional<Interface> interface);

    InputFiles& m_files;
    chain::CodeOverrides m_overrides;
    chain::Observer* m_observer;
    /// By module file and interface file.
    std::map<std::pair<std::filesystem::path, std::filesystem::path>, std::shared_ptr<const Code>>
        m_by_file;
    /// By the hash of the original.
    std::map<std::string, NamedCode> m_by_hash;
    std::set<std::filesystem::path> m_replaced;
};

}  // namespace costprof::icp
