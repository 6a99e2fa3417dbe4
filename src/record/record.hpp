#pragma once

// The result of one run: a calling-context tree across all contracts, and how the run ended. It
// holds offsets and indices only; symbols are resolved afterwards.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "record/effects.hpp"
#include "record/facts.hpp"
#include "record/failure.hpp"
#include "record/ids.hpp"
#include "support/bytes.hpp"

namespace costprof::record {

struct Code {
    /// SHA-256 of the module as it ran, in hex.
    std::string hash;
    /// The module as the user gave it, with any debug sections; else as the ledger holds it.
    std::shared_ptr<const Bytes> bytes;
    /// Empty for code from a ledger.
    std::filesystem::path file;
    /// Made by the profiler to stand in for something, so it has no source.
    bool is_generated = false;
    /// The most bytes of Rust's stack that one invocation used. Set on Soroban.
    uint64_t stack_used = 0;
};

/// One address running one module. An upgraded contract has an entry for each.
struct Contract {
    /// Strkey or principal.
    std::string address;
    /// The name shown in frames. Different addresses never share a name.
    std::string name;
    /// `no_code` for a built-in contract.
    CodeId code = no_code;
};

enum class NodeKind : uint8_t {
    root,
    function,  ///< a Wasm function
    host,      ///< a host function or system call, `memory.grow` too: "[host] put_contract_data"
    builtin,   ///< a function of a contract that has no Wasm: "[USDC] transfer"
    overhead,  ///< work around the code: "[host] instantiate token", "[host] transaction"
    site,      ///< costs nothing, and says where its children are in a contract's debug twin
    part,      ///< one part of a native node's cost: "[host] linear memory", "[host] entry rent"
};

struct Node {
    NodeId parent = root_node;
    NodeKind kind = NodeKind::root;
    ContractId contract = no_contract;
    /// For a Wasm function: its index in the module, imports counted.
    uint32_t function = 0;
    /// For the other kinds, without the bracketed prefix.
    std::string name;
    /// The instruction in the parent that made the call, if the parent is a Wasm function.
    CodeOffset call_site = no_offset;
    uint64_t calls = 0;
    /// How many of the calls were recursive ones, folded into this node.
    uint64_t folded_calls = 0;
    /// Its own cost, apart from Wasm instructions.
    Cost charged;
    /// `charged` by the host's cost types, where the chain has them. The names are static text.
    std::vector<std::pair<std::string_view, Cost>> by_cost_type;
    /// Its own part of the fee, apart from that for instructions.
    uint64_t fee = 0;
    /// What its CPU weighs when the fee for instructions is spread.
    uint8_t cpu_price = 1;

    /// Whether it is part of a debug twin's run, which costs nothing. Its function and offsets are
    /// then those of the twin's module.
    bool in_twin = false;
    /// For a site around a host call: the twin's call. Around a contract's entry function: the
    /// twin's, with no offset.
    Position twin;
    /// For a twin's entry function: the shipped code was stopped between two host calls, so the
    /// twin may have run less far than it, or further.
    bool is_cut = false;
};

/// One instruction of a function, summed over all of a node's calls.
struct InstructionCost {
    CodeOffset offset = no_offset;
    uint64_t executions = 0;
    /// In the chain's CPU units.
    uint64_t billed = 0;
    /// The part of `billed` that was charged although the instruction was skipped.
    uint64_t unexecuted = 0;
};

struct LoopCount {
    /// From the `loop` instruction to its `end`.
    CodeOffset begin = no_offset;
    CodeOffset end = no_offset;
    /// How often it was reached from outside, and how often its body began.
    uint64_t entries = 0;
    uint64_t iterations = 0;
};

/// The engine's counters for one node. Costs per instruction are derived from them on demand.
class Counts {
public:
    virtual ~Counts() = default;
    [[nodiscard]] virtual std::vector<InstructionCost> instruction_costs() const = 0;
    [[nodiscard]] virtual std::vector<LoopCount> loops() const = 0;
};

struct StorageAccess {
    enum class Kind : uint8_t { read, write, remove, extend };
    Kind kind = Kind::read;
    ContractId contract = no_contract;
    /// "persistent Balance(alice)".
    std::string key;
    /// The host function or built-in contract that made it.
    NodeId node = root_node;
    uint64_t times = 0;
};

/// One call from Wasm to Soroban's host.
struct HostCall {
    NodeId node = root_node;
    /// Counts the times that the host called a Wasm contract.
    uint32_t invocation = 0;
    /// Its index in the record's `storage`, if it used a key.
    std::optional<uint32_t> access;
};

/// One line of `--trace`.
struct CallEvent {
    enum class Kind : uint8_t { call, returned, failed };
    Kind kind = Kind::call;
    /// The contract called, and its function.
    ContractId contract = no_contract;
    std::string function;
    /// The arguments, the result or the error.
    std::string text;
    /// The Wasm instruction that called, returned or failed; `root_node` if there is none.
    NodeId node = root_node;
    CodeOffset offset = no_offset;
    Cost cost_so_far;
};

class Record {
public:
    static constexpr size_t max_call_events = 10'000;
    static constexpr size_t max_host_calls = 50'000;
    static constexpr size_t max_caught_failures = 100;

    Record();

    /// The same hash, or the same address and code, gives the same id.
    CodeId add_code(Code code);
    ContractId add_contract(Contract contract);

    /// Finds or adds a child that is not a Wasm function. The caller counts the call.
    NodeId native_child(NodeId parent, NodeKind kind, std::string_view name,
                        ContractId contract = no_contract, CodeOffset call_site = no_offset);

    /// Finds or adds a part.
    NodeId part(NodeId whole, std::string_view name) {
        return native_child(whole, NodeKind::part, name);
    }
    /// Gives the amount to a part, unless it is 0.
    void add_fee(NodeId whole, std::string_view name, uint64_t amount);
    /// Finds or adds a site, as a child of `shipped`.
    NodeId site(Position shipped, Position twin);
    /// Adds a Wasm function's node.
    NodeId add_function(NodeId parent, ContractId contract, uint32_t function, CodeOffset call_site,
                        std::shared_ptr<const Counts> counts);

    /// Parents come before their children.
    [[nodiscard]] const std::vector<Node>& nodes() const { return m_nodes; }
    [[nodiscard]] Node& node(NodeId id) { return m_nodes[id]; }
    [[nodiscard]] const Node& node(NodeId id) const { return m_nodes[id]; }

    /// The cost of each instruction, in offset order, without those that neither ran nor were
    /// billed. A call's entry cost is listed at the function's `begin`, before its first
    /// instruction. Over all nodes, `billed` and `charged` sum to `totals`.
    [[nodiscard]] std::vector<InstructionCost> instruction_costs(NodeId id) const;
    /// The loops that ran, outer ones first.
    [[nodiscard]] std::vector<LoopCount> loops(NodeId id) const;

    /// Both lists are capped. A repeated failure at the same place only increments its count.
    void log_call(CallEvent event);
    /// Returns its index in `caught`, if there was room.
    std::optional<size_t> add_caught(Failure handled);

    std::vector<Code> codes;
    std::vector<Contract> contracts;
    /// The chain's own figures, not a sum over the tree.
    Cost totals;
    /// The figures that the limits apply to: the totals on Soroban; for canisters, the most
    /// expensive message and the largest heap.
    Cost against_limits;
    std::optional<Failure> failure;
    /// Failures that a caller handled.
    std::vector<Failure> caught;
    std::vector<StorageAccess> storage;
    /// The first ones, in order.
    std::vector<HostCall> host_calls;
    /// In the footprint's order.
    std::vector<EntryAtNode> entries;
    std::vector<CallTreeRowAtNode> call_tree;
    uint64_t call_tree_dropped = 0;
    std::vector<Authorisation<AuthorisedCallAtNode>> authorisations;
    std::vector<RefusalAtNode> refusals;
    std::vector<CallEvent> call_log;
    uint64_t call_events_dropped = 0;
    Facts facts;

private:
    using NativeKey = std::tuple<NodeId, CodeOffset, ContractId, NodeKind, std::string>;

    std::vector<Node> m_nodes;
    /// By node; null for a native one.
    std::vector<std::shared_ptr<const Counts>> m_counts;
    std::map<NativeKey, NodeId, std::less<>> m_native_nodes;
    std::map<std::pair<Position, Position>, NodeId> m_sites;
};

}  // namespace costprof::record
