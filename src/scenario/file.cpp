#include "scenario/file.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "scenario/toml.hpp"
#include "scenario/words.hpp"
#include "support/amount.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::scenario {
namespace {

using Action = decltype(Step::action);

/// Reads one `[[step]]` table, once for each of its repeats.
class StepReader {
public:
    StepReader(const TomlStep& table, size_t number, std::filesystem::path file)
        : m_table(table), m_number(number), m_file(std::move(file)) {}

    [[nodiscard]] bool has(std::string_view key) const { return m_table.fields.contains(key); }

    /// The location of `key`, or of the step if it has no such key, for error messages.
    [[nodiscard]] std::string origin(std::string_view key = {}) const {
        const uint32_t line = has(key) ? m_table.fields.find(key)->second.line : m_table.line;
        const std::string place = fmt::format("{}:{}", printable(m_file.string()), line);
        return m_number == 0 ? place : fmt::format("{}: step {}", place, m_number);
    }

    [[noreturn]] void fail(std::string_view key, std::string_view message) const {
        throw InputError("{}: {}", origin(key), printable(message));
    }

    [[nodiscard]] const nlohmann::json& value(std::string_view key) const {
        if (!has(key)) fail(key, fmt::format("'{0}' is missing; add {0} = \"...\"", key));
        return m_table.fields.find(key)->second.value;
    }

    [[nodiscard]] std::string text(std::string_view key) const {
        const auto* found = value(key).get_ptr<const std::string*>();
        if (found == nullptr) fail(key, fmt::format("'{}' takes text; put it in quotes", key));
        if (found->empty()) fail(key, fmt::format("'{}' is empty; give it a value", key));
        return numbered(*found);
    }

    [[nodiscard]] std::string text_if_any(std::string_view key) const {
        return has(key) ? text(key) : "";
    }

    /// One name, or a list of them.
    [[nodiscard]] std::vector<std::string> names(std::string_view key) const {
        if (!has(key)) return {};
        if (!value(key).is_array()) return {text(key)};
        std::vector<std::string> listed;
        for (const nlohmann::json& name : value(key)) {
            if (!name.is_string())
                fail(key, fmt::format("'{}' takes names; put each in quotes", key));
            listed.push_back(numbered(name));
        }
        return listed;
    }

    [[nodiscard]] std::filesystem::path path(std::string_view key) const {
        return m_file.parent_path() / text(key);
    }

    /// `name` is `key`, or a member of the table under it.
    [[nodiscard]] uint64_t count(std::string_view key, std::string_view name,
                                 const nlohmann::json& number, uint64_t least,
                                 uint64_t most) const {
        const std::optional<uint64_t> parsed =
            parse_amount(number.is_string() ? numbered(number) : number.dump());
        if (!parsed || *parsed < least || *parsed > most) {
            fail(key, fmt::format("'{}' is {}; it takes a whole number from {} to {}", name,
                                  number.dump(), least, with_commas(most)));
        }
        return *parsed;
    }

    [[nodiscard]] std::optional<Arguments> arguments() const {
        if (!has("args")) return std::nullopt;
        const nlohmann::json& args = value("args");
        if (!args.is_object() && !args.is_string()) {
            fail("args", "'args' takes a table such as { to = \"alice\" }, or Candid text");
        }
        return Arguments{.form = Arguments::Form::text,
                         .text = args.is_string() ? text("args") : numbered(args.dump())};
    }

    [[nodiscard]] std::optional<uint64_t> amount(std::string_view key) const {
        if (!has(key)) return std::nullopt;
        return count(key, key, value(key), 0, UINT64_MAX);
    }

    [[nodiscard]] bool is_set(std::string_view key) const {
        if (has(key) && !value(key).is_boolean())
            fail(key, fmt::format("'{}' takes true or false, without quotes", key));
        return has(key) && value(key).get<bool>();
    }

    [[nodiscard]] std::map<std::string, std::string> texts_by_name(std::string_view key) const {
        std::map<std::string, std::string> texts;
        if (!has(key)) return texts;
        for (const auto& [name, each] : value(key).items()) {
            if (!value(key).is_object() || !each.is_string())
                fail(key, fmt::format("'{}' takes a table such as {{ MODE = \"test\" }}", key));
            texts[name] = numbered(each);
        }
        return texts;
    }

    void start_repeat(uint64_t index) { m_index = std::to_string(index); }

private:
    [[nodiscard]] std::string numbered(const std::string& pattern) const {
        constexpr std::string_view mark = "{i}";
        if (!has("repeat")) return pattern;
        std::string filled;
        size_t from = 0;
        for (size_t at = 0; (at = pattern.find(mark, from)) != std::string::npos;) {
            filled.append(pattern, from, at - from).append(m_index);
            from = at + mark.size();
        }
        return filled.append(pattern, from);
    }

    const TomlStep& m_table;
    size_t m_number;
    std::filesystem::path m_file;
    std::string m_index;
};

ModuleFile read_module(const StepReader& step, std::string_view key) {
    return {.name = step.text(key),
            .file = step.path("wasm"),
            .id = step.text_if_any("id"),
            .init = step.arguments(),
            .did = step.has("did") ? step.path("did") : "",
            .canister = {.controllers = step.names("controllers"),
                         .balance = step.amount("cycles"),
                         .wasm_memory_limit = step.amount("wasm_memory_limit"),
                         .variables = step.texts_by_name("env")}};
}

std::optional<std::string> read_profile_name(const StepReader& step) {
    if (!step.has("profile")) return std::nullopt;
    std::string name = step.text("profile");
    if (name.find_first_of("/\\") != std::string::npos || name == ".." || printable(name) != name) {
        step.fail("profile",
                  "a profile's name goes into file names; leave out slashes and "
                  "control characters");
    }
    return name;
}

Call read_call_name(const StepReader& step, std::string_view key) {
    const std::string name = step.text(key);
    try {
        return call_named(name);
    } catch (const InputError& error) {
        step.fail(key, error.what());
    }
}

Action read_call(const StepReader& step) {
    Call call = read_call_name(step, "call");
    call.arguments = step.arguments().value_or(Arguments{});
    call.source = step.text_if_any("source");
    call.result = step.text_if_any("result");
    call.profile = read_profile_name(step);
    call.no_auth = step.names("no_auth");
    call.cycles = step.amount("cycles").value_or(0);
    if (step.has("expect")) {
        const nlohmann::json& expected = step.value("expect");
        call.expect = expected.is_string() ? step.text("expect") : expected.dump();
        call.profile = call.profile.value_or("");
    }
    return call;
}

Action read_advance(const StepReader& step) {
    constexpr std::string_view key = "advance";
    const nlohmann::json& amounts = step.value(key);
    if (!amounts.is_object() || amounts.empty()) {
        step.fail(key, "'advance' takes a table such as { seconds = 3600, ledgers = 720 }");
    }
    Advance advance;
    for (const auto& [name, amount] : amounts.items()) {
        if (name != "seconds" && name != "ledgers") {
            step.fail(key, fmt::format("unknown key '{}'; 'advance' takes seconds, ledgers", name));
        }
        const uint64_t number = step.count(key, name, amount, 0, UINT32_MAX);
        if (name == "seconds") advance.seconds = number;
        if (name == "ledgers") advance.ledgers = static_cast<uint32_t>(number);
    }
    return advance;
}

Action read_answer(const StepReader& step) {
    const Call asked = read_call_name(step, "answer");
    if (asked.contract.empty()) step.fail("answer", "'answer' takes CANISTER.METHOD; name both");
    const bool rejects = step.has("reject");
    if (rejects == step.has("reply")) {
        step.fail("answer", "an answer has either 'reply' or 'reject'; give exactly one");
    }
    if (step.has("url") && asked.function != "http_request")
        step.fail("url", "'url' goes only with answer = \"management.http_request\"");
    return Answer{asked.contract, asked.function, step.text(rejects ? "reject" : "reply"), rejects,
                  step.text_if_any("url")};
}

struct StepKind {
    std::string key;
    std::vector<std::string> other_keys;
    /// Null for `include`, which stands for other steps.
    Action (*read)(const StepReader&);
};

const std::array<StepKind, 8>& step_kinds() {
    using Reader = const StepReader&;
    static const std::array<StepKind, 8> kinds{{
        {"asset", {"repeat"}, [](Reader step) -> Action { return Asset{step.text("asset")}; }},
        {"upload",
         {"wasm", "repeat"},
         [](Reader step) -> Action { return Upload{read_module(step, "upload")}; }},
        {"deploy",
         {"wasm", "args", "id", "did", "controllers", "cycles", "env", "wasm_memory_limit",
          "repeat"},
         [](Reader step) -> Action { return Deploy{read_module(step, "deploy")}; }},
        {"upgrade",
         {"wasm", "args", "did", "profile", "drop_heap", "repeat"},
         [](Reader step) -> Action {
             return Upgrade{read_module(step, "upgrade"), read_profile_name(step),
                            step.is_set("drop_heap")};
         }},
        {"call",
         {"args", "source", "result", "profile", "expect", "no_auth", "cycles", "repeat"},
         read_call},
        {"advance", {"repeat"}, read_advance},
        {"answer", {"reply", "reject", "url", "repeat"}, read_answer},
        {"include", {}, nullptr},
    }};
    return kinds;
}

const StepKind& kind_of(const TomlStep& table, const StepReader& step) {
    std::vector<std::string> kind_keys;
    const StepKind* found = nullptr;
    for (const StepKind& kind : step_kinds()) {
        kind_keys.push_back(kind.key);
        if (!step.has(kind.key)) continue;
        if (found != nullptr) {
            step.fail(kind.key, fmt::format("it has both '{}' and '{}'; put [[step]] between them",
                                            found->key, kind.key));
        }
        found = &kind;
    }
    if (found != nullptr) return *found;
    for (const auto& [key, field] : table.fields) {
        const std::string nearest = suggestion(key, kind_keys);
        if (!nearest.empty()) step.fail(key, fmt::format("unknown key '{}'{}", key, nearest));
    }
    step.fail({}, fmt::format("it does nothing; give it one of: {}", join(kind_keys)));
}

void refuse_unknown_keys(const TomlStep& table, const StepReader& step, const StepKind& kind) {
    for (const auto& [key, field] : table.fields) {
        if (key == kind.key || std::ranges::count(kind.other_keys, key) != 0) continue;
        step.fail(key, fmt::format("unknown key '{}'; '{}' goes with {}{}", key, kind.key,
                                   kind.other_keys.empty() ? "no other" : join(kind.other_keys),
                                   suggestion(key, kind.other_keys)));
    }
}

size_t text_size(const TomlStep& table) {
    size_t size = 0;
    for (const auto& [key, field] : table.fields) size += field.value.dump().size();
    return size;
}

// NOLINTBEGIN(misc-no-recursion): a file that is being read cannot be included
class ScenarioReader {
public:
    void read(std::string_view text, const std::filesystem::path& file) {
        std::error_code ignored;
        m_open.push_back(std::filesystem::weakly_canonical(file, ignored));
        size_t number = 0;
        for (const TomlStep& table : parse_step_tables(text, printable(file.string()))) {
            StepReader step(table, table.is_step ? ++number : 0, file);
            const StepKind& kind = kind_of(table, step);
            refuse_unknown_keys(table, step, kind);
            kind.read != nullptr ? unroll(table, step, kind) : include(step);
        }
        m_open.pop_back();
    }

    std::vector<Step> steps;
    std::set<std::filesystem::path> included;

private:
    void include(const StepReader& step) {
        const std::filesystem::path file = step.path("include");
        std::error_code ignored;
        if (!is_regular_file(file, ignored)) {
            step.fail("include",
                      fmt::format("there is no file {}; give a path from this scenario's folder",
                                  file.string()));
        }
        if (std::ranges::count(m_open, weakly_canonical(file, ignored)) != 0) {
            step.fail("include",
                      fmt::format("{} would include itself; take this line out", file.string()));
        }
        const std::string text = read_text_file(file, "scenario");
        count_size(step, 0, text.size());
        included.insert(file);
        read(text, file);
    }

    void count_size(const StepReader& step, size_t more_steps, size_t more_bytes) {
        m_bytes += more_bytes;
        if (steps.size() + more_steps > max_steps || m_bytes > max_unrolled_bytes) {
            step.fail("repeat", fmt::format("the scenario is over {} steps or {} MiB; repeat less",
                                            with_commas(max_steps), max_unrolled_bytes >> 20));
        }
    }

    void unroll(const TomlStep& table, StepReader& step, const StepKind& kind) {
        const uint64_t repeats =
            step.has("repeat") ? step.count("repeat", "repeat", step.value("repeat"), 1, max_steps)
                               : 1;
        count_size(step, repeats, repeats * text_size(table));
        for (uint64_t index = 0; index < repeats; ++index) {
            step.start_repeat(index);
            steps.push_back({kind.read(step), step.origin(kind.key)});
            if (repeats > 1) steps.back().origin += fmt::format(" (i = {})", index);
            const std::string name = profile_name(steps.back()).value_or("");
            if (!name.empty() && !m_profiled.insert(name).second) {
                step.fail("profile", fmt::format("two calls are profiled as '{}'; rename one, or "
                                                 "put {{i}} in a repeated one's name",
                                                 name));
            }
        }
    }

    std::vector<std::filesystem::path> m_open;
    std::set<std::string> m_profiled;
    size_t m_bytes = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::optional<std::string> profile_name(const Step& step) {
    if (const auto* call = std::get_if<Call>(&step.action)) return call->profile;
    if (const auto* upgrade = std::get_if<Upgrade>(&step.action)) return upgrade->profile;
    return std::nullopt;
}

const ModuleFile* module_of(const Step& step) {
    if (const auto* upload = std::get_if<Upload>(&step.action)) return &upload->module;
    if (const auto* deploy = std::get_if<Deploy>(&step.action)) return &deploy->module;
    if (const auto* upgrade = std::get_if<Upgrade>(&step.action)) return &upgrade->module;
    return nullptr;
}

std::vector<Step> parse_scenario(std::string_view text, const std::filesystem::path& file) {
    ScenarioReader reader;
    reader.read(text, file);
    return std::move(reader.steps);
}

Scenario read_scenario(const std::filesystem::path& file) {
    ScenarioReader reader;
    reader.read(read_text_file(file, "scenario"), file);
    reader.included.insert(file);
    return {std::move(reader.steps), {reader.included.begin(), reader.included.end()}};
}

}  // namespace costprof::scenario
