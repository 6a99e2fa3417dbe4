#include <cerrno>

#include "cli/out_of_memory.hpp"
#include "cli/run.hpp"

#ifdef COSTPROF_MIMALLOC
extern "C" void mi_register_error(void (*handler)(int error, void* context), void* context);
#endif

int main(int argc, char** argv) {
#ifdef COSTPROF_MIMALLOC
    // Its `new` aborts where the standard one throws.
    mi_register_error(
        [](int error, void*) {
            if (error == ENOMEM) costprof::cli::exit_out_of_memory();
        },
        nullptr);
#endif
    return static_cast<int>(costprof::cli::run({argv + 1, argv + argc}));
}
