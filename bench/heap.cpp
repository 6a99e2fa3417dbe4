// What a large heap costs a canister's run.

#include <fmt/core.h>

#include "icp/steps/icp_chain.hpp"
#include "measure.hpp"
#include "support/files.hpp"
#include "testing/wat.hpp"

namespace costprof::bench {
namespace {

constexpr uint64_t one_mib = 1 << 20;
constexpr uint64_t one_gib = 1 << 30;

/// Its install fills the heap.
std::filesystem::path canister_with_heap(uint64_t bytes) {
    const std::filesystem::path file = scratch(fmt::format("heap{}.wasm", bytes));
    write_file(file, as_text(testing::wat(fmt::format(R"((module
        (import "ic0" "msg_reply" (func $reply))
        (memory {})
        (func (export "canister_init") (memory.fill (i32.const 0) (i32.const 1) (i32.const {})))
        (func (export "canister_update empty") (call $reply))
        (func (export "canister_update store") (i32.store (i32.const 0) (i32.const 7)) (call $reply))))",
                                                      bytes >> 16, bytes))));
    return file;
}

/// Each measurement takes the next steps of one long scenario.
Timed message_time(uint64_t heap_bytes, const std::string& method) {
    constexpr size_t messages = 500;
    constexpr size_t most_turns = 40;
    const std::shared_ptr chain =
        icp::open_chain({.modules = {{.name = "heap", .file = canister_with_heap(heap_bytes)}},
                         .target = "heap",
                         .steps = std::vector(messages * most_turns,
                                              scenario::Step{scenario::Call{.function = method}})},
                        {});
    chain->deploy_modules();
    return [chain, next = size_t{0}]() mutable {
        return seconds_of([&] {
            for (size_t sent = 0; sent < messages; ++sent) chain->apply(chain->steps().at(next++));
        });
    };
}

}  // namespace

void heap_rows() {
    print_heading("Peak memory of the command", "used", "heap");
    const Finished run = run_profiler({"--wasm", canister_with_heap(one_gib), "--fn", "store"});
    print_row("a canister that fills 1 GiB", static_cast<double>(run.peak_memory_bytes) / 1e6,
              one_gib / 1e6, "MB", 1.2);

    print_heading("Time of 500 messages, on a heap of", "1 GiB", "1 MiB");
    compare_times("empty ones", message_time(one_gib, "empty"), message_time(one_mib, "empty"), 2);
    compare_times("each with one store", message_time(one_gib, "store"),
                  message_time(one_mib, "store"), 2);
}

}  // namespace costprof::bench
