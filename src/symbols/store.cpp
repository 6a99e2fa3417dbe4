#include "symbols/store.hpp"

namespace costprof::symbols {

SymbolStore::SymbolStore(std::vector<std::filesystem::path> debug_builds,
                         std::vector<std::filesystem::path> source_roots)
    : m_debug_builds(std::move(debug_builds)), m_source_roots(std::move(source_roots)) {}

std::shared_ptr<const ModuleSymbols> SymbolStore::get(const std::string& hash,
                                                      const std::shared_ptr<const Bytes>& bytes,
                                                      const std::filesystem::path& file) {
    const OfferedBuilds& offered = offered_builds();
    Entry& entry = find_or_add(hash, bytes, file);
    const std::scoped_lock lock(entry.mutex);
    if (!entry.symbols) {
        auto module = wasm::decode(entry.bytes);
        SearchResult search = offered.search(entry.bytes, carried_symbols(*module), file);
        entry.symbols = std::make_shared<const ModuleSymbols>(std::move(module), std::move(search));
    }
    return entry.symbols;
}

const OfferedBuilds& SymbolStore::offered_builds() {
    const std::scoped_lock lock(m_mutex);
    if (!m_offered) m_offered.emplace(m_debug_builds);
    return *m_offered;
}

SymbolStore::Entry& SymbolStore::find_or_add(const std::string& hash,
                                             const std::shared_ptr<const Bytes>& bytes,
                                             const std::filesystem::path& file) {
    const std::pair key(hash, file.string());
    const std::scoped_lock lock(m_mutex);
    for (auto [known, end] = m_entries.equal_range(key); known != end; ++known) {
        Entry& entry = known->second;
        if (entry.bytes == bytes || *entry.bytes == *bytes) return entry;
    }
    return m_entries.emplace(key, bytes)->second;
}

}  // namespace costprof::symbols
