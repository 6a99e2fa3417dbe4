#include "icp/management/install.hpp"

#include <utility>

#include "icp/system/link.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "wasm/instructions.hpp"

namespace costprof::icp {
namespace {

class Installation {
public:
    Installation(Subnet& subnet, Meter& meter, Canister& canister, const InstallRequest& request)
        : m_subnet(subnet),
          m_meter(meter),
          m_canister(canister),
          m_request(request),
          m_other_code(request.code),
          m_other_instance(ic0::instantiate(*m_other_code, canister)),
          m_keeps_heap(request.heap == HeapPersistence::keep && canister.code &&
                       canister.code->keeps_heap() && canister.instance->memory() != nullptr &&
                       m_other_instance->memory() != nullptr) {}

    std::optional<Fault> run() {
        m_canister.checkpoint();
        if (m_request.hook == post_upgrade_hook && !m_request.skips_pre_upgrade)
            run_hook(Context::pre_upgrade, "canister_pre_upgrade", {});
        if (!m_fault) start_new_code();
        if (m_fault) {
            m_canister.rollback();
        } else {
            m_canister.commit();
            swap_code();
        }
        return m_fault;
    }

private:
    /// Swaps the old code back in at the end, because the open checkpoint belongs to its instance.
    void start_new_code() {
        swap_code();
        if (m_keeps_heap)
            m_canister.grow_heap_to(engine::bytes_in(m_canister.code->module().memories[0].min));
        m_canister.state.timer = 0;
        run_function(Context::start, "start", m_canister.code->module().start, {});
        run_hook(Context::init, m_request.hook, m_request.argument);
        swap_code();
    }

    void swap_code() {
        std::swap(m_canister.code, m_other_code);
        std::swap(m_canister.instance, m_other_instance);
        if (m_keeps_heap) m_canister.instance->swap_memory(*m_other_instance);
    }

    void run_hook(Context context, std::string_view name, ByteView argument) {
        run_function(context, name, m_canister.entry_point(name), argument);
    }

    void run_function(Context context, std::string_view name, std::optional<uint32_t> function,
                      ByteView argument) {
        if (!function || m_fault) return;
        Effects effects = execute(m_subnet, m_meter, m_canister,
                                  {.context = context,
                                   .method = std::string(name),
                                   .function = *function,
                                   .caller = m_request.sender,
                                   .origin = m_request.site,
                                   .data = argument,
                                   .spent_of_limit = m_instructions});
        m_instructions += effects.instructions;
        m_fault = std::move(effects.fault);
    }

    Subnet& m_subnet;
    Meter& m_meter;
    Canister& m_canister;
    const InstallRequest& m_request;
    /// The new code while the canister holds the old, and the reverse.
    std::shared_ptr<const Code> m_other_code;
    std::unique_ptr<engine::Instance> m_other_instance;
    bool m_keeps_heap;
    uint64_t m_instructions = 0;
    std::optional<Fault> m_fault;
};

std::optional<Response> refuse_upgrade(const Canister& canister, const InstallRequest& request) {
    if (request.heap == HeapPersistence::keep && !request.code->keeps_heap()) {
        return Response::rejection(
            RejectCode::canister_error, "Canister InvalidUpgradeOption",
            "Invalid upgrade option: The `wasm_memory_persistence: opt Keep` upgrade option "
            "requires that the new canister module supports enhanced orthogonal persistence.");
    }
    if (request.heap != HeapPersistence::unspecified || !canister.code->keeps_heap())
        return std::nullopt;
    Response refusal =
        Response::rejection(RejectCode::canister_error, "Canister MissingUpgradeOption",
                            "Missing upgrade option: Enhanced orthogonal persistence requires the "
                            "`wasm_memory_persistence` upgrade option.");
    refusal.failure->message =
        "The upgrade is refused, since it would drop the heap in which Motoko keeps the state.";
    if (!request.code->keeps_heap()) {
        refusal.failure->details.emplace_back(
            "The new module cannot keep it. To drop it all the same, give a scenario's upgrade "
            "step drop_heap = true.");
    }
    return refusal;
}

/// A replica also counts the instructions that it adds for metering.
uint64_t instruction_count(const wasm::Module& module) {
    uint64_t count = 0;
    for (uint32_t index = module.imported_functions; index < module.functions.size(); ++index) {
        for (wasm::InstructionReader body(module, index); !body.done(); body.next()) ++count;
    }
    return count;
}

}  // namespace

Canister& create_canister(Subnet& subnet, const std::string& name, const Principal& id,
                          CanisterSettings settings) {
    const auto [entry, is_new] = subnet.canisters.try_emplace(id, name, id);
    Canister& canister = entry->second;
    if (!is_new) {
        throw InputError(
            "the canister '{}' ({}) exists already; use another name or id, or upgrade it",
            printable(canister.name), to_text(id));
    }
    canister.settings = std::move(settings);
    return canister;
}

std::string settings_problem(const CanisterSettings& settings) {
    if (settings.controllers.size() > limits::controllers) {
        return fmt::format("'controllers' length exceeds maximum size allowed of {}",
                           limits::controllers);
    }
    if (settings.variables.own.size() > limits::variables) {
        return fmt::format("there are {} environment variables, and at most {} are allowed",
                           settings.variables.own.size(), limits::variables);
    }
    for (const auto& [name, value] : settings.variables.own) {
        if (std::max(name.size(), value.size()) <= limits::variable_bytes) continue;
        return fmt::format(
            "the name or the value of the environment variable '{}' is over {} bytes",
            printable(name.substr(0, limits::variable_bytes)), limits::variable_bytes);
    }
    return "";
}

Response install_code(Subnet& subnet, Meter& meter, Canister& canister,
                      const InstallRequest& request) {
    const bool replaces_code = canister.code != nullptr;
    if (replaces_code && request.hook == post_upgrade_hook) {
        if (auto refusal = refuse_upgrade(canister, request)) return std::move(*refusal);
    }
    meter.pay(&canister, Fee::messages, fees::message, request.site);
    if (subnet.compiled.insert(request.code->source.hash).second) {
        meter.pay(&canister, Fee::compilation,
                  instruction_count(request.code->module()) * fees::compiled_instruction,
                  request.site);
    }
    std::optional<StableMemory> wiped;
    if (replaces_code && request.hook == init_hook) wiped = std::exchange(canister.stable, {});
    const auto fault = Installation(subnet, meter, canister, request).run();
    if (!fault) return {};
    if (wiped) canister.stable = std::move(*wiped);
    return Response::of_fault(*fault, canister.id, true);
}

}  // namespace costprof::icp
