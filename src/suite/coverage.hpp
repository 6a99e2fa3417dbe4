#pragma once

#include <vector>

#include "profile/merge.hpp"
#include "profile/suite.hpp"
#include "record/record.hpp"
#include "symbols/store.hpp"

namespace costprof::suite {

/// Every line of the project that has code in these modules, and how often the merged calls ran it.
/// The files that no call reached are added to the sum, so that a report can show them.
std::vector<profile::CoveredFile> line_coverage(const std::vector<record::Code>& modules,
                                                symbols::SymbolStore& store,
                                                profile::ProfileMerger& merged);

}  // namespace costprof::suite
