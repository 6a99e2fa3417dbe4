#pragma once

#include <map>
#include <set>
#include <string>

#include "record/record.hpp"
#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

/// What the user calls things. An address without a name is shown in a short form.
struct Names {
    /// By strkey: contracts and accounts.
    std::map<std::string, std::string> addresses;
    /// By the hash of the code as uploaded: the local module that it was made from.
    std::map<Hash, record::Code> modules;
    /// Those of `modules` that were uploaded with a `__check_auth` that the local module lacks.
    std::set<Hash> with_added_check;
};

}  // namespace costprof::soroban
