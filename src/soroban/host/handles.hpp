#pragma once

// Follows which host object each of an invocation's handles stands for, so that a variable that
// holds one can be shown once the run has ended.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bridge/hosts.hpp"
#include "engine/instance.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban::host {

/// `value` has the host's own handle. Nothing if it is not a value.
std::optional<Value> read_host_value(const hosts::Objects& objects, engine::Cell value);

class Handles {
public:
    /// The invocation got `value`, which the host knows by `handle` if it is an object.
    void add(engine::Cell value, uint32_t handle);
    /// After a host function that `is_unpacking` succeeded.
    void add_unpacked(std::string_view function, std::span<const engine::Cell> arguments,
                      ByteView memory);

    /// Gives the object that the host knows by a handle.
    using ObjectReader = std::function<std::optional<Value>(uint32_t handle)>;

    /// `value` is as the invocation's Wasm holds it.
    [[nodiscard]] std::optional<Value> read(const ObjectReader& object, engine::Cell value) const;
    /// The host's handles that `read` may ask for.
    [[nodiscard]] std::vector<uint32_t> objects() const;

private:
    /// The host's handle; or, if that is 0, an item or a field of an earlier object.
    struct Source {
        uint32_t handle = 0;
        engine::Cell container = 0;
        size_t item = 0;
        std::string field;
    };

    std::unordered_map<engine::Cell, Source> m_sources;
};

}  // namespace costprof::soroban::host
