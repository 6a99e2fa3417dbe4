#pragma once

// Compares two profiles, or two folders of them, and checks the newer ones against the gates.

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "profile/gate.hpp"
#include "profile/profile.hpp"

namespace costprof::profile {

/// One call, before and after. At least one side is present.
struct ComparedCall {
    std::string name;
    std::optional<Profile> base;
    std::optional<Profile> next;
    /// Why the figures may not be comparable: another chain, other cost settings.
    std::vector<std::string> caveats;
    /// Why it fails the gates; empty if it passes, or if there are none.
    std::vector<std::string> violations;

    /// How the new side fails, unless the base failed so too, in the same function. Else null.
    [[nodiscard]] const Failure* new_failure() const;
};

struct Comparison {
    std::vector<Gate> gates;
    std::vector<ComparedCall> calls;

    [[nodiscard]] bool passed() const;
    /// Of the first profile.
    [[nodiscard]] Platform platform() const;
};

ComparedCall compare_call(std::string name, std::optional<Profile> base,
                          std::optional<Profile> next, std::span<const Gate> gates);

/// The saved profiles at the top of a folder, by name.
std::map<std::string, std::filesystem::path> profiles_in(const std::filesystem::path& folder);

/// Folders are paired by file name. Throws `InputError`.
Comparison compare(const std::filesystem::path& base, const std::filesystem::path& next,
                   std::span<const Gate> gates);

}  // namespace costprof::profile
