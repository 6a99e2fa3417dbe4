#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace costprof::profile {

using OrderedJson = nlohmann::ordered_json;

/// One line for each key and each list item: compact, but easy to read and to diff.
std::string lay_out_json(const OrderedJson& document);

}  // namespace costprof::profile
