#pragma once

// Files and folders that must not outlive the process, even if it ends early.

#include <filesystem>
#include <functional>
#include <list>
#include <mutex>

namespace costprof {

/// The destructor removes it, with its contents.
class Temporary {
public:
    /// `create` makes it, and returns its absolute path.
    explicit Temporary(const std::function<std::filesystem::path()>& create);
    ~Temporary();
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return *m_entry; }

private:
    std::list<std::filesystem::path>::iterator m_entry;
};

/// Both make something new in `$TMPDIR`, or throw `InputError`. The file has no name, and other
/// programs do not inherit its descriptor.
std::filesystem::path make_temporary_folder();
int open_unnamed_file();

/// While the lock is held, `abandon_temporaries` waits on other threads.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lock_temporaries();

/// Removes them all, for a process that is about to end without running destructors. Other threads
/// then block if they make or remove one.
void abandon_temporaries() noexcept;

}  // namespace costprof
