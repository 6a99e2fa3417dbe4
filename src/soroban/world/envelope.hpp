#pragma once

#include <string>
#include <vector>

#include "soroban/transaction.hpp"

namespace costprof::soroban {

/// The name of the test account that sends transactions unless another is named. No user types it.
constexpr const char* default_source_name = "(source)";

/// An `AccountId` in XDR.
Bytes account_id(const std::string& address);

/// A transaction of one operation. Its signature has only the right size, which fees depend on.
Bytes make_envelope(ByteView source_account, ByteView host_function, const std::vector<Bytes>& auth,
                    const DeclaredResources& resources);

}  // namespace costprof::soroban
