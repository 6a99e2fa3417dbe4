// The WebAssembly specification's test scripts, from COSTPROF_SPEC_DIR or ../shared/wasm-spec.
// Every call is also profiled, and its profile must sum to the fuel that it used.

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <deque>
#include <map>

#include "engine/machine.hpp"
#include "spec/values.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "testing/paths.hpp"
#include "testing/wat.hpp"

namespace costprof::spec {
namespace {

namespace fs = std::filesystem;
using engine::Trap;
using nlohmann::json;

constexpr std::string_view spectest_module = R"((module
    (func (export "print")) (func (export "print_i32") (param i32))
    (func (export "print_i64") (param i64)) (func (export "print_f32") (param f32))
    (func (export "print_f64") (param f64)) (func (export "print_i32_f32") (param i32 f32))
    (func (export "print_f64_f64") (param f64 f64))
    (global (export "global_i32") i32 (i32.const 666))
    (global (export "global_i64") i64 (i64.const 666))
    (global (export "global_f32") f32 (f32.const 666.6))
    (global (export "global_f64") f64 (f64.const 666.6))
    (table (export "table") 10 20 funcref) (table (export "table64") i64 10 20 funcref)
    (memory (export "memory") 1 2)))";

Trap trap_named(std::string_view text) {
    static const std::map<std::string_view, Trap> traps{
        {"unreachable", Trap::unreachable},
        {"out of bounds memory access", Trap::memory_out_of_bounds},
        {"out of bounds table access", Trap::table_out_of_bounds},
        {"undefined element", Trap::table_out_of_bounds},
        {"uninitialized element", Trap::indirect_call_to_null},
        {"integer divide by zero", Trap::division_by_zero},
        {"integer overflow", Trap::integer_overflow},
        {"invalid conversion to integer", Trap::bad_conversion_to_integer},
        {"call stack exhausted", Trap::stack_overflow},
        {"indirect call type mismatch", Trap::bad_signature}};
    for (const auto& [prefix, trap] : traps) {
        if (text.starts_with(prefix)) return trap;
    }
    throw std::runtime_error(fmt::format("unknown kind of trap: {}", text));
}

struct Counts {
    int run = 0;
    int malformed_text = 0;
    int unencodable_text = 0;
};

class Script {
public:
    explicit Script(fs::path folder) : m_folder(std::move(folder)) {
        m_schedule.costs.fill(1);
        static const auto spectest = wasm::decode(testing::shared_wat(spectest_module));
        instantiate(spectest);
        m_registered["spectest"] = &m_instances.back();
    }

    void run(const json& command, Counts& counts) {
        const std::string type = command["type"];
        if (command.value("module_type", "") == "text") return check_text(command, counts);
        ++counts.run;
        if (command.contains("action")) return check_action(type, command);
        if (type == "register") {
            m_registered[command["as"]] = m_named.at(command.value("name", ""));
        } else if (type == "assert_malformed" || type == "assert_invalid") {
            EXPECT_THROW(std::ignore = load(command), InputError) << command["text"];
        } else if (type == "module") {
            ASSERT_EQ(instantiate(load(command)), "module");
            m_named[""] = m_named[command.value("name", "")] = &m_instances.back();
        } else {
            EXPECT_EQ(instantiate(load(command)), type);
        }
    }

    void check_profile() const {
        uint64_t billed = 0;
        for (record::NodeId id = 0; id < m_record.nodes().size(); ++id) {
            for (const auto& cost : m_record.instruction_costs(id)) billed += cost.billed;
        }
        EXPECT_EQ(billed, static_cast<uint64_t>(INT64_MAX - m_machine.fuel()));
    }

private:
    [[nodiscard]] std::shared_ptr<const wasm::Module> load(const json& command) const {
        const fs::path file = m_folder / command["filename"].get<std::string>();
        return wasm::decode(std::make_shared<const Bytes>(read_file(file, "module")));
    }

    /// Some invalid modules come as text, with a number too large for the binary format.
    void check_text(const json& command, Counts& counts) const {
        std::shared_ptr<const Bytes> bytes;
        if (command["type"] == "assert_invalid") {
            try {
                bytes = testing::shared_wat(
                    read_text_file(m_folder / command["filename"].get<std::string>(), "module"));
            } catch (const std::runtime_error&) {
                ++counts.unencodable_text;
                return;
            }
            ++counts.run;
            EXPECT_THROW(wasm::decode(bytes), InputError);
        } else {
            ++counts.malformed_text;
            EXPECT_EQ(command["type"], "assert_malformed");
        }
    }

    [[nodiscard]] engine::Extern resolve(const wasm::Import& import) const {
        const auto owner = m_registered.find(import.module);
        if (owner == m_registered.end()) return static_cast<engine::Table*>(nullptr);
        const engine::Instance& instance = *owner->second;
        const wasm::Export* found = instance.module().find_export(import.name);
        if (found == nullptr) return static_cast<engine::Table*>(nullptr);
        if (found->kind == wasm::ExternKind::function) return &instance.function(found->index);
        if (found->kind == wasm::ExternKind::table) return &instance.table(found->index);
        if (found->kind == wasm::ExternKind::global) return &instance.global(found->index);
        return instance.memory();
    }

    /// Returns the kind of command that expects this outcome.
    std::string instantiate(const std::shared_ptr<const wasm::Module>& module) {
        std::vector<engine::Extern> imports;
        imports.reserve(module->imports.size());
        for (const wasm::Import& import : module->imports) imports.push_back(resolve(import));
        engine::Instance& instance =
            m_instances.emplace_back(std::make_shared<engine::Program>(module, m_schedule));
        const engine::LinkError error = instance.link(std::move(imports));
        if (error == engine::LinkError::import_mismatch) return "assert_unlinkable";
        const bool started =
            error == engine::LinkError::none &&
            (!module->start ||
             m_machine.call(instance.function(*module->start), {}).trap == Trap::none);
        return started ? "module" : "assert_uninstantiable";
    }

    engine::Outcome perform(const json& action) {
        const engine::Instance& instance = *m_named.at(action.value("module", ""));
        const uint32_t index =
            instance.module().find_export(action["field"].get<std::string>())->index;
        if (action["type"] == "invoke") {
            return m_machine.call(instance.function(index), cells_of(action["args"]));
        }
        const engine::Global& global = instance.global(index);
        const int cells = global.type == wasm::ValueType::v128 ? 2 : 1;
        return {.results = {global.value.begin(), global.value.begin() + cells}};
    }

    void check_action(const std::string& type, const json& command) {
        const engine::Outcome outcome = perform(command["action"]);
        const Trap expected =
            command.contains("text") ? trap_named(command["text"].get<std::string>()) : Trap::none;
        ASSERT_EQ(trap_name(outcome.trap), trap_name(expected));
        if (type != "assert_return") return;
        EXPECT_TRUE(matches(command["expected"], outcome.results))
            << command.dump() << fmt::format("\ngave {}", fmt::join(outcome.results, " "));
    }

    fs::path m_folder;
    engine::Schedule m_schedule;
    record::Record m_record;
    engine::Machine m_machine{&m_record};
    std::deque<engine::Instance> m_instances;
    std::map<std::string, const engine::Instance*> m_named;
    std::map<std::string, const engine::Instance*> m_registered;
};

void run_script(const fs::path& file, const std::string& flag, Counts& counts) {
    testing::TempDir folder;
    Command convert{.words = {"wast2json", file, "-o", folder / "script.json"}};
    if (!flag.empty()) convert.words.push_back(flag);
    const Finished converted = run_command(convert);
    ASSERT_EQ(converted.status, 0)
        << "cannot convert " << file << "; wast2json 1.0.39 or later is needed: " << converted.err;

    Script script(folder.path());
    const json commands = json::parse(read_file(folder / "script.json", "script"))["commands"];
    for (const json& command : commands) {
        const ::testing::ScopedTrace trace(file.c_str(), command["line"], "in the script");
        EXPECT_NO_THROW(script.run(command, counts));
    }
    script.check_profile();
}

bool spec_tests_are_required() {
    return !environment_variable("CI").empty() ||
           environment_variable("COSTPROF_REQUIRE_SPEC_TESTS") == "1";
}

std::vector<fs::path> scripts_in(const fs::path& folder, bool simd) {
    std::vector<fs::path> scripts;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
        const fs::path& file = entry.path();
        const bool is_simd =
            folder.filename() == "core" && file.filename().string().starts_with("simd_");
        if (file.extension() == ".wast" && is_simd == simd) scripts.push_back(file);
    }
    return scripts;
}

void run_scripts(const std::string& suite, const std::string& flag, bool simd = false) {
    const char* chosen = std::getenv("COSTPROF_SPEC_DIR");
    const fs::path root = chosen != nullptr ? chosen : testing::source_path("../shared/wasm-spec");
    const std::vector<fs::path> scripts = scripts_in(root / suite, simd);
    if (scripts.empty()) {
        const bool has_root = fs::is_directory(root);
        const std::string message = fmt::format(
            "THE WEBASSEMBLY SPECIFICATION TESTS DID NOT RUN: {} {}.\n"
            "They are looked for in $COSTPROF_SPEC_DIR, or else in ../shared/wasm-spec beside the "
            "checkout. Put the specification's .wast files there, in core/, tail-call/ and "
            "memory64/.",
            has_root ? "there are no scripts for this test in" : "there is no folder",
            (has_root ? root / suite : root).lexically_normal().string());
        if (has_root && spec_tests_are_required()) FAIL() << message;
        GTEST_SKIP() << message;
    }

    Counts counts;
    for (const fs::path& script : scripts) run_script(script, flag, counts);
    EXPECT_GT(counts.run, 0);
    fmt::print("{} commands run; skipped: {} on malformed text, {} on text with no binary form\n",
               counts.run, counts.malformed_text, counts.unencodable_text);
}

TEST(Specification, Core) {
    run_scripts("core", "");
}
TEST(Specification, Simd) {
    run_scripts("core", "", true);
}
TEST(Specification, TailCalls) {
    run_scripts("tail-call", "--enable-tail-call");
}
TEST(Specification, Memory64) {
    run_scripts("memory64", "--enable-memory64");
}

}  // namespace
}  // namespace costprof::spec
