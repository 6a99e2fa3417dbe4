#include "icp/steps/icp_chain.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "icp/steps/replayed_call.hpp"
#include "icp/steps/setup.hpp"
#include "icp/steps/step_runner.hpp"
#include "icp/system/load_code.hpp"
#include "scenario/file.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

std::vector<std::string> public_signatures(const Methods& methods, const Interface& interface) {
    std::vector<std::string> lines;
    for (const auto& [name, method] : methods) {
        if (!is_internal_method(name)) lines.push_back(signature(name, method, interface));
    }
    return lines;
}

class IcpChain final : public chain::Chain {
public:
    IcpChain(scenario::Plan plan, chain::Session session)
        : m_given(std::move(plan)), m_session(std::move(session)) {}

    std::string describe(const std::string& function) override;

    [[nodiscard]] const std::vector<scenario::Step>& steps() const override {
        return expanded()->steps;
    }

    void deploy_modules() override {
        m_runner.emplace(*expanded(), m_files, m_session).deploy_modules();
    }

    void apply(const scenario::Step& step) override {
        require_next(step);
        m_runner->take(m_next++);
    }

    std::shared_ptr<const chain::PreparedCall> prepare(const scenario::Step& step) override {
        require_next(step);
        if (!scenario::profile_name(step)) throw std::logic_error("the step is not profiled");
        m_runner->preload(m_next);
        m_prepared = m_next;
        return std::make_shared<ReplayedCall>(expanded(), m_files, m_next);
    }

    record::Record commit() override {
        if (m_prepared != m_next) throw std::logic_error("no call is prepared");
        return *m_runner->take(m_next++);
    }

private:
    /// Made on first use, because `describe` must work on a plan that could not run.
    const std::shared_ptr<const scenario::Plan>& expanded() const {
        if (!m_expanded) m_expanded = std::make_shared<const scenario::Plan>(expand_plan(m_given));
        return m_expanded;
    }

    /// A prepared call replays the steps in order, so the chain must take them in order too.
    void require_next(const scenario::Step& step) const {
        if (m_runner && m_next < steps().size() && &step == &steps()[m_next]) return;
        throw std::logic_error("deploy the modules, then take the chain's own steps in order");
    }

    scenario::Plan m_given;
    chain::Session m_session;
    mutable std::shared_ptr<const scenario::Plan> m_expanded;
    InputFiles m_files;
    std::optional<StepRunner> m_runner;
    size_t m_next = 0;
    std::optional<size_t> m_prepared;
};

std::string IcpChain::describe(const std::string& function) {
    scenario::Plan without_upgrade = m_given;
    without_upgrade.options.icp.upgrade_from.clear();
    without_upgrade.options.icp.upgrade_arguments.reset();
    const scenario::Plan full = expand_plan(std::move(without_upgrade));
    std::string text;
    for (const scenario::ModuleFile& module : full.modules) {
        if (!full.target.empty() && module.name != full.target) continue;
        const record::Code& source = m_files.module(module.file);
        const std::shared_ptr<const Code> code =
            load_code(source, given_interface(module, m_files));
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

}  // namespace

std::unique_ptr<chain::Chain> open_chain(scenario::Plan plan, chain::Session session) {
    return std::make_unique<IcpChain>(std::move(plan), std::move(session));
}

std::vector<std::string> function_signatures(ByteView module) {
    const auto decoded = wasm::decode(std::make_shared<const Bytes>(to_bytes(module)));
    return public_signatures(exported_methods(*decoded), own_interface(decoded));
}

}  // namespace costprof::icp
