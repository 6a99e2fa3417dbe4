#include "support/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <deque>
#include <memory>
#include <system_error>

#include "support/error.hpp"
#include "support/temporary.hpp"
#include "support/text.hpp"

namespace costprof {
namespace {
namespace fs = std::filesystem;

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

std::string system_reason(int error) {
    return std::generic_category().message(error);
}

[[noreturn]] void throw_unreadable(const fs::path& path, std::string_view what, int error) {
    throw InputError("cannot read the {} '{}': {}; check the path", what, path.string(),
                     system_reason(error));
}

[[noreturn]] void throw_unwritable(const fs::path& path, int error) {
    const char* fix = "choose a path that you can write to";
    if (error == ENOENT) fix = "create the folder first, or choose another path";
    if (error == EISDIR) fix = "give the name of a file";
    if (error == ENOSPC || error == EDQUOT) fix = "free some space, or choose another disk";
    throw InputError("cannot write '{}': {}; {}", path.string(), system_reason(error), fix);
}

/// Devices and pipes cannot be replaced, only written to.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(fs::status(path, ignored));
}

/// Resolves symbolic links, so that a write replaces the target file and keeps the link.
fs::path link_target(const fs::path& path) {
    std::error_code error;
    fs::path target = fs::weakly_canonical(path, error);
    return error ? path : target;
}

/// Returns 0, or the error's number.
int write_and_close(const fs::path& path, const char* mode, std::string_view content) {
    FILE* file = std::fopen(path.c_str(), mode);
    if (file == nullptr) return errno;
    const bool whole =
        content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size();
    const int write_error = whole ? 0 : errno;
    return std::fclose(file) == 0 || !whole ? write_error : errno;
}

/// A temporary file name that is unique across processes and threads.
std::string unique_draft_name() {
    static std::atomic<uint64_t> drafts{0};
    return fmt::format(".costprof-{}-{}.tmp", getpid(), drafts++);
}

/// The path itself if it exists, else the nearest folder above it that does.
fs::path nearest_existing(const fs::path& path) {
    std::error_code ignored;
    fs::path nearest = fs::absolute(path, ignored);
    while (nearest.has_relative_path() && !fs::exists(fs::symlink_status(nearest, ignored)))
        nearest = nearest.parent_path();
    return nearest;
}

/// A file's new content, on the file's own disk but under another name.
class Draft {
public:
    Draft(const fs::path& path, std::string_view content)
        : m_path(path), m_target(link_target(path)), m_file([this] { return create(); }) {
        // This mode does not create it again, if the process is ending and has removed it.
        if (const int error = write_and_close(m_file.path(), "r+b", content))
            throw_unwritable(m_path, error);
        if (struct stat old{}; stat(m_target.c_str(), &old) == 0)
            chmod(m_file.path().c_str(), old.st_mode);
    }

    void commit() const {
        if (std::rename(m_file.path().c_str(), m_target.c_str()) != 0)
            throw_unwritable(m_path, errno);
    }

private:
    [[nodiscard]] fs::path create() const {
        fs::path file = nearest_existing(m_target.parent_path() / ".") / unique_draft_name();
        if (const int error = write_and_close(file, "wb", "")) throw_unwritable(m_path, error);
        return file;
    }

    fs::path m_path;
    fs::path m_target;
    Temporary m_file;
};

[[noreturn]] void throw_unwritable_folder(const fs::path& folder, int error) {
    throw InputError("cannot write in '{}': {}; name another folder", folder.string(),
                     system_reason(error));
}

std::string utf16_to_utf8(ByteView bytes, bool big_endian) {
    const auto unit_at = [&](size_t at) -> char32_t {
        const char32_t first = bytes[at];
        const char32_t second = bytes[at + 1];
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code_point = unit_at(at);
        if (code_point >> 10 == 0x36 && at + 3 < bytes.size()) {
            at += 2;
            code_point = 0x10000 + ((code_point & 0x3ff) << 10 | (unit_at(at) & 0x3ff));
        }
        append_utf8(text, code_point);
    }
    return text;
}

}  // namespace

Bytes read_file(const fs::path& path, std::string_view what, size_t most) {
    const File file = path == "-" ? File(stdin, [](FILE*) { return 0; })
                                  : File(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) throw_unreadable(path, what, errno);
    const auto check_size = [&](uintmax_t size) {
        if (size <= most) return;
        throw InputError("the {} '{}' is over the limit of {} MiB; check that it is the right file",
                         what, path.string(), with_commas(most >> 20));
    };
    Bytes bytes;
    std::error_code has_no_size;
    if (const uintmax_t size = fs::file_size(path, has_no_size); !has_no_size) {
        check_size(size);
        bytes.reserve(size);
    }
    std::array<uint8_t, 65536> chunk{};
    while (std::feof(file.get()) == 0) {
        const size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
        if (std::ferror(file.get()) != 0) throw_unreadable(path, what, errno);
        check_size(bytes.size() + count);
        bytes.insert(bytes.end(), chunk.begin(), chunk.begin() + static_cast<ptrdiff_t>(count));
    }
    return bytes;
}

void check_readable(const fs::path& path, std::string_view what) {
    if (path != "-" && access(path.c_str(), R_OK) != 0) throw_unreadable(path, what, errno);
}

std::string decode_text(ByteView bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("\xff\xfe")) return utf16_to_utf8(bytes.subspan(2), false);
    if (text.starts_with("\xfe\xff")) return utf16_to_utf8(bytes.subspan(2), true);
    return std::string(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

std::string read_text_file(const fs::path& path, std::string_view what) {
    return decode_text(read_file(path, what));
}

void check_writable(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored) || !path.has_filename()) throw_unwritable(path, EISDIR);
    if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw_unwritable(path, errno);
    if (is_stream(path)) return;
    const fs::path folder = link_target(path).parent_path() / ".";
    if (access(folder.c_str(), W_OK) != 0) throw_unwritable(path, errno);
}

void write_file(const fs::path& path, std::string_view content) {
    check_writable(path);
    if (!is_stream(path)) return Draft(path, content).commit();
    if (const int error = write_and_close(path, "wb", content)) throw_unwritable(path, error);
}

void update_file(const std::filesystem::path& path, std::string_view content) {
    std::error_code error;
    const bool is_same = std::filesystem::file_size(path, error) == content.size() &&
                         as_text(read_file(path, "file")) == content;
    if (!is_same) write_file(path, content);
}

void check_writable_folder(const fs::path& folder) {
    if (access((nearest_existing(folder) / ".").c_str(), W_OK) != 0)
        throw_unwritable_folder(folder, errno);
}

void write_files(const fs::path& folder, const FolderContent& content) {
    check_writable_folder(folder);
    std::error_code error;
    std::deque<Draft> drafts;
    for (const auto& [name, text] : content) {
        if (fs::exists(folder, error)) check_writable(folder / name);
        if (text) drafts.emplace_back(folder / name, *text);
    }
    // A signal cannot end the process between two of these changes.
    const auto lock = lock_temporaries();
    fs::create_directories(folder, error);
    if (error) throw_unwritable_folder(folder, error.value());
    for (const Draft& draft : drafts) draft.commit();
    for (const auto& [name, text] : content) {
        if (!text) fs::remove(folder / name, error);
    }
}

}  // namespace costprof
