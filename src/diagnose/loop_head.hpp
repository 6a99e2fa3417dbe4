#pragma once

#include "diagnose/symbolized_record.hpp"

namespace costprof::diagnose {

/// The inline stack of the loop at `begin`, with the innermost frame at the loop's first line. The
/// `loop` instruction's own line is of no use: it is that of whatever follows it.
symbols::InlineStack loop_head(SymbolizedRecord& symbolized, record::NodeId node,
                               record::CodeOffset begin);

}  // namespace costprof::diagnose
