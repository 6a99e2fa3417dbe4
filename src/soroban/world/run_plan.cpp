#include "soroban/soroban.hpp"
#include "soroban/world/calls.hpp"
#include "soroban/world/deploy.hpp"
#include "soroban/world/stand_ins.hpp"
#include "support/interrupt.hpp"

namespace costprof::soroban {
namespace {

struct StepRunner {
    World& world;

    void operator()(const scenario::Asset& asset) const { create_asset(world, asset); }
    void operator()(const scenario::Upload& step) const { upload(world, step.module); }
    void operator()(const scenario::Deploy& step) const { deploy(world, step.module); }
    void operator()(const scenario::Call& call) const { make_call(world, call); }

    void operator()(const scenario::Advance& advance) const {
        LedgerInfo& info = world.chain.ledger.info;
        if (advance.seconds > UINT64_MAX - info.timestamp ||
            uint64_t{info.sequence} + advance.ledgers + info.max_entry_ttl > UINT32_MAX) {
            throw InputError("this goes past the last ledger that Soroban can count; advance less");
        }
        info.timestamp += advance.seconds;
        info.sequence += advance.ledgers;
    }

    void operator()(const scenario::Upgrade& /*step*/) const {
        throw InputError(
            "upgrade is for canisters; upload the new module, and call the contract's own "
            "function with its name");
    }

    void operator()(const scenario::Answer& /*step*/) const {
        throw InputError("only canisters can be answered for; deploy a contract in its place");
    }
};

}  // namespace

void run_plan(const scenario::Plan& plan, const record::Sink& sink) {
    World world(plan, sink);
    place_stand_ins(world);
    declare_names(world);
    if (const std::string missing = describe_missing_code(world); !missing.empty()) {
        world.warn(missing);
    }
    deploy_modules(world);
    bool has_profiled = false;
    for (const scenario::Step& step : plan.steps) {
        if (interrupt_requested && has_profiled) {
            return;
        }
        at_origin(step.origin, [&] { std::visit(StepRunner{world}, step.action); });
        const auto* call = std::get_if<scenario::Call>(&step.action);
        has_profiled = has_profiled || (call != nullptr && call->profile);
    }
}

}  // namespace costprof::soroban
