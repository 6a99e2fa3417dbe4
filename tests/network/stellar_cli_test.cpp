// The Stellar CLI's configuration, and the secrets in it.

#include <fmt/core.h>

#include "replay_fixture.hpp"
#include "scenario/words.hpp"
#include "soroban/ledger/case.hpp"
#include "soroban/xdr/protocols.hpp"
#include "soroban/xdr/test_key.hpp"
#include "support/files.hpp"

namespace costprof::testing {
namespace {

// SEP-5's first test vector.
const std::string sep5_phrase =
    "illness spike retreat truth genius clock brain pass fit cave bargain toe";
const std::string sep5_secret = "SBGWSG6BTNCKCOB3DIFBGCVMUPQFYPA2G4O34RMTB343OYPXU5DJDVMN";
const std::string sep5_address = "GDRXE2BQUC3AZNPVFSCEZ76NJ3WWL25FYFK6RGZGIEKWE4SOOHSUJUJ6";

class StellarCli : public ReplayFixture {
protected:
    using Variables = std::map<std::string, std::optional<std::string>>;

    void SetUp() override { start_transfer(); }

    Replayed supply(const Variables& variables, Words flags = {}) {
        std::filesystem::remove_all(folder / "sent");
        flags.insert(flags.end(),
                     {"--id", contract, "--save-case", "sent", "--fn", "total_supply"});
        return run(flags, [&](Command& command) {
            for (const auto& [name, value] : variables) command.environment[name] = value;
        });
    }

    std::string source() {
        return soroban::account_of_id(
            soroban::read_transaction(soroban::load_case(folder / "sent").transaction)
                .source_account);
    }

    void add_network(const std::string& config_folder) {
        folder.write(config_folder + "/network/staging.toml",
                     fmt::format("rpc_url = '{}'\nnetwork_passphrase = '{}'\n", network->url(),
                                 soroban::default_network_passphrase));
    }

    /// All that the run printed, wrote or sent.
    std::string everything(const Replayed& replayed) {
        std::string text = replayed.out + replayed.err;
        for (const auto& file : std::filesystem::recursive_directory_iterator(folder.path())) {
            if (file.is_regular_file()) text += as_text(read_file(file, "output"));
        }
        for (const HttpRequest& request : network->requests()) text += request.head + request.body;
        return text;
    }
};

TEST_F(StellarCli, ASecretStandsForItsAddressAndGoesNowhere) {
    for (const std::string& secret : {sep5_phrase, " " + sep5_phrase + "\n", sep5_secret}) {
        const Replayed replayed = supply(
            {{"STELLAR_ACCOUNT", secret}, {"STELLAR_RPC_URL", network->url()}}, {"--verbose"});
        ASSERT_EQ(replayed.status, 0) << replayed.err;
        EXPECT_EQ(source(), sep5_address);
        EXPECT_THAT(everything(replayed),
                    ::testing::AllOf(Not(HasSubstr("spike")), Not(HasSubstr("SBGW"))));
    }
}

TEST_F(StellarCli, AMistypedOrMisplacedSecretIsNotQuotedInTheError) {
    const Words token{"--wasm", example("token")};
    for (const std::string& secret :
         {sep5_phrase + "s", sep5_secret.substr(0, 55), sep5_phrase, sep5_secret}) {
        const bool is_valid = secret == sep5_phrase || secret == sep5_secret;
        for (Words words : std::vector<Words>{
                 {"--source", secret, "--", is_valid ? "absent" : "total_supply"},
                 {"--before", "mint --amount x --to '" + secret + "'", "--", "total_supply"},
                 {"--", "mint", "--to", "bob", "--amount", secret},
                 {"--max-memory", secret}}) {
            words.insert(words.begin(), token.begin(), token.end());
            const Replayed refused = run(words);
            EXPECT_EQ(refused.status, 2);
            EXPECT_THAT(everything(refused),
                        ::testing::AllOf(Not(HasSubstr("spike")), Not(HasSubstr("SBGW"))))
                << refused.err;
        }
    }
}

TEST_F(StellarCli, ASeedPhraseWithoutQuotesIsRefusedAndNotShown) {
    for (const std::string& line :
         {"--source " + sep5_phrase + " -- total_supply", "--source=" + sep5_phrase,
          "-- mint --to " + sep5_phrase + " --amount 1",
          "--before 'mint --to " + sep5_phrase + " --amount 1' -- total_supply"}) {
        Words words = scenario::split_words(line);
        words.insert(words.begin(), {"--wasm", example("token")});
        const Replayed refused = run(words);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(everything(refused),
                    ::testing::AllOf(HasSubstr("put them in quotes"), Not(HasSubstr("spike"))));
    }
}

TEST_F(StellarCli, AnApiKeyGoesOnlyToTheUrlThatItIsSetFor) {
    add_network("stellar-config");
    const auto is_sent = [&](Variables variables, const Words& flags = {}) {
        variables["STELLAR_RPC_HEADERS"] = "X-Key: hunter2";
        EXPECT_EQ(supply(variables, flags).status, 0);
        return network->requests().back().head.find("hunter2") != std::string::npos;
    };
    const LoopbackServer other([](const HttpRequest& /*request*/) { return HttpAnswer{}; });
    EXPECT_TRUE(is_sent({{"STELLAR_RPC_URL", network->url()}}));
    EXPECT_TRUE(is_sent({}, {"--rpc-url", network->url()}));
    EXPECT_FALSE(is_sent({{"STELLAR_RPC_URL", other.url()}}, {"--rpc-url", network->url()}));
    EXPECT_FALSE(is_sent({{"STELLAR_NETWORK", "staging"}}));
    EXPECT_FALSE(is_sent({}, {"--network", "staging"}));
    folder.write("stellar-config/config.toml", "[defaults]\nnetwork = 'staging'\n");
    EXPECT_FALSE(is_sent({}));
}

TEST_F(StellarCli, AKeyThatTheServerQuotesBackIsHidden) {
    network->faults["getNetwork"] = {
        {.body = R"({"error": {"message": "neither hunter2 nor pathkey9 is known"}})"}};
    const Replayed refused = supply({}, {"--rpc-url", network->url() + "/v1/pathkey9",
                                         "--rpc-header", "Authorization: Bearer hunter2"});
    EXPECT_THAT(refused.err, HasSubstr("neither … nor … is known"));
}

TEST_F(StellarCli, VariablesComeFromDotEnvAndTheOlderNamesComeFirst) {
    folder.write(
        ".env",
        fmt::format(
            "\xef\xbb\xbf# staging\r\nexport STELLAR_RPC_URL=\"{}\"\r\nSTELLAR_ACCOUNT=alice\r\n",
            network->url()));
    ASSERT_EQ(supply({}).status, 0);
    EXPECT_EQ(source(), soroban::TestKey("alice").address());
    supply({{"STELLAR_ACCOUNT", "bob"}});
    EXPECT_EQ(source(), soroban::TestKey("bob").address());
    supply({{"STELLAR_ACCOUNT", "bob"}, {"SOROBAN_ACCOUNT", "carol"}});
    EXPECT_EQ(source(), soroban::TestKey("carol").address());
}

TEST_F(StellarCli, TheDefaultIdentityAndTheOlderFolderAreUsed) {
    add_network("home/soroban");
    folder.write("home/soroban/config.toml",
                 "[defaults]\nnetwork = 'staging'\nidentity = '" + sep5_address + "'\n");
    const Variables variables{{"STELLAR_CONFIG_HOME", std::nullopt},
                              {"XDG_CONFIG_HOME", folder / "home"}};
    ASSERT_EQ(supply(variables).status, 0);
    EXPECT_EQ(source(), sep5_address);
    std::filesystem::create_directory(folder / "home/stellar");
    EXPECT_EQ(supply(variables).status, 2);
}

}  // namespace
}  // namespace costprof::testing
