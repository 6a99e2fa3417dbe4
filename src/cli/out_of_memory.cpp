#include "cli/out_of_memory.hpp"

#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

#include "bridge/allocator.hpp"
#include "cli/request.hpp"
#include "support/temporary.hpp"

namespace costprof::cli {
namespace {

std::terminate_handler usual_termination = nullptr;

[[noreturn]] void terminate_unless_out_of_memory() {
    try {
        if (const std::exception_ptr thrown = std::current_exception())
            std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
        exit_out_of_memory();
    } catch (...) {
        usual_termination();
    }
    std::abort();
}

}  // namespace

void exit_out_of_memory() noexcept {
    constexpr std::string_view text =
        "error: out of memory; use a smaller input, lower the limits of the run, or give the "
        "process more\n";
    abandon_temporaries();
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    _exit(static_cast<int>(ExitStatus::could_not_run));
}

void handle_out_of_memory() {
    usual_termination = std::set_terminate(terminate_unless_out_of_memory);
    allocator::costprof_on_allocation_failure(exit_out_of_memory);
}

}  // namespace costprof::cli
