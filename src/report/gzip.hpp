#pragma once

#include <string>

namespace costprof::report {

/// zlib's own gzip header has no time stamp, so the bytes are the same on every run.
std::string gzipped(std::string plain);

}  // namespace costprof::report
