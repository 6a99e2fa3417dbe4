#pragma once

// Runs plans as the command does, and checks each profiled call against the reference.

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "chain/chain.hpp"
#include "scenario/flags.hpp"
#include "testing/errors.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {

struct Played {
    std::string name;
    record::Record record;
    std::shared_ptr<const chain::PreparedCall> call;
    std::optional<record::FoundCost> found_cost;

    /// The result as the summary shows it, or the error.
    [[nodiscard]] std::string outcome() const;
    /// How often host functions and contracts' functions of that name were called.
    [[nodiscard]] uint64_t calls_of(std::string_view function) const;
    [[nodiscard]] std::string notes() const;
};

/// A function of a hand-written contract: its name, and `name:type` for each argument.
struct Declared {
    std::string name;
    std::vector<std::string> inputs;
};

class StepsFixture : public ::testing::Test {
protected:
    /// Examples by name, or files; the first is `--wasm`.
    void load(const std::vector<std::string>& modules);
    void set_scenario(std::string_view toml);

    /// Writes NAME.wasm from the inside of a `(module ...)`, with a spec, and returns its path.
    std::string contract(const std::string& name, std::string_view wat,
                         const std::vector<Declared>& functions);

    /// `call` is "function --name value", split at spaces; it may be empty with a scenario.
    std::vector<Played> play_all(std::string_view call = "");
    Played play(std::string_view call);
    std::string refusal(std::string_view call = "");
    std::string help(const std::string& function = "");

    TempDir folder;
    scenario::Flags flags;
    std::string warnings;
    bool finds_cost = false;
};

}  // namespace costprof::testing
