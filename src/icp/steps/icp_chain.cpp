#include "icp/steps/icp_chain.hpp"

#include <algorithm>

#include "icp/steps/step_runner.hpp"
#include "icp/steps/setup.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

bool is_exhaustion(const record::Failure& failure) {
    return failure.kind == record::FailureKind::cpu_limit ||
           failure.kind == record::FailureKind::memory_limit;
}

/// Far above a low limit, and a few times a high one, which takes minutes to reach.
record::Cost raised_limits(const record::Record& exhausted) {
    const uint64_t limit = std::min(exhausted.facts.limits.cpu, UINT64_MAX / 100);
    return {std::min(100 * limit, std::max(5 * limit, limits::update_instructions)),
            limits::heap_bytes(true)};
}

/// Runs are deterministic, so taking the earlier steps again restores the state before this one.
record::FoundCost find_cost(const scenario::Plan& plan, size_t step, record::Cost limits,
                            const record::Sink& sink) {
    const record::Sink quiet{.progress = sink.progress};
    Session session(plan, quiet);
    for (size_t earlier = 0; earlier < step; ++earlier) session.take(plan.steps[earlier]);
    const Session::Profiled again = *session.take(plan.steps[step], limits);
    const std::optional<record::Failure>& failure = again.call.record.failure;
    const bool cut_short =
        failure && (is_exhaustion(*failure) || failure->kind == record::FailureKind::interrupted);
    return {.used = again.needed,
            .limits = limits,
            .finished = !cut_short,
            .error = failure && !cut_short ? failure->error : ""};
}

std::vector<std::string> public_signatures(const Methods& methods, const Interface& interface) {
    std::vector<std::string> lines;
    for (const auto& [name, method] : methods) {
        if (!is_internal_method(name)) lines.push_back(signature(name, method, interface));
    }
    return lines;
}

}  // namespace

void run_plan(const scenario::Plan& plan, const record::Sink& sink) {
    const scenario::Plan full = spelt_out(plan);
    Session session(full, sink);
    for (size_t step = 0; step < full.steps.size(); ++step) {
        std::optional<Session::Profiled> profiled = session.take(full.steps[step]);
        if (!profiled) continue;
        record::ProfiledCall& call = profiled->call;
        if (call.record.failure && is_exhaustion(*call.record.failure)) {
            call.find_cost = [&, step, limits = raised_limits(call.record)] {
                return find_cost(full, step, limits, sink);
            };
        }
        sink.profiled(call);
        if (interrupt_requested) return;
    }
}

std::string describe_target(const scenario::Plan& plan, const std::string& function) {
    scenario::Plan without_upgrade = plan;
    without_upgrade.options.icp.upgrade_from.clear();
    const scenario::Plan full = spelt_out(std::move(without_upgrade));
    std::string text;
    for (const scenario::ModuleFile& module : full.modules) {
        if (!full.target.empty() && module.name != full.target) continue;
        const std::shared_ptr<const Code> code = load_code(module.file, module.did);
        Methods shown = code->methods;
        if (!function.empty()) {
            if (!full.target.empty()) require_method(*code, module.name, function);
            std::erase_if(shown, [&](const auto& method) { return method.first != function; });
        }
        if (shown.empty()) continue;
        text +=
            fmt::format("{} {}:\n", function.empty() ? "Methods of" : "In", printable(module.name));
        for (const std::string& line : public_signatures(shown, code->interface)) {
            text += fmt::format("  {}\n", printable(line));
        }
    }
    return text + "Arguments are one piece of Candid text, as in: -- '(42, \"text\")'\n";
}

std::vector<std::string> function_signatures(ByteView module) {
    const auto decoded = wasm::decode(std::make_shared<const Bytes>(to_bytes(module)));
    return public_signatures(exported_methods(*decoded),
                             Interface::from_metadata(decoded->sections));
}

}  // namespace costprof::icp
