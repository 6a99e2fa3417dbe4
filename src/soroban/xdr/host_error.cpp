#include "soroban/xdr/host_error.hpp"

#include <fmt/core.h>

#include "bridge/formats.hpp"

namespace costprof::soroban {
namespace {

std::string name_or_number(rust::Str name, uint32_t number) {
    // The host prints the number as signed.
    return name.empty() ? fmt::format("#{}", static_cast<int32_t>(number)) : std::string(name);
}

std::string error_type_text(const HostError& error) {
    const auto type = static_cast<uint32_t>(error.type);
    return name_or_number(formats::error_type_name(type), type);
}

std::string error_code_text(const HostError& error) {
    const bool has_name = error.type != ErrorType::contract;
    return name_or_number(has_name ? formats::error_code_name(error.code) : "", error.code);
}

}  // namespace

std::string HostError::text() const {
    return fmt::format("Error({}, {})", error_type_text(*this), error_code_text(*this));
}

std::string HostError::label() const {
    return error_type_text(*this) + " " + error_code_text(*this);
}

}  // namespace costprof::soroban
