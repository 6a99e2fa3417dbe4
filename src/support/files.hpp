#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof {

/// Far above any module, snapshot or profile. It stops input like /dev/zero from filling memory.
constexpr size_t max_file_size = size_t{1} << 30;

/// Reads a file, or standard input for `-`. `what` names it in errors: "scenario", "module".
/// `most` is a whole number of MiB.
Bytes read_file(const std::filesystem::path& path, std::string_view what,
                size_t most = max_file_size);
/// Throws what `read_file` would for a file that is missing or may not be read.
void check_readable(const std::filesystem::path& path, std::string_view what);

/// Converts a text file's bytes to UTF-8: drops a byte-order mark and decodes UTF-16.
std::string decode_text(ByteView bytes);
std::string read_text_file(const std::filesystem::path& path, std::string_view what);

/// Throws what `write_file` would, so that a long run is not wasted on a bad output path.
void check_writable(const std::filesystem::path& path);

/// Replaces the file atomically.
void write_file(const std::filesystem::path& path, std::string_view content);
/// The same, but a file that has this content already keeps its time, which Cargo goes by.
void update_file(const std::filesystem::path& path, std::string_view content);

/// Files by name. One without content is to be removed.
using FolderContent = std::map<std::string, std::optional<std::string>>;

/// Throws unless the folder, or the nearest one above it that exists, can be written in.
void check_writable_folder(const std::filesystem::path& folder);
/// Makes the folder if need be. If a file cannot be written, nothing changes.
void write_files(const std::filesystem::path& folder, const FolderContent& content);

}  // namespace costprof
