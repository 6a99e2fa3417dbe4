#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string_view>
#include <variant>

#include "icp/candid/interface.hpp"
#include "icp/state/memory_image.hpp"
#include "record/record.hpp"

namespace costprof::icp {

/// Reads each of a plan's files once, and keeps the content or the `InputError`. A replay with a
/// copy therefore sees the same input, even if a file was deleted or was standard input.
/// Copies share the contents, and each copy may be used on its own thread.
class InputFiles {
public:
    const record::Code& module(const std::filesystem::path& path);
    const Interface& interface(const std::filesystem::path& did);
    /// `what` names the file in errors.
    ByteView bytes(const std::filesystem::path& path, std::string_view what);
    /// An image is too large to copy, so a later write in place shows.
    std::shared_ptr<const MemoryImage> image(const std::filesystem::path& path,
                                             std::string_view what);
    bool exists(const std::filesystem::path& path);

private:
    /// The string is an error's message.
    template <typename Content>
    using Cache = std::map<std::filesystem::path, std::variant<Content, std::string>>;

    Cache<record::Code> m_modules;
    Cache<Interface> m_interfaces;
    Cache<std::shared_ptr<const Bytes>> m_bytes;
    Cache<std::shared_ptr<const MemoryImage>> m_images;
    Cache<bool> m_exists;
};

}  // namespace costprof::icp
