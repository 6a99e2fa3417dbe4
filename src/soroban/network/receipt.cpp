#include "soroban/network/receipt.hpp"

#include <nlohmann/json.hpp>

#include "soroban/world/show.hpp"

namespace costprof::soroban {
namespace {

void read_operation_result(Receipt& receipt, const Json& operation) {
    if (!operation.contains("op_inner") ||
        !operation["op_inner"].contains("invoke_host_function")) {
        receipt.code = union_arm(operation);
        return;
    }
    const Json& result = operation["op_inner"]["invoke_host_function"];
    receipt.code = union_arm(result);
    receipt.reached_operation = true;
    if (result.contains("success")) {
        receipt.success_hash = parse_hash(result["success"].get<std::string>(), "a result's hash");
    }
}

/// Only the first word on an entry counts: a later one describes what the transaction left.
void note_entry_before(Receipt& receipt, const std::string& change_kind, const Json& entry) {
    if (!entry["data"].contains("ttl")) {
        receipt.entries_before.emplace(
            json_entry_key(entry),
            change_kind == "created"
                ? nullptr
                : std::make_shared<const Bytes>(encode_xdr("LedgerEntry", entry)));
    } else if (change_kind != "created") {
        const Json& ttl = entry["data"]["ttl"];
        receipt.lifetimes_before.emplace(
            parse_hash(ttl["key_hash"].get<std::string>(), "a key's hash"),
            change_kind == "restored" ? 0 : json_uint32(ttl["live_until_ledger_seq"]));
    }
}

void note_state_before(Receipt& receipt, const Json& changes) {
    for (const Json& change : changes) {
        const std::string kind = union_arm(change);
        if (kind == "state" || kind == "restored" || kind == "created") {
            note_entry_before(receipt, kind, change[kind]);
        }
    }
}

/// The sequence number and one-time signers change before the operation runs.
void note_state_after(Receipt& receipt, const Json& changes) {
    for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
        if (change->contains("updated")) {
            note_entry_before(receipt, "updated", (*change)["updated"]);
        }
    }
}

void read_core_metric(Receipt& receipt, const std::string& name, const Json& value) {
    if ((name == "cpu_insn" || name == "mem_byte") && value.contains("u64")) {
        record::Cost metrics = receipt.metrics.value_or(record::Cost{});
        (name == "cpu_insn" ? metrics.cpu : metrics.memory) = json_uint64(value["u64"]);
        receipt.metrics = metrics;
    }
}

/// An error's data is its message, or a vector of the message and its arguments.
std::string diagnostic_message(const Json& data) {
    const Json items = data.contains("vec") ? data["vec"] : Json::array({data});
    std::string message;
    for (const Json& item : items) {
        message += message.empty() ? "" : " ";
        message +=
            item.contains("string") ? item["string"].get<std::string>() : show_json_value(item);
    }
    return message;
}

void read_diagnostic(Receipt& receipt, const Json& event) {
    const Json& body = event["body"]["v0"];
    const Json& topics = body["topics"];
    if (event["type"] != "diagnostic" || topics.size() != 2 || !topics[0].contains("symbol")) {
        return;
    }
    const std::string kind = topics[0]["symbol"];
    if (kind == "core_metrics" && topics[1].contains("symbol")) {
        read_core_metric(receipt, topics[1]["symbol"], body["data"]);
    } else if (kind == "host_fn_failed" && topics[1].contains("error")) {
        receipt.error = show_error(topics[1]["error"]);
    } else if (kind == "error" && topics[1].contains("error")) {
        if (event["contract_id"].is_null()) {
            receipt.message = diagnostic_message(body["data"]);
        } else if (!receipt.first_error) {
            receipt.first_error = {event["contract_id"], show_error(topics[1]["error"])};
        }
    }
}

}  // namespace

void read_result(Receipt& receipt, const Json& result) {
    const Json& outer = result["result"];
    const std::string code = union_arm(outer);
    if (code.starts_with("tx_fee_bump_inner")) {
        read_result(receipt, outer[code]["result"]);
    } else if (outer.is_object() && !outer[code].empty()) {
        read_operation_result(receipt, outer[code][0]);
    } else {
        receipt.code = code;
    }
}

void read_metadata(Receipt& receipt, const Json& meta) {
    const std::string version = union_arm(meta);
    const Json& body = meta[version];
    if (!body.contains("soroban_meta")) {
        return;
    }
    receipt.has_old_metadata = version == "v3";
    for (const Json& operation : body["operations"]) {
        note_state_before(receipt, operation["changes"]);
    }
    note_state_before(receipt, body["tx_changes_after"]);
    note_state_after(receipt, body["tx_changes_before"]);
    const Json& soroban = body["soroban_meta"];
    if (receipt.code == "success" && !soroban.is_null() && !soroban["return_value"].is_null()) {
        receipt.returned = show_json_value(soroban["return_value"]);
    }
}

void read_diagnostics(Receipt& receipt, const Json& events) {
    for (const Json& event : events) {
        read_diagnostic(receipt, event["event"]);
    }
    receipt.has_diagnostics = receipt.metrics || !receipt.error.empty();
    if (receipt.metrics == record::Cost{}) {
        receipt.metrics.reset();
    }
}

Json metadata_diagnostics(const Json& meta) {
    const Json& body = meta[union_arm(meta)];
    const Json& holder = meta.contains("v3") ? body["soroban_meta"] : body;
    return holder.contains("diagnostic_events") ? holder["diagnostic_events"] : Json::array();
}

}  // namespace costprof::soroban
