#pragma once

// A mock exists only as native code in a test. Its stub is a module that repeats what it did.

#include "soroban/capture/captured_call.hpp"

namespace costprof::soroban {

/// Each of its functions makes the calls and gives the result that the mock did for those
/// arguments. It writes none of the mock's entries and publishes none of its events.
Bytes mock_stub(const CapturedCall& call, const Hash& mock);

}  // namespace costprof::soroban
