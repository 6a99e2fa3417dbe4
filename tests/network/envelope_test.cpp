// Transactions that no network has recorded: in each form, simulated or not.

#include "replay_fixture.hpp"
#include "soroban/host/fees.hpp"
#include "soroban/xdr/protocols.hpp"
#include "support/files.hpp"
#include "testing/reference.hpp"

namespace costprof::testing {
namespace {

using soroban::DeclaredResources;
using soroban::decode_xdr;
using soroban::encode_xdr;

class Envelope : public ReplayFixture {
protected:
    Replayed on_snapshot(const std::string& content) {
        return run({"replay", "--tx", "-", "--snapshot", "case/snapshot.json"},
                   [&](Command& command) { command.input = content; });
    }

    void edit_body(const std::function<void(Json&)>& change) {
        Json decoded = decode_xdr("TransactionEnvelope", envelope);
        change(decoded["tx"]["tx"]);
        envelope = encode_xdr("TransactionEnvelope", decoded);
    }

    static Json& invocation(Json& body) { return body["operations"][0]["body"].front(); }
};

TEST_F(Envelope, ItsFeeIsWhatTheNetworkChargesUnlessTheRunIsAltered) {
    start_transfer();
    const auto fee_of = [&](const Words& flags) {
        EXPECT_EQ(replay_envelope(flags).status, 0);
        const Json saved = Json::parse(read_text_file(folder / "profile.json", "profile"));
        std::map<std::string, int64_t> parts;
        for (const Json& part : saved["fee"]) parts[part["title"]] = part["amount"];
        for (const Json& stack : saved["stacks"]) parts["all"] += stack.value("fee", int64_t{0});
        return parts;
    };
    auto parts = fee_of({});
    EXPECT_EQ(parts["all"] - parts["rent"] - parts["events"],
              soroban::host::declared_fee(soroban::read_transaction(envelope), {},
                                          soroban::default_protocol));
    EXPECT_GT(parts["declared but not used"], parts["instructions"]);
    EXPECT_FALSE(fee_of({"--resimulate"}).contains("declared but not used"));
}

TEST_F(Envelope, ASavedCaseCostsWhatTheCallAndTheReferenceDid) {
    start_transfer();
    const Replayed replayed = run({"replay", "case"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.totals, local_totals);
    EXPECT_EQ(replayed.totals, run_reference(soroban::load_case(folder / "case")).totals);
}

TEST_F(Envelope, ASavedCaseKeepsItsLimitUnlessToldOtherwise) {
    start({"--wasm", example("compute"), "--max-instructions", "2000000", "--", "fibonacci", "--n",
           "22"});
    const Replayed limited = run({"replay", "case", "--find-cost"});
    EXPECT_EQ(limited.label, "[TRAP: BudgetExhausted]");
    EXPECT_EQ(limited.totals, local_totals);
    EXPECT_EQ(run({"replay", "case", "--max-instructions", "400000000", "--resimulate"}).status, 0);
    EXPECT_GT(run({"replay", "case", "--max-instructions", "3000000"}).totals.cpu,
              local_totals.cpu);
}

TEST_F(Envelope, EveryFormGivesTheSameRun) {
    start_transfer();
    const Json decoded = decode_xdr("TransactionEnvelope", envelope);
    const Json bump = {{"fee_source", decoded["tx"]["tx"]["source_account"]},
                       {"fee", "900"},
                       {"inner_tx", decoded},
                       {"ext", "v0"}};
    const Json bumped = {{"tx_fee_bump", {{"tx", bump}, {"signatures", Json::array()}}}};
    for (const std::string& form :
         {"\xEF\xBB\xBF" + to_base64(envelope).insert(76, "\r\n") + "\r\n",
          std::string(as_text(envelope)), decoded.dump(2),
          to_base64(encode_xdr("TransactionEnvelope", bumped))}) {
        const Replayed replayed = on_snapshot(form);
        EXPECT_EQ(replayed.status, 0) << replayed.err;
        EXPECT_EQ(replayed.totals, local_totals);
    }
}

TEST_F(Envelope, WhatIsNoTransactionIsRefused) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "is empty"},
        {"error: no such account!", "neither base64, XDR nor JSON"},
        {"AAAAAgAA", "not a valid TransactionEnvelope"},
        {R"({"tx": )", "not valid JSON"},
        {R"({"result": {"status": "NOT_FOUND"}})", "found no transaction"},
        {R"({"result": {"envelopeXdr": "AAAA"}})", "'ledger' not found"},
        {R"({"result": 5})", "cannot read a transaction from standard input"},
    };
    for (const auto& [content, message] : cases) {
        const Replayed replayed = on_snapshot(content);
        EXPECT_EQ(replayed.status, 2);
        EXPECT_THAT(replayed.err, HasSubstr(message));
    }
    EXPECT_THAT(run({"replay", "--tx", "abc123"}).err, HasSubstr("64 hex digits"));
}

TEST_F(Envelope, WithoutStateItSaysWhereToGetSome) {
    start_transfer();
    const Replayed replayed = run({"replay", "--tx", "case/transaction.xdr"});
    EXPECT_EQ(replayed.status, 2);
    EXPECT_THAT(replayed.err, HasSubstr("--rpc-url URL or --snapshot FILE"));
}

TEST_F(Envelope, OneThatIsNotSimulatedGetsItsFootprintAndAuthorisation) {
    start_transfer();
    const auto footprint = soroban::read_transaction(envelope).resources.footprint();
    edit_body([](Json& body) {
        body["ext"] = "v0";
        invocation(body)["auth"] = Json::array();
    });
    const Replayed replayed = replay_envelope({"--save-case", "found"});
    ASSERT_EQ(replayed.status, 0) << replayed.err << replayed.out;
    const soroban::Case found = soroban::load_case(folder / "found");
    const soroban::Transaction transaction = soroban::read_transaction(found.transaction);
    EXPECT_EQ(transaction.auth.size(), 1);
    EXPECT_EQ(transaction.resources.footprint().size(), footprint.size());
    EXPECT_EQ(replayed.totals, run_reference(found).totals);
}

TEST_F(Envelope, AMissingSignatureFailsUntilItIsStoodInFor) {
    start_transfer();
    edit_body([](Json& body) {
        invocation(body)["auth"][0]["credentials"].front()["signature"] = "void";
    });
    const Replayed unsigned_run = replay_envelope();
    EXPECT_EQ(unsigned_run.status, 1);
    EXPECT_THAT(unsigned_run.out, HasSubstr("not signed yet"));
    EXPECT_EQ(replay_envelope({"--resimulate"}).status, 0);
}

TEST_F(Envelope, DeclaredResourcesThatAreTooLowFailItUntilTheyAreFoundAfresh) {
    start_transfer();
    const Bytes generous = envelope;
    const std::vector<std::pair<std::function<void(DeclaredResources&)>, std::string>> cases = {
        {[](auto& declared) { declared.instructions = 400'000; }, "400,000"},
        {[](auto& declared) { declared.write_bytes = 10; }, "bytes written: needs 372"},
        {[](auto& declared) { declared.disk_read_bytes = 10; }, "read from disk: needs 92"},
        {[](auto& declared) { declared.resource_fee = 1; }, "InsufficientRefundableFee"},
        {[](auto& declared) { declared.read_write.erase(declared.read_write.begin()); },
         "outside of the footprint"},
    };
    for (const auto& [lower, explanation] : cases) {
        envelope = generous;
        declare(lower);
        const Replayed declared = replay_envelope();
        EXPECT_EQ(declared.status, 1) << explanation << declared.err;
        EXPECT_THAT(declared.out, HasSubstr(explanation));
        EXPECT_EQ(replay_envelope({"--resimulate"}).totals, local_totals) << explanation;
    }
}

TEST_F(Envelope, UploadsAndDeploymentsAreProfiled) {
    start_transfer();
    const Json code = decode_xdr("LedgerEntry", *network->ledger.entries.at(key_with("code")).xdr);
    const Json& token = code["data"]["contract_code"];
    const Json deployer = {
        {"address", decode_xdr("AccountId", soroban::read_transaction(envelope).source_account)},
        {"salt", to_hex(soroban::Hash{})}};
    const Json deployment = {{"contract_id_preimage", {{"address", deployer}}},
                             {"executable", {{"wasm", token["hash"]}}},
                             {"constructor_args", Json::array()}};
    for (const Json& function : {Json{{"upload_contract_wasm", token["code"]}},
                                 Json{{"create_contract_v2", deployment}}}) {
        edit_body([&](Json& body) {
            body["ext"] = "v0";
            invocation(body) = {{"host_function", function}, {"auth", Json::array()}};
        });
        const Replayed replayed = replay_envelope({"--save-case", "found"});
        ASSERT_EQ(replayed.status, 0) << replayed.err << replayed.out;
        EXPECT_EQ(replayed.totals, run_reference(soroban::load_case(folder / "found")).totals);
    }
}

TEST_F(Envelope, TheComparisonWithTheReferenceSeesEveryPart) {
    start_transfer();
    const ReferenceOutcome same = run_reference(soroban::load_case(folder / "case"));
    const std::vector<std::pair<std::function<void(soroban::Outcome&)>, std::string>> cases = {
        {[](auto& outcome) { ++outcome.totals.cpu; }, "cpu"},
        {[](auto& outcome) { ++outcome.totals.memory; }, "memory"},
        {[](auto& outcome) { outcome.result.reset(); }, "result"},
        {[](auto& outcome) { outcome.error = soroban::budget_error; }, "error"},
        {[](auto& outcome) { outcome.events.at(0).back() ^= 1; }, "events"},
        {[](auto& outcome) { ++*outcome.changes.at(0).entry->live_until; }, "changes"},
    };
    EXPECT_EQ(differences(same, same), "");
    for (const auto& [change, part] : cases) {
        soroban::Outcome other = same;
        change(other);
        EXPECT_THAT(differences(other, same), ::testing::StartsWith(part));
    }
}

TEST_F(Envelope, OneWithAMuxedContractAddressIsRead) {
    const Replayed replayed =
        run({"replay", "--tx", network_sample("muxed-contract-transfer.b64"), "--snapshot",
             network_sample("cli-snapshot.json"), "--protocol", "30"});
    EXPECT_THAT(replayed.out, HasSubstr("XLM.transfer")) << replayed.err;
    EXPECT_THAT(replayed.label, HasSubstr("Contract #"));
    EXPECT_THAT(run({"replay", "--tx", network_sample("muxed-contract-transfer.b64"), "--snapshot",
                     network_sample("cli-snapshot.json")})
                    .out,
                HasSubstr("try --protocol 30"));
}

}  // namespace
}  // namespace costprof::testing
