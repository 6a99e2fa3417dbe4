// Profiles one call, prints its cost and writes flamegraph.svg:
//
//     flamegraph MODULE FUNCTION [ARGUMENT...]

#include <costprof/costprof.hpp>
#include <fstream>
#include <iostream>

int main(int argc, char** argv) try {
    if (argc < 3) {
        std::cerr << "usage: flamegraph MODULE FUNCTION [ARGUMENT...]\n";
        return 2;
    }
    costprof::Request request;
    request.wasm = argv[1];
    request.fn = argv[2];
    request.arguments = {argv + 3, argv + argc};

    const costprof::Profile profile = costprof::Profiler().run(request).back();
    std::cout << profile.cpu() << " instructions, " << profile.failure().value_or("ok") << '\n';
    std::ofstream("flamegraph.svg") << profile.render(costprof::Format::svg);
    return profile.failure() ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
