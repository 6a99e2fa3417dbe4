#include "icp/subnet/management.hpp"

#include <utility>

#include "bridge/formats.hpp"
#include "icp/system/link.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

/// Motoko's enhanced orthogonal persistence carries the heap across upgrades.
bool keeps_heap(const Code& code) {
    return metadata(code.module().sections, "enhanced-orthogonal-persistence").has_value();
}

class Installation {
public:
    Installation(Subnet& subnet, Meter& meter, Canister& canister, const InstallRequest& request)
        : m_subnet(subnet),
          m_meter(meter),
          m_canister(canister),
          m_request(request),
          m_other_code(request.code),
          m_other_instance(ic0::instantiate(*m_other_code, canister)) {}

    std::optional<Fault> run() {
        m_canister.checkpoint();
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
        const ByteView old_heap = m_canister.heap();
        swap_code();
        if (m_other_code && keeps_heap(*m_other_code) && keeps_heap(*m_canister.code)) {
            m_canister.overwrite_heap(old_heap);
        }
        m_canister.state.timer = 0;
        run_function(Context::start, "start", m_canister.code->module().start, {});
        run_hook(Context::init, m_request.hook, m_request.argument);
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
                                   .caller = m_request.sender,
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
    uint64_t m_instructions = 0;
    std::optional<Fault> m_fault;
};

/// Gives the same sequence in every run, so that profiles can be compared.
Response random_reply(Subnet& subnet) {
    const std::string seed = fmt::format("raw_rand {}", subnet.random_draws++);
    const auto random = formats::sha256({as_bytes(seed).data(), seed.size()});
    std::string blob;
    for (const uint8_t byte : random) blob += fmt::format("\\{:02x}", byte);
    return {.data = Interface().encode(Slot::reply, "", fmt::format("(blob \"{}\")", blob), {})};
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
    update_settings(canister, std::move(settings));
    return canister;
}

void update_settings(Canister& canister, CanisterSettings settings) {
    canister.settings = std::move(settings);
}

Response install_code(Subnet& subnet, Meter& meter, Canister& canister,
                      const InstallRequest& request) {
    const auto fault = Installation(subnet, meter, canister, request).run();
    return fault ? Response::of_fault(*fault, canister.id, true) : Response{};
}

std::optional<Response> management_response(Subnet& subnet, const Request& request) {
    if (request.method == "raw_rand") return random_reply(subnet);
    return std::nullopt;
}

}  // namespace costprof::icp
