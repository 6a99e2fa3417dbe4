#include "soroban/rpc/submission.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

Bytes base64_xdr(const Json& text, std::string_view type) {
    auto xdr = text.is_string() ? from_base64(text.get<std::string>()) : std::nullopt;
    if (!xdr) {
        throw InputError("a {} is not in base64", type);
    }
    return std::move(*xdr);
}

/// Before protocol 23, `disk_read_bytes` was `read_bytes`.
Bytes from_xdr_json(std::string_view type, Json value) {
    for (const char* path :
         {"/tx/tx/ext/v1/resources", "/tx_fee_bump/tx/inner_tx/tx/tx/ext/v1/resources"}) {
        const Json::json_pointer resources(path);
        if (!value.contains(resources / "read_bytes")) continue;
        value[resources]["disk_read_bytes"] = Json(value[resources]["read_bytes"]);
        value[resources].erase("read_bytes");
    }
    return encode_xdr(type, value);
}

/// Servers have put them beside the metadata, and later under `events`.
std::vector<Bytes> reply_diagnostics(const Json& result) {
    std::vector<Bytes> events;
    const Json nested = result.value("events", Json());
    for (const Json* holder : {&result, &nested}) {
        if (!events.empty() || !holder->is_object()) {
            continue;
        }
        for (const Json& event : holder->value("diagnosticEventsXdr", Json())) {
            events.push_back(base64_xdr(event, "DiagnosticEvent"));
        }
        for (const Json& event : holder->value("diagnosticEventsJson", Json())) {
            events.push_back(encode_xdr("DiagnosticEvent", event));
        }
    }
    return events;
}

Submission read_json_submission(const Json& saved) {
    const Json& value = saved.contains("result") ? saved["result"] : saved;
    if (saved.contains("error") || value.value("status", Json()) == "NOT_FOUND") {
        throw InputError("it is a reply in which the server found no transaction");
    }
    if (has_reply_xdr(value, "envelope")) {
        return read_transaction_reply(value);
    }
    return {.envelope = from_xdr_json("TransactionEnvelope", value)};
}

Submission read_submission(ByteView content) {
    // An envelope in binary starts with its type: three zeros, then a small number.
    if (content.size() > 3 && content[0] == 0 && content[1] == 0) {
        return {.envelope = to_bytes(content)};
    }
    const std::string text = decode_text(content);
    if (trim(text).empty() || trim(text).starts_with('{')) {
        return read_json_submission(parse_json(text, "it"));
    }
    if (auto envelope = from_base64(text)) {
        return {.envelope = std::move(*envelope)};
    }
    throw InputError("it is neither base64, XDR nor JSON");
}

}  // namespace

Submission load_submission(const std::filesystem::path& file) {
    const Bytes content = read_file(file, "transaction");
    const auto unreadable = [&](std::string_view cause) {
        return InputError(
            "cannot read a transaction from {}: {}; give an envelope, as `stellar contract invoke "
            "--build-only` prints it, or a reply to getTransaction",
            file == "-" ? "standard input" : file.string(), cause);
    };
    try {
        Submission submission = read_submission(content);
        check_envelope(submission.envelope);
        return submission;
    } catch (const Json::exception& error) {
        throw unreadable(json_problem(error));
    } catch (const InputError& error) {
        throw unreadable(error.what());
    }
}

Submission read_transaction_reply(const Json& result) {
    Receipt receipt{.ledger = json_uint32(result.at("ledger")),
                    .close_time = json_uint64(result.at("createdAt")),
                    .application_order = json_uint32(result.value("applicationOrder", Json(0)))};
    receipt.result = read_result(reply_xdr(result, "result", "TransactionResult"));
    std::vector<Bytes> diagnostics = reply_diagnostics(result);
    if (has_reply_xdr(result, "resultMeta")) {
        Metadata metadata = read_metadata(reply_xdr(result, "resultMeta", "TransactionMeta"));
        add_metadata(receipt, metadata);
        if (diagnostics.empty()) {
            diagnostics = std::move(metadata.diagnostics);
        }
    }
    add_diagnostics(receipt, diagnostics);
    Bytes envelope = reply_xdr(result, "envelope", "TransactionEnvelope");
    check_envelope(envelope);
    return {std::move(envelope), std::move(receipt)};
}

bool has_reply_xdr(const Json& reply, const std::string& name) {
    const auto has = [&](const std::string& key) {
        return reply.contains(key) && !reply[key].is_null() && reply[key] != Json("");
    };
    return has(name.empty() ? "xdr" : name + "Xdr") || has(name + "Json");
}

Bytes reply_xdr(const Json& reply, const std::string& name, std::string_view type) {
    const std::string key = name.empty() ? "xdr" : name + "Xdr";
    if (!has_reply_xdr(reply, name)) {
        throw InputError("there is no {}", key);
    }
    return reply.contains(name + "Json") ? from_xdr_json(type, reply[name + "Json"])
                                         : base64_xdr(reply[key], type);
}

}  // namespace costprof::soroban
