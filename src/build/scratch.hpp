#pragma once

#include "support/temporary.hpp"

namespace costprof::build {

/// A new folder among the system's temporary files.
class Scratch : public Temporary {
public:
    Scratch() : Temporary(make_temporary_folder) {}
};

}  // namespace costprof::build
