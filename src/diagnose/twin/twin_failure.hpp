#pragma once

// What a debug twin adds to a failure: its true frames, their variables, and a panic's own text.

#include <string>

#include "diagnose/diagnosis.hpp"

namespace costprof::diagnose {

/// The failure's stack, with the twin's frames in place of the shipped ones where it has them.
Stack resolve_stack(SymbolizedRecord& symbolized, const record::Failure& failure);

/// For a stack that ends in a twin, at an `unreachable`. `text` is empty if no panic led there.
void explain_twin_panic(SymbolizedRecord& symbolized, const std::string& text, Diagnosis& found);

/// Gives a canister's frames the variables of the same functions in its twin.
void borrow_variables(SymbolizedRecord& symbolized, const record::Failure& failure, Stack& stack);

}  // namespace costprof::diagnose
