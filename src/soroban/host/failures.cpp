#include "soroban/host/failures.hpp"

#include <algorithm>
#include <array>

#include "soroban/host/val.hpp"
#include "soroban/spec/key_text.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/spec/spec.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

using record::Failure;
using record::FailureKind;

/// The host's `DEFAULT_HOST_DEPTH_LIMIT`.
constexpr size_t max_host_frames = 100;

/// The asset contract has no spec to read these from.
std::optional<SpecCase> asset_error(uint32_t number) {
    constexpr uint32_t first = 2;
    constexpr std::array names = {
        "OperationNotSupportedError", "AlreadyInitializedError", "UnauthorizedError",
        "AuthenticationError",        "AccountMissingError",     "AccountIsNotClassic",
        "NegativeAmountError",        "AllowanceError",          "BalanceError",
        "BalanceDeauthorizedError",   "OverflowError",           "TrustlineMissingError",
        "InsufficientAccountReserve", "TooManyAccountSubentries"};
    if (number < first || number - first >= names.size()) return std::nullopt;
    return SpecCase{.name = names[number - first]};
}

std::optional<SpecCase> declared_error(const record::Record& record, record::ContractId contract,
                                       uint32_t number) {
    if (contract == record::no_contract) return std::nullopt;
    const record::CodeId code = record.contracts[contract].code;
    if (code == record::no_code) return asset_error(number);
    return readable_spec(*record.codes[code].bytes).find_error(number);
}

void name_contract_error(Failure& failure, uint32_t number, const Origin& origin,
                         const record::Record& record) {
    failure.kind = FailureKind::contract_error;
    if (const auto declared = declared_error(record, origin.contract, number)) {
        failure.name += " " + declared->name;
        if (declared->doc.empty()) return;
        if (!failure.message.empty()) failure.details.push_back(failure.message);
        failure.message = declared->doc;
    }
}

/// The host's own text for a call that does not fit its callee names no contract.
void name_misfit_call(Failure& failure, const Origin& origin, const record::Record& record) {
    // An asset contract looks its function up as any other symbol.
    const bool is_missing =
        failure.message.starts_with("trying to invoke non-existent contract function") ||
        failure.message == "symbol not found in slice of strs: " + origin.function;
    if (!is_missing && !failure.name.ends_with("UnexpectedSize")) return;
    const record::Contract& callee = record.contracts[origin.contract];
    const Spec spec = callee.code == record::no_code
                          ? asset_spec()
                          : readable_spec(*record.codes[callee.code].bytes);
    const SpecFunction* function = spec.find_function(origin.function);
    std::string text;
    if (is_missing) {
        text = fmt::format("`{}` has no function `{}`{}", callee.name, origin.function,
                           suggestion(origin.function, callable_names(spec)));
    } else if (function != nullptr && function->inputs.size() != origin.argument_count) {
        const size_t wanted = function->inputs.size();
        text = fmt::format("`{}.{}` takes {} argument{}, and got {}", callee.name, origin.function,
                           wanted, wanted == 1 ? "" : "s", origin.argument_count);
        failure.details.push_back(signature(*function));
    } else {
        return;
    }
    failure.details.push_back(std::exchange(failure.message, std::move(text)));
}

/// The host has one error code for all of these.
void name_limit(Failure& failure, const Origin& origin, std::optional<Limit> passed) {
    const std::optional<RefusedMemory>& refused = origin.refused;
    if (origin.trap == engine::Trap::stack_overflow) {
        failure.kind = FailureKind::call_depth;
    } else if (passed) {
        failure.kind = passed == Limit::cpu ? FailureKind::cpu_limit : FailureKind::memory_limit;
    } else if (origin.trap == engine::Trap::out_of_fuel) {
        failure.kind = FailureKind::cpu_limit;
    } else if (refused && refused->past_own_maximum) {
        failure.kind = FailureKind::trap;
        failure.name = engine::trap_name(engine::Trap::growth_limited);
        failure.message = "memory would grow past the maximum that the module declares";
        return;
    } else if (refused) {
        failure.kind = FailureKind::memory_limit;
        failure.details.push_back(fmt::format("{} bytes of linear memory were wanted, with {} left",
                                              with_commas(refused->bytes),
                                              with_commas(refused->left)));
    } else {
        return;
    }
    failure.name.clear();
    failure.message.clear();
}

/// The first message about the error itself; what else the host said goes in the details.
void add_messages(Failure& failure, std::optional<HostError> own_error,
                  const std::vector<HostMessage>& messages) {
    for (const auto& [error, text] : messages) {
        if (text.empty() || text == failure.message) continue;
        if (failure.message.empty() && error == own_error) {
            failure.message = text;
        } else {
            failure.details.push_back(text);
        }
    }
}

Failure explained(const Origin& origin, std::optional<Limit> passed, const Diagnostics& diagnostics,
                  const record::Record& record) {
    Failure failure{.error = origin.error ? origin.error->text() : "",
                    .stack = origin.stack,
                    .times = origin.times,
                    .inputs = origin.inputs,
                    .twins = origin.twins};
    if (origin.trap == engine::Trap::interrupted) {
        failure.kind = FailureKind::interrupted;
        return failure;
    }
    if (origin.trap == engine::Trap::unreachable && origin.error != budget_error) return failure;
    if (origin.trap != engine::Trap::host && origin.error != budget_error) {
        failure.kind = FailureKind::trap;
        failure.name = engine::trap_name(origin.trap);
        return failure;
    }
    const std::vector<HostMessage> messages = diagnostics.errors_before(origin.mark);
    std::optional<HostError> error = origin.error;
    if (!error && !messages.empty()) error = messages.front().error;
    add_messages(failure, error, messages);
    failure.kind = FailureKind::host_error;
    failure.error = error ? error->text() : "";
    // This is what `try_call` gives its caller.
    failure.name =
        error.value_or(HostError::of(ErrorType::context, ErrorCode::invalid_action)).label();
    if (error == budget_error) {
        name_limit(failure, origin, passed);
    } else if (error && error->type == ErrorType::contract) {
        name_contract_error(failure, error->code, origin, record);
    } else if (error == HostError::of(ErrorType::context, ErrorCode::exceeded_limit) &&
               origin.depth >= max_host_frames) {
        failure.kind = FailureKind::call_depth;
        failure.name.clear();
        failure.message = fmt::format("the host nests at most {} frames", max_host_frames);
    } else if (origin.contract != record::no_contract && !origin.input_log) {
        name_misfit_call(failure, origin, record);
    }
    return failure;
}

void read_values_of(Origin& origin, const EndedRun& run, chain::Observer* observer) {
    if (origin.input_log) {
        origin.inputs = origin.input_log->describe(run, origin.contract, origin.function);
    }
    const auto object = [&](uint32_t handle) {
        return read_host_value(run.objects, val::object(handle));
    };
    for (size_t index = 0; observer != nullptr && index < origin.twins.size(); ++index) {
        observer->examine(
            origin.twins[index], [&](engine::Cell cell) -> std::optional<chain::ShownValue> {
                const std::optional<Value> value = origin.handles[index]->read(object, cell);
                if (!value) return std::nullopt;
                return chain::ShownValue{.text = show_value(*value, run.names)};
            });
    }
}

}  // namespace

bool Failures::pass(std::optional<HostError> error, std::optional<size_t> mark) {
    const bool first = !std::exchange(m_unwinding->has_passed, true);
    if (first) m_unwinding->mark = mark;
    // The budget can run out while another error unwinds, and then that is what ends the run.
    if (first || error == budget_error) m_unwinding->error = error;
    return first;
}

size_t Failures::recover() {
    const auto known = std::ranges::find_if(m_caught, [&](const Origin& caught) {
        return caught.error == m_unwinding->error && record::is_same_place(caught, *m_unwinding);
    });
    const size_t index = known - m_caught.begin();
    if (known != m_caught.end()) {
        ++known->times;
    } else if (m_caught.size() < record::Record::max_caught_failures) {
        m_caught.push_back(std::move(*m_unwinding));
    }
    m_unwinding.reset();
    return index;
}

void Failures::read_values(const EndedRun& run, chain::Observer* observer) {
    if (m_unwinding) read_values_of(*m_unwinding, run, observer);
    for (Origin& caught : m_caught) read_values_of(caught, run, observer);
}

std::vector<std::optional<size_t>> Failures::explain_caught(const Diagnostics& diagnostics,
                                                            record::Record& record) const {
    std::vector<std::optional<size_t>> indices;
    indices.reserve(m_caught.size());
    for (const Origin& caught : m_caught) {
        indices.push_back(record.add_caught(explained(caught, std::nullopt, diagnostics, record)));
    }
    return indices;
}

void Failures::explain(HostError error, std::optional<Limit> passed, const Diagnostics& diagnostics,
                       record::Record& record) const {
    record.failure = explained(*m_unwinding, passed, diagnostics, record);
    record.failure->error = record.failure->kind == FailureKind::interrupted ? "" : error.text();
}

Failure archived_failure(const std::vector<Bytes>& keys) {
    Failure failure{.kind = FailureKind::host_error,
                    .name = "EntryArchived",
                    .error = "EntryArchived",
                    .message =
                        "the footprint has archived entries that the transaction does not "
                        "restore, so nothing ran; simulate it again to restore them"};
    for (const Bytes& key : keys) failure.details.push_back("archived: " + describe_key(key));
    return failure;
}

}  // namespace costprof::soroban::host
