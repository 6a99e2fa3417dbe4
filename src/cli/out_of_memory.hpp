#pragma once

namespace costprof::cli {

/// Says that memory has run out, removes the temporary files and exits with 2. Allocates nothing.
[[noreturn]] void exit_out_of_memory() noexcept;

/// Makes the process do so where no exception can be thrown: in Rust, and in a destructor.
void handle_out_of_memory();

}  // namespace costprof::cli
