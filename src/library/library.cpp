// The public header, on the internal libraries.

#include <costprof/costprof.hpp>

#include "api/plans.hpp"
#include "api/profiles.hpp"
#include "profile/saved.hpp"
#include "report/report.hpp"
#include "support/error.hpp"

namespace costprof {
namespace {

// The public enumerators start with the internal ones.
static_assert(static_cast<int>(Format::speedscope) == static_cast<int>(report::Format::speedscope));
static_assert(static_cast<int>(Metric::fee) == static_cast<int>(profile::Metric::fee));

template <typename Work>
auto with_public_errors(const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw Error(spell_settings(error.what(), Spelling::name));
    }
}

scenario::Flags flags_of(const Request& request) {
    scenario::Flags flags{.modules = {.extra_wasm = request.extra_wasm, .init = request.init},
                          .scenario = request.scenario,
                          .function = request.fn,
                          .arguments = request.arguments,
                          .options = {.max_instructions = request.max_instructions,
                                      .max_memory = request.max_memory,
                                      .snapshot = request.snapshot,
                                      .soroban = {.protocol = request.protocol}}};
    if (!request.wasm.empty()) flags.modules.wasm = {request.wasm};
    return flags;
}

}  // namespace

struct Profile::Data {
    profile::Profile profile;
};

Profile::Profile(std::shared_ptr<const Data> data) : m_data(std::move(data)) {}

Profile Profile::load(const std::filesystem::path& file) {
    return with_public_errors(
        [&] { return Profile(std::make_shared<const Data>(Data{profile::load(file)})); });
}

std::string Profile::name() const {
    return m_data->profile.name;
}

uint64_t Profile::cpu() const {
    return m_data->profile.totals.cpu;
}

uint64_t Profile::memory() const {
    return m_data->profile.totals.memory;
}

std::optional<std::string> Profile::failure() const {
    const auto& failure = m_data->profile.failure;
    return failure ? std::optional(failure->label) : std::nullopt;
}

std::string Profile::render(Format format, std::optional<Metric> metric) const {
    std::optional<profile::Metric> measure;
    if (metric) measure = static_cast<profile::Metric>(*metric);
    return format == Format::text
               ? report::summary(api::with_local_paths(m_data->profile), measure,
                                 {.suggest_find_cost = false, .detail = report::Detail::verbose})
               : report::render(m_data->profile, static_cast<report::Format>(format), measure);
}

struct Profiler::Symbols : symbols::SymbolStore {
    using SymbolStore::SymbolStore;
};

Profiler::Profiler(std::vector<std::filesystem::path> symbols,
                   std::vector<std::filesystem::path> source_root)
    : m_symbols(std::make_shared<Symbols>(std::move(symbols), std::move(source_root))) {}

std::vector<Profile> Profiler::run(const Request& request) const {
    return run_stoppable(request, [](const Stop&) {});
}

std::vector<Profile> Profiler::run_stoppable(
    const Request& request, const std::function<void(const Stop&)>& started) const {
    chain::Session session{.on_warning = [&](const std::string& message) {
        if (request.on_warning) request.on_warning(spell_settings(message, Spelling::name));
    }};
    session.explain_failure = [this, stopped = session.stop](const chain::ProfiledCall& call) {
        return api::explain_failure(call, *m_symbols, stopped);
    };
    started([stop = session.stop] { stop.request_stop(); });
    return with_public_errors([&] {
        const scenario::Flags flags = flags_of(request);
        const scenario::Plan plan = scenario::plan_from(flags);
        const record::Platform platform = api::platform_of_plan(plan, flags);
        if (platform == record::Platform::icp && request.protocol) {
            throw InputError("{} is for Soroban contracts, and this is a canister; leave it out",
                             Setting::protocol);
        }
        api::check_inputs(plan, *m_symbols);
        std::vector<Profile> profiles;
        profiles.reserve(api::call_names(plan, flags).size());
        const auto take = [&](const chain::ProfiledCall& call) {
            Profile::Data data{api::advised_profile_of(call, *m_symbols, session)};
            api::meets_expectation(call, data.profile);
            if (call.name.empty()) return;
            for (const std::string& warning : data.profile.facts.warnings) session.warn(warning);
            profiles.push_back(Profile(std::make_shared<const Profile::Data>(std::move(data))));
        };
        chain::run_steps(*api::open_chain(platform, plan, session), session, take);
        return profiles;
    });
}

}  // namespace costprof
