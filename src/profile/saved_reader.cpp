#include <algorithm>
#include <nlohmann/json.hpp>

#include "profile/consistency.hpp"
#include "profile/saved.hpp"
#include "profile/saved_keys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::profile {
namespace {

using ParsedJson = nlohmann::json;

/// Thrown for a bad value. Each enclosing value adds its name to the path as the exception passes.
struct Damage : std::exception {
    explicit Damage(std::string what_is_wrong) : problem(std::move(what_is_wrong)) {}

    std::string problem;
    std::string path;
};

void expect_json(bool holds, std::string_view wanted) {
    if (!holds) throw Damage(fmt::format("is not {}", wanted));
}

/// Fills members from the keys of one JSON object. Keys that it is not asked for are ignored.
class KeyReader {
public:
    explicit KeyReader(const ParsedJson& object) : m_object(object) {
        expect_json(object.is_object(), "an object");
    }

    template <typename T>
    void operator()(const std::string& name, T& member) const {
        within(name, [&](const ParsedJson& value) { decode(value, member); });
    }

    template <typename T>
    void sparse(const char* name, T& member) const {
        const auto value = m_object.find(name);
        if (value != m_object.end() && !value->is_null()) (*this)(name, member);
    }

    template <typename T>
    void added(const char* name, T& member) const {
        sparse(name, member);
    }

    void place(Location& location) const { bare_place(location); }

    void bare_place(Location& location) const {
        sparse("file_index", location.file);
        sparse("line", location.line);
    }

    void within(const std::string& name, const auto& read) const {
        try {
            const auto value = m_object.find(name);
            if (value == m_object.end()) throw Damage("is missing");
            read(*value);
        } catch (Damage& damage) {
            damage.path.insert(0, "." + name);
            throw;
        }
    }

private:
    template <typename T>
    static void decode(const ParsedJson& value, T& member) {
        if constexpr (std::is_enum_v<T>) {
            std::string word;
            decode(value, word);
            const std::vector<std::string_view> words = saved::words(member);
            const auto known = std::ranges::find(words, word);
            expect_json(known != words.end(), "one of the words that it can be");
            member = static_cast<T>(known - words.begin());
        } else if constexpr (std::is_unsigned_v<T>) {
            expect_json(value.is_number_unsigned() &&
                            value.get<uint64_t>() <= std::numeric_limits<T>::max(),
                        "a whole number in range");
            member = value.get<T>();
        } else {
            const KeyReader inner(value);
            saved::keys(inner, member);
        }
    }

    static void decode(const ParsedJson& value, bool& member) {
        expect_json(value.is_boolean(), "true or false");
        member = value.get<bool>();
    }

    static void decode(const ParsedJson& value, std::string& member) {
        expect_json(value.is_string(), "a string");
        member = value.get<std::string>();
    }

    template <typename T>
    static void decode(const ParsedJson& value, std::optional<T>& member) {
        if (!value.is_null()) decode(value, member.emplace());
    }

    template <typename T>
    static void decode(const ParsedJson& value, std::vector<T>& items) {
        expect_json(value.is_array(), "a list");
        try {
            for (const ParsedJson& item : value) decode(item, items.emplace_back());
        } catch (Damage& damage) {
            damage.path.insert(0, fmt::format("[{}]", items.size() - 1));
            throw;
        }
    }

    static void decode(const ParsedJson& value, std::map<std::string, Cost>& costs) {
        const KeyReader key(value);
        for (const auto& entry : value.items()) key(entry.key(), costs[entry.key()]);
    }

    const ParsedJson& m_object;
};

void read_outcome(const ParsedJson& outcome, Profile& profile) {
    const KeyReader key(outcome);
    key.within("status", [&](const ParsedJson& status) {
        expect_json(status == "ok" || status == "failed", "'ok' or 'failed'");
        if (status == "failed") profile.failure.emplace();
    });
    if (profile.failure) saved::outcome_keys(key, *profile.failure);
    key("result", profile.facts.result);
}

Profile read_document(const ParsedJson& document, std::string_view origin) {
    const KeyReader key(document);
    uint64_t version = 0;
    key("format_version", version);
    if (version != format_version) {
        throw InputError(
            "the profile '{}' is of format version {}, and this program reads version {}; "
            "upgrade soroban-cost-profiler, or profile the call again",
            origin, version, format_version);
    }
    Profile profile;
    saved::heading_keys(key, profile);
    key.within("outcome", [&](const ParsedJson& outcome) { read_outcome(outcome, profile); });
    if (profile.failure) key("backtrace", profile.failure->backtrace);
    saved::body_keys(key, profile);
    return profile;
}

[[noreturn]] void throw_not_a_profile(std::string_view origin, std::string_view reason) {
    throw InputError(
        "'{}' is not a whole saved profile: {}; write one with '--output profile.json'", origin,
        printable(reason));
}

ParsedJson parse_document(std::string_view text, std::string_view origin) {
    if (trim(text).empty()) throw_not_a_profile(origin, "it is empty");
    try {
        return ParsedJson::parse(text);
    } catch (const ParsedJson::parse_error& error) {
        throw_not_a_profile(origin, error.byte > text.size()
                                        ? "it is cut short"
                                        : fmt::format("it is not JSON at byte {}", error.byte));
    } catch (const ParsedJson::out_of_range&) {
        throw_not_a_profile(origin, "it holds a number that is too large");
    }
}

}  // namespace

Profile from_json(std::string_view text, std::string_view origin) {
    const ParsedJson document = parse_document(text, origin);
    try {
        Profile profile = read_document(document, origin);
        if (const auto flaw = find_inconsistency(profile)) throw_not_a_profile(origin, *flaw);
        return profile;
    } catch (const Damage& damage) {
        const std::string subject = damage.path.empty() ? "it" : "'" + damage.path.substr(1) + "'";
        throw_not_a_profile(origin, subject + " " + damage.problem);
    }
}

Profile load(const std::filesystem::path& path) {
    return from_json(read_text_file(path, "profile"), path.string());
}

}  // namespace costprof::profile
