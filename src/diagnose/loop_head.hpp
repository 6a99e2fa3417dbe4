#pragma once

#include "diagnose/symbolized_record.hpp"

namespace costprof::diagnose {

/// The frames around the loop that ran at `begin`; the last one stands at the loop's first line.
/// The `loop` instruction cannot tell, since it has the line of whatever follows it.
symbols::InlineStack loop_head(SymbolizedRecord& symbolized, record::NodeId node,
                               record::CodeOffset begin);

}  // namespace costprof::diagnose
