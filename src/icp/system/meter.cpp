#include "icp/system/meter.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace costprof::icp {
namespace {

constexpr size_t max_prints = 200;
constexpr size_t max_printed_bytes = 4'096;
constexpr size_t max_traced_bytes = 1'000;
constexpr size_t max_warnings = 20;
/// Fuel is signed, so leave headroom against overflow.
constexpr uint64_t max_fuel = uint64_t{1} << 62;

void raise_to(record::Resource& resource, uint64_t used, uint64_t limit) {
    if (used < resource.used) return;
    resource.used = used;
    resource.limit = limit;
}

}  // namespace

Meter::Meter(MeterOptions options)
    : m_options(std::move(options)), m_machine(m_options.profiles ? &m_record : nullptr) {}

uint64_t Meter::instruction_limit(Context context) const {
    const uint64_t network = network_instruction_limit(context);
    if (context == Context::inspect) return network;
    const uint64_t wanted = std::min(m_options.max_instructions.value_or(network), max_fuel);
    // A low limit is meant for the profiled call, not for set-up calls.
    return m_options.profiles ? wanted : std::max(wanted, network);
}

record::ContractId Meter::contract(const Canister& canister) {
    if (!canister.code) return contract(canister.id, canister.name);
    return m_record.add_contract(
        {to_text(canister.id), canister.name, m_record.add_code(canister.code->source)});
}

record::ContractId Meter::contract(const Principal& id, const std::string& name) {
    return m_record.add_contract({to_text(id), name});
}

record::NodeId Meter::enter_host(std::string_view name) {
    if (!m_options.profiles) return record::root_node;
    const record::StackFrame caller = m_machine.position();
    const record::NodeId node =
        m_record.native_child(caller.node, record::NodeKind::host, name,
                              m_record.node(caller.node).contract, caller.offset);
    ++m_record.node(node).calls;
    return node;
}

void Meter::charge(record::NodeId node, record::Cost cost) {
    m_machine.set_fuel(m_machine.fuel() - static_cast<int64_t>(cost.cpu));
    m_record.node(node).charged += cost;
    m_record.totals.memory += cost.memory;
}

std::vector<record::StackFrame> Meter::stack_with(record::NodeId host) const {
    std::vector<record::StackFrame> stack = m_machine.freeze();
    stack.push_back({.node = host});
    return stack;
}

void Meter::pay(Canister& payer, uint64_t& total, uint64_t cycles) {
    total += cycles;
    payer.state.balance -= std::min<Cycles>(cycles, payer.state.balance);
}

void Meter::count_message(Canister& canister, const Message& message, const Usage& usage) {
    const bool is_wasm64 = canister.code->is_wasm64();
    const uint64_t page_charges = estimated_page_charges(usage.pages);
    const uint64_t of_limit = message.spent_of_limit + usage.instructions;
    m_record.totals.cpu += usage.instructions;
    m_pages.accessed += usage.pages.accessed;
    m_pages.written += usage.pages.written;
    m_former_page_charges += icp::former_page_charges(usage.pages, is_wasm64);
    if (of_limit >= m_most_expensive.used) m_record.facts.limits.cpu = usage.limit;
    raise_to(m_most_expensive, of_limit, network_instruction_limit(message.context));
    raise_to(m_heap, canister.heap().size(), limits::heap_bytes(is_wasm64));
    raise_to(m_stable, canister.stable.pages() * engine::page_size, limits::stable_bytes);

    if (!usage.exhausted && of_limit + page_charges > usage.limit) {
        warn(fmt::format(
            "with page charges, estimated at {}, {}.{} would pass its limit of {} instructions",
            with_commas(page_charges), printable(canister.name), printable(message.method),
            with_commas(usage.limit)));
    }
    const bool is_free = contexts::unreplicated.has(message.context);
    const uint64_t price = is_free ? 0 : fees::instruction(is_wasm64);
    for (; m_priced_nodes < m_record.nodes().size(); ++m_priced_nodes)
        m_record.node(m_priced_nodes).cpu_price = static_cast<uint8_t>(price);
    if (is_free) return;
    // The hooks of an install or upgrade are one message.
    if (message.spent_of_limit == 0) {
        pay(canister, m_cycles.messages, fees::message);
        place_fee(message.origin, "message", fees::message);
    }
    pay(canister, m_cycles.instructions, std::min(usage.instructions, usage.limit) * price);
    pay(canister, m_cycles.pages, page_charges * price);
    place_fee(message.origin, "page charges", page_charges * price);
}

void Meter::count_ingress(Canister& canister, uint64_t bytes) {
    const uint64_t cycles = fees::ingress + fees::ingress_byte * bytes;
    pay(canister, m_cycles.ingress, cycles);
    place_fee({}, "ingress", cycles);
}

void Meter::count_call(Canister& caller, record::StackFrame site, uint64_t bytes) {
    const uint64_t cycles = fees::call + fees::call_byte * bytes;
    pay(caller, m_cycles.calls, cycles);
    place_fee(site, "call bytes", cycles);
}

void Meter::place_fee(record::StackFrame site, std::string_view name, uint64_t cycles) {
    if (!m_options.profiles || cycles == 0) return;
    const record::NodeId node = m_record.native_child(site.node, record::NodeKind::part, name,
                                                      record::no_contract, site.offset);
    m_record.node(node).fee += cycles;
}

void Meter::print(const Canister& canister, std::string_view text) {
    if (!m_options.profiles) return;
    // The newest are kept, since they lead up to a failure.
    if (m_prints.size() == max_prints) {
        m_prints.pop_front();
        ++m_record.facts.emitted_dropped;
    }
    m_prints.push_back({.kind = record::Emitted::Kind::log,
                        .contract = canister.name,
                        .text = std::string(text.substr(0, max_printed_bytes))});
}

void Meter::log(const Canister& canister, const Log& written) {
    for (const std::string& text : written.records()) m_logs[canister.name].add(text);
}

void Meter::trace(record::CallEvent event) {
    if (event.text.size() > max_traced_bytes) {
        event.text = valid_utf8(event.text.substr(0, max_traced_bytes)) + "...";
    }
    event.cost_so_far = m_record.totals;
    m_record.log_call(std::move(event));
}

void Meter::add_caught(record::Failure failure) {
    m_record.add_caught(std::move(failure));
}

void Meter::warn(std::string warning) {
    std::vector<std::string>& known = m_record.facts.warnings;
    if (known.size() < max_warnings && std::ranges::count(known, warning) == 0) {
        known.push_back(std::move(warning));
    }
}

void Meter::describe_fees() {
    record::Facts& facts = m_record.facts;
    facts.fee_unit = "cycles";
    facts.fee = {
        {"Ingress", m_cycles.ingress},
        {"Messages", m_cycles.messages},
        {.title = "Instructions", .amount = m_cycles.instructions, .of_instructions = true},
        {"Page charges (estimate)", m_cycles.pages},
        {"Calls", m_cycles.calls}};
    std::erase_if(facts.fee, [](const record::FeePart& part) { return part.amount == 0; });
    if (facts.fee.empty()) facts.fee = {{"Queries are free", 0}};
}

void Meter::describe_replica(const std::string& target, const Response& response) {
    record::ReplicaView& view = m_record.facts.replica.emplace();
    if (response.failure && response.failure->kind != record::FailureKind::interrupted) {
        view.reject = as_text(response.data);
    }
    view.estimated_page_charges = estimated_page_charges(m_pages);
    for (const auto& [name, log] : m_logs) {
        const std::string owner = name == target ? "" : fmt::format("[{}] ", name);
        for (const std::string& text : log.records()) view.log.push_back(owner + valid_utf8(text));
    }
    if (m_pages.accessed == 0) return;
    m_record.facts.notes.push_back(fmt::format(
        "Pages of 64 KiB: {} accessed, {} of them written. Before July 2026 the charge was {}.",
        with_commas(m_pages.accessed), with_commas(m_pages.written),
        with_commas(m_former_page_charges)));
}

record::Record Meter::finish(const std::string& target, std::string call,
                             const Response& response) {
    record::Facts& facts = m_record.facts;
    m_record.against_limits = {m_most_expensive.used, m_heap.used};
    m_record.failure = response.failure;
    if (!response.failure) {
        facts.result = "()";
    } else if (response.failure->kind == record::FailureKind::interrupted) {
        m_record.failure->error.clear();
    }
    facts.call = std::move(call);
    facts.platform = record::Platform::icp;
    facts.schedule = fmt::format("replica costs of {}", schedule_date);
    facts.cost_settings = schedule_date;
    facts.limits.memory = m_options.max_heap.value_or(0);
    facts.resources = {m_most_expensive, m_heap, m_stable};
    std::erase_if(facts.resources, [](const record::Resource& known) { return known.used == 0; });
    for (record::Emitted& print : m_prints) {
        print.text = valid_utf8(print.text);
        facts.emitted.push_back(std::move(print));
    }
    describe_fees();
    describe_replica(target, response);
    return std::move(m_record);
}

}  // namespace costprof::icp
