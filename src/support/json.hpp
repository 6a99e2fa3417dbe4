#pragma once

#include <exception>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace costprof {

/// Parses text that a user or a server wrote. `what` starts the error: "the snapshot state.json".
nlohmann::json parse_json(std::string_view text, std::string_view what);

/// The JSON library's message, without its number.
std::string json_problem(const std::exception& error);

}  // namespace costprof
