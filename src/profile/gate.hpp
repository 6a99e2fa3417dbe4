#pragma once

// A gate limits how much a figure may grow before a comparison fails.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "profile/profile.hpp"

namespace costprof::profile {

/// A number measured for a whole call.
enum class Figure : uint8_t { cpu, memory, fee, writes, write_bytes, code_size };

inline constexpr std::array all_figures{Figure::cpu,    Figure::memory,      Figure::fee,
                                        Figure::writes, Figure::write_bytes, Figure::code_size};

struct Gate {
    Figure figure = Figure::cpu;
    /// In the figure's own unit, or in millionths of the base if `relative`.
    uint64_t allowance = 0;
    bool relative = false;
    /// The allowance as it was typed: "2%", "5000".
    std::string text;

    [[nodiscard]] bool is_exceeded(uint64_t base, uint64_t next) const;
    /// A sentence, for figures that exceed it.
    [[nodiscard]] std::string excess_text(uint64_t base, uint64_t next) const;
};

/// Reads "2%", "memory=0.5%" or "fee=1000". Throws `InputError`.
Gate parse_gate(std::string_view text);

/// As `parse_gate` spells it: "cpu", "code-size".
std::string_view figure_name(Figure figure);

/// Nothing if the profile's chain does not have the figure.
std::optional<uint64_t> figure_of(const Profile& profile, Figure figure);

}  // namespace costprof::profile
