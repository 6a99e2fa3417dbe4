#include <nlohmann/json.hpp>

#include "profile/json_text.hpp"
#include "profile/saved.hpp"
#include "profile/saved_keys.hpp"

namespace costprof::profile {
namespace {

/// Builds one JSON object from the keys that it is given.
class KeyWriter {
public:
    explicit KeyWriter(const Profile& profile) : m_profile(profile) {}

    template <typename T>
    void operator()(const char* name, const T& member) {
        m_object.emplace(name, encode(member));
    }

    template <typename T>
    void sparse(const char* name, const T& member) {
        if (member != T{}) (*this)(name, member);
    }

    template <typename T>
    void added(const char* name, const T& member) {
        (*this)(name, member);
    }

    /// Includes the file's path, so that readers need not look up its index.
    void place(Location location) {
        const bool has_file = location.file != no_file;
        m_object["file"] = has_file ? OrderedJson(m_profile.files[location.file].path) : nullptr;
        m_object["line"] = nullptr;
        bare_place(location);
    }

    void bare_place(Location location) {
        if (location.line != 0) m_object["line"] = location.line;
        if (location.file != no_file) m_object["file_index"] = location.file;
    }

    OrderedJson& object() { return m_object; }

private:
    template <typename T>
    OrderedJson encode(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            return saved::words(value).at(static_cast<size_t>(value));
        } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
            return value;
        } else {
            KeyWriter inner(m_profile);
            saved::keys(inner, value);
            return std::move(inner.m_object);
        }
    }

    template <typename T>
    OrderedJson encode(const std::optional<T>& value) {
        return value ? encode(*value) : nullptr;
    }

    template <typename T>
    OrderedJson encode(const std::vector<T>& items) {
        OrderedJson array = OrderedJson::array();
        for (const T& item : items) array.push_back(encode(item));
        return array;
    }

    OrderedJson encode(const std::map<std::string, Cost>& costs) {
        KeyWriter inner(m_profile);
        for (const auto& [name, cost] : costs) inner.m_object[name] = encode(cost);
        return std::move(inner.m_object);
    }

    const Profile& m_profile;
    OrderedJson m_object = OrderedJson::object();
};

OrderedJson outcome_json(const Profile& profile) {
    KeyWriter key(profile);
    key("status", std::string(profile.failure ? "failed" : "ok"));
    if (profile.failure) {
        saved::outcome_keys(key, *profile.failure);
    } else {
        key.object()["label"] = nullptr;
        key.object()["error"] = nullptr;
    }
    key("result", profile.facts.result);
    return std::move(key.object());
}

}  // namespace

std::string to_json(const Profile& profile) {
    KeyWriter key(profile);
    key("format_version", format_version);
    saved::heading_keys(key, profile);
    key.object()["outcome"] = outcome_json(profile);
    key("backtrace", profile.failure ? profile.failure->backtrace : std::vector<BacktraceFrame>());
    saved::body_keys(key, profile);
    return lay_out_json(key.object());
}

}  // namespace costprof::profile
