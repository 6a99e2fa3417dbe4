#include "icp/subnet/install.hpp"

#include <utility>

#include "icp/system/link.hpp"

namespace costprof::icp {
namespace {

/// Motoko's enhanced orthogonal persistence carries the heap across upgrades.
bool keeps_heap(const Code& code) {
    return metadata(code.module().sections, "enhanced-orthogonal-persistence").has_value();
}

class Installation {
public:
    Installation(Subnet& subnet, Meter& meter, Canister& canister, std::shared_ptr<const Code> code)
        : m_subnet(subnet),
          m_meter(meter),
          m_canister(canister),
          m_other_code(std::move(code)),
          m_other_instance(api::instantiate(*m_other_code, canister)) {}

    std::optional<Fault> run(std::string_view hook, ByteView argument) {
        m_canister.checkpoint();
        run_hook(Context::pre_upgrade, "canister_pre_upgrade", {});
        if (!m_fault) start_new_code(hook, argument);
        if (m_fault) {
            m_canister.rollback();
        } else {
            m_canister.commit();
            swap_code();
        }
        return m_fault;
    }

private:
    /// It leaves the old code in place, since the open checkpoint is on that.
    void start_new_code(std::string_view hook, ByteView argument) {
        const ByteView old_heap = m_canister.heap();
        swap_code();
        if (m_other_code && keeps_heap(*m_other_code) && keeps_heap(*m_canister.code)) {
            m_canister.overwrite_heap(old_heap);
        }
        m_canister.state.timer = 0;
        run_function(Context::start, "start", m_canister.code->module().start, {});
        run_hook(Context::init, hook, argument);
        swap_code();
    }

    void swap_code() {
        std::swap(m_canister.code, m_other_code);
        std::swap(m_canister.instance, m_other_instance);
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
                                   .caller = m_subnet.controllers.front(),
                                   .data = argument,
                                   .spent_of_limit = m_instructions});
        m_instructions += effects.instructions;
        m_fault = std::move(effects.fault);
    }

    Subnet& m_subnet;
    Meter& m_meter;
    Canister& m_canister;
    /// Whichever of the old and the new the canister does not hold.
    std::shared_ptr<const Code> m_other_code;
    std::unique_ptr<engine::Instance> m_other_instance;
    uint64_t m_instructions = 0;
    std::optional<Fault> m_fault;
};

}  // namespace

Response install_code(Subnet& subnet, Meter& meter, Canister& canister,
                      std::shared_ptr<const Code> code, std::string_view hook, ByteView argument) {
    const auto fault = Installation(subnet, meter, canister, std::move(code)).run(hook, argument);
    return fault ? Response::of_fault(*fault, canister.id, true) : Response{};
}

}  // namespace costprof::icp
