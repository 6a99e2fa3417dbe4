// `engine-peer MODULE EXPORT NUMBER`: one call on our engine, under its chain's schedule and with
// profiling on, down to the cost of each instruction. See `../peers.cpp`.

#include <chrono>

#include "engine/machine.hpp"
#include "icp/state/costs.hpp"
#include "soroban/fuel/schedule.hpp"

namespace {

using namespace costprof;

/// A canister's argument and reply.
struct Message {
    Bytes argument;
    Bytes reply;
};

void serve(std::string_view name, std::span<engine::Cell> cells, std::span<uint8_t> memory,
           Message& message) {
    if (name == "msg_arg_data_size") {
        cells[0] = message.argument.size();
    } else if (name == "msg_arg_data_copy") {
        std::ranges::copy(message.argument, &memory[cells[0]]);
    } else if (name == "msg_reply_data_append") {
        message.reply.insert(message.reply.end(), &memory[cells[0]], &memory[cells[0] + cells[1]]);
    }
}

template <typename Number>
void append(Bytes& bytes, Number number) {
    for (size_t i = 0; i < sizeof number; ++i)
        bytes.push_back(static_cast<uint8_t>(number >> (8 * i)));
}

Bytes run(const char* file, std::string_view name, uint32_t number) {
    const bool is_canister = name.starts_with("canister_");
    const auto module = wasm::decode(wasm::read_module_file(file));
    engine::Instance instance(std::make_shared<engine::Program>(
        module, is_canister ? icp::replica_schedule(false) : soroban::soroban_schedule()));
    Message message{{'D', 'I', 'D', 'L', 0, 1, 0x79}};
    append(message.argument, number);

    std::vector<engine::Extern> imports;
    for (const wasm::Import& import : module->imports) {
        const auto host = [&](engine::Machine&, std::span<engine::Cell> cells) {
            serve(import.name, cells, instance.memory()->bytes(), message);
            return engine::Trap::none;
        };
        imports.emplace_back(engine::HostImport{module->type_of(import.index), host});
    }
    if (instance.link(std::move(imports)) != engine::LinkError::none ||
        instance.exported_function(name) == nullptr) {
        throw InputError("{} does not link, or has no {}", file, name);
    }

    std::vector<engine::Cell> arguments;
    if (is_canister) {
        instance.checkpoint();
    } else {
        arguments.push_back(uint64_t{number} << 32 | 4);
    }
    record::Record record;
    engine::Machine machine(&record);
    const engine::Outcome outcome = machine.call(*instance.exported_function(name), arguments);
    if (outcome.trap != engine::Trap::none) throw InputError("{}", trap_name(outcome.trap));

    uint64_t billed = 0;
    for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
        for (const record::InstructionCost& cost : record.instruction_costs(id))
            billed += cost.billed;
    }
    if (billed != static_cast<uint64_t>(INT64_MAX - machine.fuel())) {
        throw InputError("the profile does not sum to the fuel");
    }
    if (!is_canister) append(message.reply, outcome.results[0]);
    return message.reply;
}

}  // namespace

int main(int count, char** words) try {
    if (count != 4) throw InputError("usage: engine-peer MODULE EXPORT NUMBER");
    const auto start = std::chrono::steady_clock::now();
    const Bytes reply = run(words[1], words[2], static_cast<uint32_t>(std::stoul(words[3])));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::print("{} {}\n", taken.count(), to_hex(reply));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
