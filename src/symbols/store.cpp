#include "symbols/store.hpp"

#include "symbols/matching/twin_file.hpp"
#include "symbols/sources.hpp"

namespace costprof::symbols {

namespace {

Twin open_twin(const TwinFile& found, const std::filesystem::path& symbols_file) {
    Twin twin{.file = found.file, .refusal = found.refusal};
    if (!found.bytes) return twin;
    try {
        // Its sources are where the module's are.
        const Match match{.named = found.bytes, .debug = found.bytes, .file = symbols_file};
        auto symbols =
            std::make_shared<const ModuleSymbols>(wasm::decode(found.bytes), SearchResult{match});
        if (symbols->damage()) throw InputError("{}", *symbols->damage());
        if (!Dwarf::present(symbols->module().sections)) throw InputError("it has no DWARF");
        twin.symbols = std::move(symbols);
    } catch (const InputError& error) {
        twin.refusal = fmt::format("it is damaged ({})", error.what());
    }
    return twin;
}

}  // namespace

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

const Twin& SymbolStore::twin(const std::string& hash, const std::shared_ptr<const Bytes>& bytes,
                              const std::filesystem::path& file) {
    const Match& match = get(hash, bytes, file)->search().match;
    Entry& entry = find_or_add(hash, bytes, file);
    const std::scoped_lock lock(entry.mutex);
    if (!entry.twin) {
        entry.twin = match.debug ? open_twin(find_twin(match, m_debug_builds), match.file) : Twin{};
    }
    return *entry.twin;
}

void SymbolStore::check_paths() {
    offered_builds();
    check_source_roots(m_source_roots);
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
