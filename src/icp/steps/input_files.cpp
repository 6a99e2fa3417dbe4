#include "icp/steps/input_files.hpp"

#include "icp/system/load_code.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace costprof::icp {
namespace {

template <typename Map, typename Read>
const auto& read_once(Map& cache, const std::filesystem::path& path, const Read& read) {
    if (!cache.contains(path)) {
        try {
            cache.emplace(path, read());
        } catch (const InputError& error) {
            cache.emplace(path, std::string(error.what()));
        }
    }
    const auto& entry = cache.at(path);
    if (const auto* error = std::get_if<std::string>(&entry)) throw InputError("{}", *error);
    return std::get<0>(entry);
}

}  // namespace

const record::Code& InputFiles::module(const std::filesystem::path& path) {
    return read_once(m_modules, path,
                     [&] { return hashed_module(wasm::read_module_file(path), path); });
}

const Interface& InputFiles::interface(const std::filesystem::path& did) {
    return read_once(m_interfaces, did, [&] { return Interface::from_file(did); });
}

ByteView InputFiles::bytes(const std::filesystem::path& path, std::string_view what) {
    return *read_once(m_bytes, path,
                      [&] { return std::make_shared<const Bytes>(read_file(path, what)); });
}

std::shared_ptr<const MemoryImage> InputFiles::image(const std::filesystem::path& path,
                                                     std::string_view what) {
    return read_once(m_images, path,
                     [&] { return std::make_shared<const MemoryImage>(path, what); });
}

bool InputFiles::exists(const std::filesystem::path& path) {
    std::error_code ignored;
    return read_once(m_exists, path, [&] { return std::filesystem::exists(path, ignored); });
}

}  // namespace costprof::icp
