#include "soroban/simulate/signer_command.hpp"

#include <chrono>
#include <nlohmann/json.hpp>

#include "soroban/spec/values.hpp"
#include "soroban/xdr/authorisation.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// Long enough for a person to confirm on a device.
constexpr std::chrono::seconds longest_signing{120};
constexpr size_t longest_signer_output = size_t{1} << 20;

Bytes signature_from(const std::string& output, const SignerCommand::Question& question) {
    const Json written = parse_argument_json(decode_text(as_bytes(output)), "its output");
    NameTable names;
    try {
        return encode_xdr("ScVal",
                          to_value(written, question.type, "signature", question.spec, names));
    } catch (const InputError&) {
        if (union_arm(written).empty()) throw;
        return encode_xdr("ScVal", written);
    }
}

}  // namespace

std::string SignerCommand::ask(const Question& question, const StopToken& stop) const {
    const Json input{{"version", 1},
                     {"address", authorisation_signer(question.entry)},
                     {"payload", to_hex(question.payload)},
                     {"network_id", to_hex(question.network_id)},
                     {"entry", decode_xdr("SorobanAuthorizationEntry", question.entry)}};
    const auto deadline = std::chrono::steady_clock::now() + longest_signing;
    std::string output;
    std::string problem;
    const auto watch = [&](std::string_view written) {
        output += written;
        if (stop.stop_requested()) problem = "it was interrupted";
        if (output.size() > longest_signer_output) problem = "it wrote more than 1 MiB";
        if (std::chrono::steady_clock::now() > deadline)
            problem = fmt::format("it did not end within {} s", longest_signing.count());
        return problem.empty();
    };
    const Finished finished = run_command({.words = {"/bin/sh", "-c", m_command},
                                           .input = input.dump() + "\n",
                                           .shares_error = true,
                                           .watch = watch});
    if (!problem.empty()) throw InputError("{}", problem);
    if (finished.status != 0) throw InputError("it ended with status {}", finished.status);
    return output;
}

Bytes SignerCommand::sign(const Question& question, const StopToken& stop) {
    const std::lock_guard lock(m_mutex);
    if (!m_signatures.contains(question.payload)) {
        // The command is not quoted, since it may hold a key.
        with_context(fmt::format("the {} of {}", Setting::signer, printable(m_name)), [&] {
            m_signatures.emplace(question.payload, signature_from(ask(question, stop), question));
        });
    }
    return m_signatures.at(question.payload);
}

}  // namespace costprof::soroban
