#pragma once

// What a validator counts and checks around the host.

#include "soroban/host/invoke.hpp"

namespace costprof::soroban::host {

/// Fills in the facts' resources and fee, and the outcome's verdict and rejection.
void assess_resources(const ParsedCase& parsed, Invoked& invoked, record::Facts& facts);

}  // namespace costprof::soroban::host
