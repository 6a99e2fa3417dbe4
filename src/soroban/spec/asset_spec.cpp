#include "soroban/spec/spec.hpp"

namespace costprof::soroban {
namespace {

Spec make_asset_spec() {
    const SpecType address{"address"};
    const SpecType i128{"i128"};
    const SpecType u32{"u32"};
    const SpecType boolean{"bool"};
    const SpecType string{"string"};
    const SpecField from{"from", "", address};
    const SpecField to{"to", "", address};
    const SpecField spender{"spender", "", address};
    const SpecField id{"id", "", address};
    const SpecField amount{"amount", "", i128};
    return {{
        {"admin", "", {}, address},
        {"allowance", "", {from, spender}, i128},
        {"approve", "", {from, spender, amount, {"expiration_ledger", "", u32}}},
        {"authorized", "", {id}, boolean},
        {"balance", "", {id}, i128},
        {"burn", "", {from, amount}},
        {"burn_from", "", {spender, from, amount}},
        {"clawback", "", {from, amount}},
        {"decimals", "", {}, u32},
        {"mint", "", {to, amount}},
        {"name", "", {}, string},
        {"set_admin", "", {{"new_admin", "", address}}},
        {"set_authorized", "", {id, {"authorize", "", boolean}}},
        {"symbol", "", {}, string},
        {"transfer", "", {from, {"to", "", {"muxed_address"}}, amount}},
        {"transfer_from", "", {spender, from, to, amount}},
        {"trust", "", {{"addr", "", address}}},
    }};
}

}  // namespace

const Spec& asset_spec() {
    static const Spec spec = make_asset_spec();
    return spec;
}

}  // namespace costprof::soroban
