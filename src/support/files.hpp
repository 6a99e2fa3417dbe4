#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof {

/// Far above any module, snapshot or profile; it keeps an endless device from filling memory.
constexpr size_t max_file_size = size_t{1} << 30;

/// Reads a file, or standard input for `-`. `what` names it in errors: "scenario", "module".
Bytes read_file(const std::filesystem::path& path, std::string_view what);

/// Text as editors save it: a byte-order mark is dropped, and UTF-16 becomes UTF-8.
std::string decode_text(ByteView bytes);
std::string read_text_file(const std::filesystem::path& path, std::string_view what);

/// Throws what `write_file` would, so that a long run is not wasted on a bad output path.
void check_writable(const std::filesystem::path& path);

/// Replaces the file whole or not at all.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace costprof
