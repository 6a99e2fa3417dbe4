#include "profile/saved.hpp"

#include "support/files.hpp"

namespace costprof::profile {

Profile load(const std::filesystem::path& path) {
    return from_json(read_text_file(path, "profile"), path.string());
}

}  // namespace costprof::profile
