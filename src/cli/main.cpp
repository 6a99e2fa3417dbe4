#include "cli/run.hpp"

int main(int argc, char** argv) {
    return static_cast<int>(costprof::cli::run({argv + 1, argv + argc}));
}
