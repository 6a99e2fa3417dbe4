#include "soroban/network/submission.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

Json decode_base64_xdr(const Json& text, std::string_view type) {
    const auto xdr = text.is_string() ? from_base64(text.get<std::string>()) : std::nullopt;
    if (!xdr) {
        throw InputError("a {} is not in base64", type);
    }
    return decode_xdr(type, *xdr);
}

/// Through XDR and back, which checks it and gives numbers their present form.
Json checked_xdr_json(const Json& value, std::string_view type) {
    return decode_xdr(type, encode_xdr(type, value));
}

/// Servers have put them beside the metadata, and later under `events`.
Json reply_diagnostics(const Json& result) {
    Json events = Json::array();
    const Json nested = result.value("events", Json());
    for (const Json* holder : {&result, &nested}) {
        if (!events.empty() || !holder->is_object()) {
            continue;
        }
        for (const Json& event : holder->value("diagnosticEventsXdr", Json())) {
            events.push_back(decode_base64_xdr(event, "DiagnosticEvent"));
        }
        for (const Json& event : holder->value("diagnosticEventsJson", Json())) {
            events.push_back(checked_xdr_json(event, "DiagnosticEvent"));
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
    return {.envelope = encode_xdr("TransactionEnvelope", value)};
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
        decode_xdr("TransactionEnvelope", submission.envelope);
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
    read_result(receipt, reply_xdr(result, "result", "TransactionResult"));
    Json diagnostics = reply_diagnostics(result);
    if (has_reply_xdr(result, "resultMeta")) {
        const Json meta = reply_xdr(result, "resultMeta", "TransactionMeta");
        read_metadata(receipt, meta);
        if (diagnostics.empty()) {
            diagnostics = metadata_diagnostics(meta);
        }
    }
    read_diagnostics(receipt, diagnostics);
    return {encode_xdr("TransactionEnvelope", reply_xdr(result, "envelope", "TransactionEnvelope")),
            std::move(receipt)};
}

bool has_reply_xdr(const Json& reply, const std::string& name) {
    const auto has = [&](const std::string& key) {
        return reply.contains(key) && !reply[key].is_null() && reply[key] != Json("");
    };
    return has(name.empty() ? "xdr" : name + "Xdr") || has(name + "Json");
}

Json reply_xdr(const Json& reply, const std::string& name, std::string_view type) {
    const std::string key = name.empty() ? "xdr" : name + "Xdr";
    if (!has_reply_xdr(reply, name)) {
        throw InputError("there is no {}", key);
    }
    return reply.contains(name + "Json") ? checked_xdr_json(reply[name + "Json"], type)
                                         : decode_base64_xdr(reply[key], type);
}

}  // namespace costprof::soroban
