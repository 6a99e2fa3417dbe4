#include "steps/fixture.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "soroban/steps/open_chain.hpp"
#include "support/text.hpp"
#include "testing/reference.hpp"
#include "testing/wat.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using soroban::Json;

/// "u32", "vec" (of any values), "bytes64", or "undefined" for a type that the spec lacks.
Json declared_type(const std::string& type) {
    if (type == "undefined") return {{"udt", {{"name", "Undefined"}}}};
    if (type == "vec") return {{"vec", {{"element_type", "val"}}}};
    if (type == "bytes32" || type == "bytes64") {
        return {{"bytes_n", {{"n", std::stoi(type.substr(5))}}}};
    }
    return type;
}

Bytes declared_spec(const std::vector<Declared>& functions) {
    Bytes section;
    for (const Declared& function : functions) {
        Json inputs = Json::array();
        for (const std::string& input : function.inputs) {
            const size_t colon = input.find(':');
            inputs.push_back({{"doc", ""},
                              {"name", input.substr(0, colon)},
                              {"type", declared_type(input.substr(colon + 1))}});
        }
        const Json entry{
            {"doc", ""}, {"name", function.name}, {"inputs", inputs}, {"outputs", Json::array()}};
        const Bytes xdr = soroban::encode_xdr("ScSpecEntry", {{"function_v0", entry}});
        section.insert(section.end(), xdr.begin(), xdr.end());
    }
    return section;
}

void expect_equal_to_reference(const Played& played, const std::filesystem::path& case_folder) {
    const soroban::Case saved = soroban::load_case(case_folder);
    const ReferenceOutcome reference = run_reference(saved);
    EXPECT_EQ(played.record.totals.cpu, reference.totals.cpu) << played.name;
    EXPECT_EQ(played.record.totals.memory, reference.totals.memory) << played.name;
    EXPECT_EQ(differences(soroban::run_case(saved), reference), "") << played.name;
}

}  // namespace

std::string Played::outcome() const {
    return record.failure ? record.failure->error : record.facts.result.value_or("no result");
}

uint64_t Played::calls_of(std::string_view function) const {
    uint64_t calls = 0;
    for (const record::Node& node : record.nodes()) calls += node.name == function ? node.calls : 0;
    return calls;
}

std::string Played::notes() const {
    return join(record.facts.notes, "\n");
}

void StepsFixture::load(const std::vector<std::string>& modules) {
    flags.modules.wasm.clear();
    flags.modules.extra_wasm.clear();
    for (const std::string& module : modules) {
        auto& list = flags.modules.wasm.empty() ? flags.modules.wasm : flags.modules.extra_wasm;
        list.push_back(module.ends_with(".wasm") ? module : example(module).string());
    }
}

void StepsFixture::set_scenario(std::string_view toml) {
    std::filesystem::create_directory_symlink(example("token").parent_path(), folder / "examples");
    flags.scenario = folder.write("steps.toml", toml);
}

std::string StepsFixture::contract(const std::string& name, std::string_view text,
                                   const std::vector<Declared>& functions) {
    Bytes module = wat("(module " + std::string(text) + ")");
    const Json version{{"protocol", 22}, {"pre_release", 0}};
    wasm::append_custom_section(
        module, "contractenvmetav0",
        soroban::encode_xdr("ScEnvMetaEntry", {{"sc_env_meta_kind_interface_version", version}}));
    // A section for each function, as some build tools leave them.
    for (const Declared& function : functions) {
        wasm::append_custom_section(module, "contractspecv0", declared_spec({function}));
    }
    return folder.write(name + ".wasm", as_text(module)).string();
}

std::vector<Played> StepsFixture::play_all(std::string_view call) {
    scenario::Flags given = flags;
    std::istringstream words{std::string(call)};
    given.arguments.assign(std::istream_iterator<std::string>(words), {});
    given.options.soroban.save_case = folder / "cases/{name}";
    std::vector<Played> played;
    const chain::Session session{.on_warning = [&](const std::string& text) {
        warnings += spell_settings(text, Spelling::flag) + "\n";
    }};
    const auto take = [&](chain::ProfiledCall profiled) {
        Played& last =
            played.emplace_back(Played{profiled.name, std::move(profiled.record), profiled.call});
        if (finds_cost && chain::ran_out(last.record)) {
            last.found_cost = chain::find_cost(*last.call, last.record.facts.limits, session);
        }
        expect_equal_to_reference(last, folder / "cases" / last.name);
    };
    chain::run_steps(*soroban::open_chain(scenario::plan_from(given), session), session, take);
    return played;
}

Played StepsFixture::play(std::string_view call) {
    std::vector<Played> played = play_all(call);
    return std::move(played.at(played.size() - 1));
}

std::string StepsFixture::refusal(std::string_view call) {
    return error_of([&] { play_all(call); });
}

std::string StepsFixture::help(const std::string& function) {
    return spell_settings(soroban::open_chain(scenario::plan_from(flags), {})->describe(function),
                          Spelling::flag);
}

}  // namespace costprof::testing
