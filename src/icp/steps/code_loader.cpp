#include "icp/steps/code_loader.hpp"

#include "icp/steps/setup.hpp"
#include "icp/system/load_code.hpp"
#include "symbols/names.hpp"

namespace costprof::icp {

std::shared_ptr<const Code> CodeLoader::of_module(const scenario::ModuleFile& module) {
    std::shared_ptr<const Code>& code = m_by_file[{module.file, module.did}];
    if (code) return code;
    const record::Code& source = m_files.module(module.file);
    code = load(source, given_interface(module, m_files));
    m_by_hash.try_emplace(source.hash, NamedCode{code, module.name});
    return code;
}

NamedCode CodeLoader::of_bytes(std::shared_ptr<const Bytes> module, const Canister* sender) {
    record::Code source = hashed_module(std::move(module), {});
    if (const auto known = m_by_hash.find(source.hash); known != m_by_hash.end())
        return known->second;
    const std::string name = symbols::module_name(wasm::read_sections(*source.bytes));
    // Its debug build is looked for where the sender's is.
    if (sender != nullptr && sender->code && !name.empty())
        source.file = sender->code->source.file.parent_path() / (name + ".wasm");
    const std::string hash = source.hash;
    const NamedCode loaded{load(std::move(source), std::nullopt), name};
    return m_by_hash[hash] = loaded;
}

std::shared_ptr<const Code> CodeLoader::load(record::Code source,
                                             std::optional<Interface> interface) {
    if (const auto found = m_overrides.find(source.hash); found != m_overrides.end()) {
        m_replaced.insert(source.file);
        // The original's types still apply, so that the replacement gets the same argument bytes.
        if (!interface) interface = own_interface(wasm::decode(source.bytes));
        source = hashed_module(found->second.bytes, found->second.file);
    }
    std::shared_ptr<const Code> code = load_code(source, interface);
    if (m_observer == nullptr) return code;
    auto program = m_observer->program_for(code->source, *code->program);
    return program ? with_program(*code, std::move(program)) : code;
}

}  // namespace costprof::icp
