#pragma once

#include "icp/state/canister.hpp"

namespace costprof::icp::ic0 {

/// A certificate of the canister's certified data and the time, whose signature is all zeros.
Bytes unsigned_certificate(const Canister& canister, uint64_t time);

/// Mainnet's public key, in DER.
ByteView mainnet_root_key();

}  // namespace costprof::icp::ic0
