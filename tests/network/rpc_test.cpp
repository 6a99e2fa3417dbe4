// Servers with limits and faults, and the Stellar CLI's ways of naming them.

#include <fmt/core.h>

#include <chrono>

#include "replay_fixture.hpp"
#include "soroban/xdr/protocols.hpp"

namespace costprof::testing {
namespace {

using Manner = HttpAnswer::Manner;

class Rpc : public ReplayFixture {
protected:
    void SetUp() override { start_transfer(); }

    void pad_footprint(int keys, size_t bytes_each) {
        declare([&](soroban::DeclaredResources& declared) {
            for (int i = 0; i < keys; ++i) {
                const Json key = {{"string", std::to_string(i) + std::string(bytes_each, 'k')}};
                declared.read_only.insert(
                    declared.read_only.begin(),
                    soroban::encode_xdr(
                        "LedgerKey",
                        {{"contract_data",
                          {{"contract", contract}, {"key", key}, {"durability", "temporary"}}}}));
            }
        });
    }

    void expect_refusal(const Replayed& replayed, const std::string& words) {
        EXPECT_EQ(replayed.status, 2);
        EXPECT_THAT(replayed.err, HasSubstr(words));
        EXPECT_FALSE(std::filesystem::exists(folder / "profile.json"));
    }

    void name_network(const std::string& passphrase) {
        folder.write(
            "stellar-config/network/staging.toml",
            fmt::format("rpc_url = \"{}\"\r\nrpc_headers = [[\"X-Key\", \"from-file\"]]\r\n"
                        "network_passphrase = \"{}\"\r\n",
                        network->url(), passphrase));
    }
};

TEST_F(Rpc, AFootprintOfMoreThan200KeysIsFetchedInBatches) {
    pad_footprint(390, 1);
    const Replayed replayed = replay(network->submit(envelope));
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.totals, network->last_outcome.totals);
    EXPECT_EQ(network->count("getLedgerEntries"), 3);  // one is for the settings
    EXPECT_THAT(replayed.err, HasSubstr("and 370 more"));
}

TEST_F(Rpc, LongKeysStayWithinTheSizeOfARequest) {
    pad_footprint(20, 25'000);
    const Replayed replayed = replay_envelope();
    EXPECT_NE(replayed.status, 2) << replayed.err;
    EXPECT_GT(network->count("getLedgerEntries"), 2);
}

TEST_F(Rpc, AMissingKeyIsNamed) {
    network->ledger.entries.erase(key_with("instance"));
    const Replayed replayed = replay_envelope();
    EXPECT_EQ(replayed.label, "[ERROR: Storage MissingValue]");
    EXPECT_THAT(replayed.err, HasSubstr("missing"));
    EXPECT_THAT(replayed.err, HasSubstr("instance of " + contract));
}

TEST_F(Rpc, AnUnknownHashSaysWhatTheServerKeeps) {
    expect_refusal(replay(std::string(64, 'A')), "keeps ledgers 17 to 60000000");
}

TEST_F(Rpc, ABusyServerAndACutConnectionAreTriedAgain) {
    network->faults["getNetwork"] = {{.status = 429, .headers = "Retry-After: 1\r\n"}};
    network->faults["getLatestLedger"] = {{.status = 500}};
    network->faults["getLedgerEntries"] = {
        {.body = "{\"result\": {}}", .manner = Manner::cut_short}};
    const auto started = std::chrono::steady_clock::now();
    const Replayed replayed = replay_envelope();
    EXPECT_GE(std::chrono::steady_clock::now() - started, std::chrono::milliseconds(1500));
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.totals, local_totals);
    EXPECT_EQ(network->count("getNetwork"), 2);
}

TEST_F(Rpc, ARateLimitThatLastsEndsInAMessage) {
    network->faults["getLedgerEntries"].assign(9, {.status = 429});
    expect_refusal(replay_envelope(), "limits the rate");
    EXPECT_EQ(network->count("getLedgerEntries"), 4);
}

TEST_F(Rpc, AServerErrorThatLastsEndsInAMessage) {
    network->faults["getNetwork"].assign(9, {.status = 500});
    expect_refusal(replay_envelope(), "HTTP 500");
}

TEST_F(Rpc, CutsThatLastEndInAMessage) {
    network->faults["getNetwork"].assign(9, {.body = "{}", .manner = Manner::cut_short});
    expect_refusal(replay_envelope(), "failed 4 times: the connection");
}

TEST_F(Rpc, AServerThatNeverAnswersTimesOut) {
    network->faults["getNetwork"] = {{.manner = Manner::silent}};
    expect_refusal(replay_envelope({"--rpc-timeout", "0.5"}), "did not answer within 0.5 s");
}

TEST_F(Rpc, AMalformedReplyIsTheServersFault) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "is empty"},
        {"<html>Welcome</html>", "not valid JSON"},
        {"[]", "has no result"},
        {R"({"error": {"code": -32603, "message": "out of \u001b[31m disk"}})",
         "refused getLedgerEntries"},
        {R"({"result": {}})", "malformed"},
        {R"({"result": {"latestLedger": 5, "entries": [7]}})", "malformed"},
        {R"({"result": {"latestLedger": 5, "entries": [{"xdr": "AAAA", "lastModifiedLedgerSeq": 1}]}})",
         "not a valid LedgerEntryData"},
    };
    for (const auto& [body, message] : cases) {
        network->faults["getLedgerEntries"] = {{.body = body}};
        const Replayed replayed = replay_envelope();
        expect_refusal(replayed, message);
        EXPECT_THAT(replayed.err, Not(HasSubstr("\x1b")));
    }
}

TEST_F(Rpc, SecretsInTheUrlAndHeadersAreSentButNotShown) {
    network->faults["getNetwork"] = {{.status = 401}};
    const Replayed replayed = run({"replay", "--tx", "case/transaction.xdr", "--rpc-url",
                                   network->url() + "/v1/secret", "--rpc-header", "X-Key: secret"});
    expect_refusal(replayed, "--rpc-header");
    EXPECT_THAT(replayed.err, Not(HasSubstr("secret")));
    ASSERT_EQ(network->requests().size(), 1);
    EXPECT_THAT(network->requests()[0].head, HasSubstr("X-Key: secret"));

    expect_refusal(replay_envelope({"--rpc-header", "secret"}), "'Name: value'");
    expect_refusal(run({"replay", "--tx", "case/transaction.xdr", "--rpc-url", "rpc"}), "https://");
}

TEST_F(Rpc, TheStellarClisNetworksAndVariablesNameTheServer) {
    name_network(soroban::default_network_passphrase);
    const Words words = {"replay", "--tx", "case/transaction.xdr"};
    const auto with_variable = [&](const char* name, const std::string& value) {
        return run(words, [&](Command& command) { command.environment[name] = value; });
    };
    EXPECT_EQ(with_variable("STELLAR_RPC_URL", network->url()).totals, local_totals);
    EXPECT_EQ(with_variable("STELLAR_NETWORK", "staging").totals, local_totals);
    EXPECT_THAT(network->requests().back().head, HasSubstr("X-Key: from-file"));
    expect_refusal(with_variable("STELLAR_NETWORK", "stagin"), "did you mean 'staging'");
    expect_refusal(with_variable("STELLAR_NETWORK", "mainnet"), "--rpc-url");

    folder.write("stellar-config/config.toml", "[defaults]\nnetwork = \"staging\"\n");
    EXPECT_EQ(run(words).totals, local_totals);
    name_network("Another Network");
    expect_refusal(run(words), "not 'Another Network'");
}

TEST_F(Rpc, AContractIsCalledByItsAliasAndOnlyReadsAreSent) {
    folder.write(
        "stellar-config/contract-ids/coin.json",
        Json{{"ids", {{soroban::default_network_passphrase, contract}, {"Another", "x"}}}}.dump());
    const Replayed called =
        run({"--id", "coin", "--rpc-url", network->url(), "--fn", "total_supply"});
    EXPECT_EQ(called.status, 0) << called.err;
    EXPECT_THAT(called.out, HasSubstr("500"));
    EXPECT_THAT(replay_envelope().out, HasSubstr("coin.transfer"));
    for (const HttpRequest& request : network->requests()) {
        EXPECT_THAT(Json::parse(request.body)["method"].get<std::string>(),
                    ::testing::StartsWith("get"));
    }
}

TEST_F(Rpc, AnIdentitysAddressComesFromTheStellarCliAndNotFromItsFile) {
    const std::string alice =
        soroban::decode_xdr("LedgerKey", key_with("account")).front()["account_id"];
    folder.write("stellar-config/identity/me.toml", "this would not parse");
    const auto fake_cli = folder.write("bin/stellar", "#!/bin/sh\necho " + alice + "\n");
    const auto ask_balance = [&] {
        return run({"--id", contract, "--rpc-url", network->url(), "--", "balance", "--id", "me"},
                   [&](Command& command) { command.environment["PATH"] = fake_cli.parent_path(); });
    };
    expect_refusal(ask_balance(), "stellar keys address me");
    std::filesystem::permissions(fake_cli, std::filesystem::perms::owner_all);
    const Replayed asked = ask_balance();
    EXPECT_EQ(asked.status, 0) << asked.err;
    EXPECT_THAT(asked.out, HasSubstr("500"));
}

TEST_F(Rpc, AnOverloadedServerThatAnswersWith200IsTriedAgain) {
    const HttpAnswer timed_out{.body = R"({"error": {"code": -32001, "message": "too slow"}})"};
    const HttpAnswer queue_is_full{
        .body = R"({"error": {"code": -32098, "message": "surpassed queue limit of 9"}})"};
    network->faults["getLedgerEntries"] = {timed_out, queue_is_full};
    EXPECT_EQ(replay_envelope().totals, local_totals);
    network->faults["getNetwork"].assign(4, timed_out);
    expect_refusal(replay_envelope(), "is overloaded");
}

}  // namespace
}  // namespace costprof::testing
