#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "support/bytes.hpp"

namespace costprof::project {

/// A value in a YAML or JSON file. Each reader throws an `InputError` that names the file and the
/// key, if the value is of another kind. A key that is absent has a null value.
class Config {
public:
    /// Null.
    Config() : Config({}, nullptr) {}
    static Config from_yaml(const std::filesystem::path& file);
    static Config from_json(const std::filesystem::path& file);

    explicit operator bool() const { return !m_value->is_null(); }
    [[nodiscard]] bool is_scalar() const { return *this && m_value->is_primitive(); }
    [[nodiscard]] std::filesystem::path folder() const { return m_file.parent_path(); }

    Config operator[](const std::string& key) const;
    /// Both are empty for null.
    [[nodiscard]] std::vector<Config> items() const;
    [[nodiscard]] std::vector<std::pair<std::string, Config>> members() const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_or(const std::string& otherwise) const {
        return *this ? text() : otherwise;
    }
    /// From the file's folder.
    [[nodiscard]] std::filesystem::path path() const;
    /// 0 for null.
    [[nodiscard]] uint64_t number() const;
    /// A number, which may have a unit: "3gib", "512 MiB".
    [[nodiscard]] uint64_t byte_count() const;
    /// `hex` is this value, or the text of a file that it names.
    [[nodiscard]] Bytes hex_bytes(std::string hex) const;

    [[noreturn]] void fail(std::string_view problem) const;

private:
    Config(std::filesystem::path file, nlohmann::json root);
    [[nodiscard]] Config child(const nlohmann::json& value, std::string key) const;

    std::filesystem::path m_file;
    /// Shares the ownership of the whole file's value.
    std::shared_ptr<const nlohmann::json> m_value;
    std::string m_key;
};

}  // namespace costprof::project
