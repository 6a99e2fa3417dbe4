#include "soroban/world/calls.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "soroban/world/arguments.hpp"
#include "soroban/world/callee.hpp"
#include "soroban/world/entries.hpp"
#include "soroban/world/show.hpp"
#include "soroban/world/strkey.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// After Ctrl-C in the dry run there is no profile yet. This lets the real run have a moment.
class MomentOfGrace {
public:
    MomentOfGrace() {
        if (interrupt_requested.exchange(false)) {
            m_timer = std::thread([ended = m_ended.get_future()] {
                ended.wait_for(std::chrono::milliseconds(100));
                interrupt_requested = true;
            });
        }
    }
    ~MomentOfGrace() {
        m_ended.set_value();
        if (m_timer.joinable()) {
            m_timer.join();
        }
    }
    MomentOfGrace(const MomentOfGrace&) = delete;
    MomentOfGrace& operator=(const MomentOfGrace&) = delete;

private:
    std::promise<void> m_ended;
    std::thread m_timer;
};

std::string callee_of(World& world, const scenario::Call& call) {
    const std::string& target = world.plan.target;
    if (!call.contract.empty()) {
        return call.contract;
    }
    return target.empty() ? contract_with(world, call.function) : target;
}

/// With several profiled calls, each has a folder of its own.
std::filesystem::path case_folder(const scenario::Plan& plan, const std::string& name) {
    const auto profiled = std::ranges::count_if(plan.steps, [](const scenario::Step& step) {
        const auto* call = std::get_if<scenario::Call>(&step.action);
        return call != nullptr && call->profile;
    });
    std::string leaf = printable(name);
    std::ranges::replace_if(leaf, [](char letter) { return letter == '/' || letter == '.'; }, '_');
    std::string folder = plan.options.soroban.save_case.string();
    constexpr std::string_view placeholder = "{name}";
    if (const size_t at = folder.find(placeholder); at != std::string::npos) {
        return folder.replace(at, placeholder.size(), leaf);
    }
    return profiled > 1 ? std::filesystem::path(folder) / leaf : std::filesystem::path(folder);
}

/// A network's assets are not known until a call reaches them.
void name_assets_of(const Case& made, World& world) {
    for (const std::string& contract : contracts_in(made.ledger)) {
        if (const auto symbol = asset_symbol(world.chain, contract)) {
            world.names.offer_contract(*symbol, contract);
        }
    }
}

/// A misspelt contract's name is a test account, and fails only when it is called.
void note_misspelt_contracts(const World& world, const Json& arguments,
                             std::vector<std::string>& notes) {
    const std::string written = arguments.dump();
    for (const auto& [address, key] : world.names.test_keys()) {
        if (written.find(address) == std::string::npos) {
            continue;
        }
        const std::string name = show_address(address, world.names.shown());
        const std::string nearest = suggestion(name, world.names.loaded_names());
        notes.push_back(printable(
            fmt::format("'{}' is a test account, not a loaded contract{}", name, nearest)));
    }
}

Outcome profile_call(World& world, const Invocation& invocation, record::ProfiledCall& profiled) {
    const scenario::Options& options = world.plan.options;
    const auto run = [&](const Case& made, const std::vector<std::string>& signing_notes) {
        if (!options.soroban.save_case.empty()) {
            save_case(made, case_folder(world.plan, profiled.name));
        }
        if (world.names.outside) {
            name_assets_of(made, world);
        }
        const MomentOfGrace grace;
        profiled.record = {};
        Outcome outcome =
            profile_case(made, world.names.shown(), options.trace, world.sink, profiled.record);
        std::ranges::copy(signing_notes, std::back_inserter(profiled.record.facts.notes));
        return outcome;
    };
    Outcome outcome = run_invocation(invocation, world.chain, world.names, run);
    profiled.record.facts.default_ceiling = !options.max_instructions;
    const auto& failure = profiled.record.failure;
    if (failure && (failure->kind == record::FailureKind::cpu_limit ||
                    failure->kind == record::FailureKind::memory_limit)) {
        profiled.find_cost = [&] { return find_cost(invocation, world.chain, world.names); };
    }
    return outcome;
}

}  // namespace

void make_call(World& world, const scenario::Call& call) {
    const std::string callee = callee_of(world, call);
    const std::string address = world.names.contract(callee);
    if (callee != address) {
        world.names.offer_contract(callee, address);
    }
    const std::string name = show_address(address, world.names.shown());
    const Spec& spec = world.spec_at(address);
    const SpecFunction& function = require_function(spec, call.function, name);
    const std::string title = name + "." + function.name;
    std::vector<std::string> filled;
    const Json arguments = bind_arguments(call.arguments, function, spec, world.names, filled);
    const Invocation invocation =
        world.invocation(contract_call(address, function.name, arguments), call.source);

    std::optional<Bytes> result;
    if (call.profile) {
        record::ProfiledCall profiled{.name = *call.profile};
        Outcome outcome = profile_call(world, invocation, profiled);
        std::vector<std::string>& notes = profiled.record.facts.notes;
        notes.insert(notes.begin(), world.notes.begin(), world.notes.end());
        if (!filled.empty()) {
            notes.push_back(filled_note(filled, title));
        }
        if (outcome.error == "Error(Object, InvalidInput)") {
            note_misspelt_contracts(world, arguments, notes);
        }
        world.sink.profiled(profiled);
        world.chain.apply(outcome.changes);
        result = std::move(outcome.result);
    } else {
        result = world.set_up(invocation, title);
    }
    if (result && !call.result.empty()) {
        world.names.save_result(call.result, std::move(*result));
    }
}

}  // namespace costprof::soroban
