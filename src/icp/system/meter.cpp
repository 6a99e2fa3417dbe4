#include "icp/system/meter.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace costprof::icp {
namespace {

constexpr size_t max_prints = 200;
constexpr size_t max_printed_bytes = 4'096;
constexpr size_t max_traced_bytes = 1'000;
constexpr size_t max_warnings = 20;
/// Fuel is signed, so leave headroom against overflow.
constexpr uint64_t max_fuel = uint64_t{1} << 62;

struct FeeNames {
    std::string_view title;
    /// Empty for the fee that is spread over the instructions.
    std::string_view frame;
};

/// By `Fee`.
constexpr auto fee_names = std::to_array<FeeNames>({
    {"Ingress", "ingress"},
    {"Messages", "message"},
    {"Instructions", ""},
    {"Page charges (estimate)", "page charges"},
    {"Calls", "call bytes"},
    {"Compilation (estimate)", "compilation"},
    {"Canister creation", "create_canister"},
    {"HTTP outcalls", "http_request"},
    {"Threshold signatures", "threshold signature"},
});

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
    return m_options.is_set_up ? std::max(wanted, network) : wanted;
}

std::optional<uint64_t> Meter::heap_limit(const Canister& canister, Context context) const {
    if (!contexts::heap_limited.has(context)) return std::nullopt;
    const uint64_t setting = canister.settings.wasm_memory_limit;
    const uint64_t own = setting == 0 ? limits::heap_bytes(true) : setting;
    const uint64_t wanted = m_options.max_heap.value_or(own);
    return m_options.is_set_up ? std::max(wanted, own) : wanted;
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

std::vector<record::StackFrame> Meter::stack_at(record::StackFrame site) const {
    std::vector<record::StackFrame> stack;
    while (site.node != record::root_node) {
        stack.push_back(site);
        site = {m_record.node(site.node).parent, m_record.node(site.node).call_site};
    }
    std::ranges::reverse(stack);
    return stack;
}

record::NodeId Meter::part_of(record::NodeId host, std::string_view name) {
    return m_options.profiles ? m_record.part(host, name) : host;
}

void Meter::charge_at_end(const Canister& canister, std::string_view name, uint64_t instructions) {
    if (instructions == 0) return;
    charge(m_record.native_child(record::root_node, record::NodeKind::overhead, name,
                                 contract(canister)),
           {.cpu = instructions});
}

void Meter::count_message(Canister& canister, const Message& message, const Usage& usage) {
    const bool is_wasm64 = canister.code->is_wasm64();
    const uint64_t page_charges = usage.estimated_page_charges;
    const uint64_t of_limit = message.spent_of_limit + usage.instructions;
    m_record.totals.cpu += usage.instructions;
    m_pages.accessed += usage.pages.accessed;
    m_pages.written += usage.pages.written;
    m_pages.only_first_read += usage.pages.only_first_read;
    m_page_charges += page_charges;
    if (of_limit >= m_most_expensive.used) m_record.facts.limits.cpu = usage.limit;
    raise_to(m_most_expensive, of_limit, network_instruction_limit(message.context));
    raise_to(m_stable, canister.stable.pages() * engine::page_size, limits::stable_bytes);
    uint64_t most_heap = limits::heap_bytes(is_wasm64);
    if (const auto bound = heap_limit(canister, message.context)) {
        if (*bound < most_heap) m_record.facts.limits.memory = *bound;
        const uint64_t setting = canister.settings.wasm_memory_limit;
        if (setting != 0) most_heap = std::min(most_heap, std::max(setting, *bound));
    }
    raise_to(m_heap, canister.heap_size(), most_heap);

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
    // The hooks of an install or upgrade are one message, which pays for itself.
    if (!contexts::installing.has(message.context))
        pay(&canister, Fee::messages, fees::message, message.origin);
    pay(&canister, Fee::instructions, std::min(usage.instructions, usage.limit) * price, {});
    pay(&canister, Fee::pages, page_charges * price, message.origin);
}

void Meter::count_query_graph(uint64_t used) {
    m_query_graph.used = used;
}

void Meter::pay(Canister* payer, Fee kind, uint64_t cycles, record::StackFrame site) {
    if (cycles == 0) return;
    m_fees[kind] += cycles;
    if (payer != nullptr) {
        if (cycles > payer->state.balance) {
            warn(fmt::format("{} has run out of cycles; the figures assume that it could pay",
                             printable(payer->name)));
        }
        payer->state.balance -= std::min<Cycles>(cycles, payer->state.balance);
    }
    const std::string_view frame = fee_names.at(static_cast<size_t>(kind)).frame;
    if (!m_options.profiles || frame.empty()) return;
    const record::NodeId node = m_record.native_child(site.node, record::NodeKind::part, frame,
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
    for (const auto& [kind, cycles] : m_fees) {
        facts.fee.push_back({.title = std::string(fee_names.at(static_cast<size_t>(kind)).title),
                             .amount = cycles,
                             .of_instructions = kind == Fee::instructions});
    }
    if (facts.fee.empty())
        facts.fee = {{m_record.totals.cpu == 0 ? "Nothing ran" : "Queries are free", 0}};
}

void Meter::describe_replica(const std::string& target, const Response& response) {
    record::ReplicaView& view = m_record.facts.replica.emplace();
    if (response.failure && response.failure->kind != record::FailureKind::interrupted) {
        view.reject = as_text(response.data);
    }
    view.estimated_page_charges = m_page_charges;
    for (const auto& [name, log] : m_logs) {
        const std::string owner = name == target ? "" : fmt::format("[{}] ", name);
        for (const std::string& text : log.records()) view.log.push_back(owner + valid_utf8(text));
    }
}

void Meter::describe_pages(const Prices& prices) {
    if (m_page_charges == 0) return;
    const bool is_bound = m_pages.only_first_read != 0;
    std::string text = fmt::format(
        "Page charges, {} and not in the total: {} instructions, for {} pages of 64 KiB accessed "
        "and {} written.",
        is_bound ? "an upper bound" : "an estimate", with_commas(m_page_charges),
        with_commas(m_pages.accessed), with_commas(m_pages.written));
    if (is_bound) {
        text += fmt::format(
            " {} of that is for stable memory that was read once, which is probably free.",
            with_commas(m_pages.only_first_read * prices.touched_page));
    }
    note(std::move(text));
}

record::Record Meter::finish(const std::string& target, std::string call, const Response& response,
                             const Prices& prices) {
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
    facts.schedule = fmt::format("replica costs of {}", prices.name);
    facts.cost_settings = prices.name;
    facts.resources = {m_most_expensive, m_heap, m_stable, m_query_graph};
    std::erase_if(facts.resources, [](const record::Resource& known) { return known.used == 0; });
    for (record::Emitted& print : m_prints) {
        print.text = valid_utf8(print.text);
        facts.emitted.push_back(std::move(print));
    }
    describe_fees();
    describe_pages(prices);
    describe_replica(target, response);
    return std::move(m_record);
}

}  // namespace costprof::icp
