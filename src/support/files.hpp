#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof {

/// Far above any module, snapshot or profile. It stops input like /dev/zero from filling memory.
constexpr size_t max_file_size = size_t{1} << 30;

/// Reads a file, or standard input for `-`. `what` names it in errors: "scenario", "module".
Bytes read_file(const std::filesystem::path& path, std::string_view what);

/// Converts a text file's bytes to UTF-8: drops a byte-order mark and decodes UTF-16.
std::string decode_text(ByteView bytes);
std::string read_text_file(const std::filesystem::path& path, std::string_view what);

/// Throws what `write_file` would, so that a long run is not wasted on a bad output path.
void check_writable(const std::filesystem::path& path);

/// Replaces the file atomically.
void write_file(const std::filesystem::path& path, std::string_view content);
/// The same, but a file that has this content already keeps its time, which Cargo goes by.
void update_file(const std::filesystem::path& path, std::string_view content);

}  // namespace costprof
