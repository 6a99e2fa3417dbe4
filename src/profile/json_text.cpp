#include "profile/json_text.hpp"

namespace costprof::profile {
namespace {

/// Plain ASCII, so that printing the file cannot send control codes to a terminal.
std::string ascii_json(const OrderedJson& value) {
    return value.dump(-1, ' ', true, OrderedJson::error_handler_t::replace);
}

}  // namespace

std::string lay_out_json(const OrderedJson& document) {
    std::string text = "{";
    for (const auto& entry : document.items()) {
        text += (text.size() == 1 ? "\n  \"" : ",\n  \"") + entry.key() + "\": ";
        const OrderedJson& value = entry.value();
        if (!value.is_array() || value.empty()) {
            text += ascii_json(value);
            continue;
        }
        for (const OrderedJson& item : value) {
            text += (&item == &value.front() ? "[\n    " : ",\n    ") + ascii_json(item);
        }
        text += "\n  ]";
    }
    return text + "\n}\n";
}

}  // namespace costprof::profile
