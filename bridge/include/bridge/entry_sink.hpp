#pragma once

namespace costprof::formats {

struct SnapshotEntry;

/// Takes a snapshot's entries one at a time, as the bridge reads them.
class EntrySink {
public:
    virtual ~EntrySink() = default;
    virtual void take(const SnapshotEntry& entry) noexcept = 0;
};

}  // namespace costprof::formats
