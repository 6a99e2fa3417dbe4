#pragma once

// A user's own program that signs for an address. docs/authorisation.md has the protocol.

#include <map>
#include <mutex>
#include <string>

#include "soroban/spec/spec.hpp"
#include "soroban/xdr/hash.hpp"
#include "support/stop.hpp"

namespace costprof::soroban {

/// Thread-safe. It is asked once for each payload, so that every run of a call is the same.
class SignerCommand {
public:
    SignerCommand(std::string name, std::string command)
        : m_name(std::move(name)), m_command(std::move(command)) {}

    struct Question {
        /// A `SorobanAuthorizationEntry` that lacks only its signature.
        Bytes entry;
        Hash payload{};
        Hash network_id{};
        /// Of what a custom account's `__check_auth` takes.
        SpecType type{.kind = "val"};
        Spec spec;
    };

    /// An `ScVal`. Throws `InputError` if the program fails, or writes no value of that type.
    Bytes sign(const Question& question, const StopToken& stop);

private:
    [[nodiscard]] std::string ask(const Question& question, const StopToken& stop) const;

    std::string m_name;
    std::string m_command;
    std::mutex m_mutex;
    std::map<Hash, Bytes> m_signatures;
};

}  // namespace costprof::soroban
