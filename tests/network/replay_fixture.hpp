#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <vector>

#include "mock_network.hpp"
#include "testing/command.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {

using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

inline std::filesystem::path network_sample(std::string_view name) {
    return std::filesystem::path(COSTPROF_NETWORK_SAMPLES) / name;
}

struct Replayed : Finished {
    /// From the saved profile; zero if none was written.
    record::Cost totals;
    std::string label;
};

/// Runs the command in a folder of its own, against a mock network.
class ReplayFixture : public ::testing::Test {
protected:
    using Json = soroban::Json;

    /// Profiles a local call, and starts the network from its case. `envelope` is then that call as
    /// a network's simulation would return it, with room to spare.
    void start(Words call);
    /// Alice holds 500 of the token, and sends Bob that amount.
    void start_transfer(int amount = 100);

    /// Writes a contract whose function `run` has that body. It may call `$random_bytes`.
    std::string write_contract(const std::string& name, const std::string& body);

    /// `envelope` with other resources.
    void declare(const std::function<void(soroban::DeclaredResources&)>& change);
    /// The first key of the footprint that is described with these words.
    [[nodiscard]] Bytes key_with(const std::string& words) const;

    Replayed run(Words words, const std::function<void(Command&)>& prepare = {});
    /// `replay --tx`, on the mock network.
    Replayed replay(const std::string& transaction, const Words& more = {});
    /// The same for `envelope`, which the network has not seen.
    Replayed replay_envelope(const Words& more = {});

    TempDir folder;
    std::optional<MockNetwork> network;
    Bytes envelope;
    std::string contract;
    /// Of the local call.
    record::Cost local_totals;
};

}  // namespace costprof::testing
