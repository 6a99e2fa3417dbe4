#pragma once

// Each time that a run asks for an authorisation, and each that a contract gives for itself. The
// host keeps its own matching private, so authorisations.hpp pairs them afterwards.

#include <optional>
#include <string>
#include <vector>

#include "bridge/hosts.hpp"
#include "record/record.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban::host {

class AuthLog {
public:
    /// A call in progress. Creating a contract has no contract.
    struct Caller {
        record::ContractId contract = record::no_contract;
        std::string function;
        /// Tells one call from another.
        uint64_t began = 0;
        /// Where the diagnostics have its arguments, if they were marked.
        std::optional<size_t> mark;
        size_t argument_count = 0;
    };

    struct Request {
        /// A strkey; empty for a contract's deployer, whom the host does not report.
        std::string signer;
        /// Outermost first. The last is the call to be authorised.
        std::vector<Caller> stack;
        record::NodeId node = record::root_node;
        /// The handle of the arguments of `require_auth_for_args`, and then their values.
        uint32_t list = 0;
        std::optional<std::vector<Value>> arguments;
        /// The budget's as it began, and then its own.
        uint64_t cpu = 0;
        bool failed = false;
    };

    struct Grant {
        record::ContractId contract = record::no_contract;
        record::NodeId node = record::root_node;
        uint32_t list = 0;
        /// `InvokerContractAuthEntry`s.
        std::vector<Value> entries;
    };

    /// Returns what `answered` takes.
    size_t asked(Request request);
    void answered(size_t request, uint64_t cpu, bool failed);
    void granted(Grant grant);
    void read_lists(const hosts::Objects& objects);

    [[nodiscard]] const std::vector<Request>& requests() const { return m_requests; }
    [[nodiscard]] const std::vector<Grant>& grants() const { return m_grants; }

private:
    std::vector<Request> m_requests;
    std::vector<Grant> m_grants;
};

}  // namespace costprof::soroban::host
