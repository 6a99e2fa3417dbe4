// Transactions that the network has recorded, replayed after its state has moved on.

#include "soroban/xdr/history.hpp"

#include "replay_fixture.hpp"
#include "soroban/host/run.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/ledger/snapshot.hpp"
#include "soroban/spec/key_text.hpp"
#include "soroban/xdr/protocols.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/files.hpp"

namespace costprof::testing {
namespace {

class History : public ReplayFixture {
protected:
    static inline const Json overdrawn = {{"contract", 3}};
    static inline const Json panicked = {{"wasm_vm", "invalid_action"}};
    static constexpr const char* value_of_entry = "/data/contract_data/val";

    void expect_reproduced(const Replayed& replayed, int status) {
        EXPECT_EQ(replayed.status, status) << replayed.err;
        EXPECT_THAT(replayed.out, HasSubstr("Reproduced"));
        EXPECT_EQ(replayed.totals, network->last_outcome.totals);
    }

    /// The one balance that exists before the transfer.
    Bytes alices_balance() {
        for (const auto& [key, entry] : network->ledger.entries) {
            if (soroban::describe_key(key).find("Balance") != std::string::npos) {
                return key;
            }
        }
        throw std::runtime_error("there is no balance");
    }

    void mark_for_restoring(const Bytes& key) {
        declare([&](soroban::DeclaredResources& declared) {
            const auto at = std::ranges::find(declared.read_write, key);
            declared.archived = {static_cast<uint32_t>(at - declared.read_write.begin())};
        });
    }
};

TEST_F(History, ASuccessRunsOnTheStateBeforeItAndCanBeRepeatedOffline) {
    // On the latest state this would fail twice over: the nonce is spent, and so is the balance.
    start_transfer(500);
    network->config.cpu_costs[0].constant = 5;
    const std::string hash = network->submit(envelope);

    const Replayed replayed = replay(hash, {"--save-case", "offline"});
    expect_reproduced(replayed, 0);
    EXPECT_GT(replayed.totals.cpu, local_totals.cpu);
    EXPECT_EQ(replayed.err, "");
    EXPECT_LT(replayed.out.find("SUCCESS"), replayed.out.find("Reproduced"));
    EXPECT_THAT(replayed.out, HasSubstr(hash));

    const soroban::LedgerInfo info = soroban::load_case(folder / "offline").ledger.info;
    EXPECT_EQ(info.sequence, network->transactions[hash]["ledger"]);
    EXPECT_EQ(network->transactions[hash]["createdAt"], std::to_string(info.timestamp));
    network.reset();
    EXPECT_EQ(run({"replay", "offline"}).totals, replayed.totals);
}

TEST_F(History, AFeeBumpedFailureIsReproducedAndExplained) {
    start_transfer(501);
    const Json inner = soroban::decode_xdr("TransactionEnvelope", envelope);
    const Json bump = {{"fee_source", inner["tx"]["tx"]["source_account"]},
                       {"fee", "900"},
                       {"inner_tx", inner},
                       {"ext", "v0"}};
    envelope = soroban::encode_xdr(
        "TransactionEnvelope", {{"tx_fee_bump", {{"tx", bump}, {"signatures", Json::array()}}}});
    const Replayed replayed = replay(network->submit(envelope, overdrawn));
    expect_reproduced(replayed, 1);
    EXPECT_THAT(replayed.out, HasSubstr("TRAPPED, Error(Contract, #3)"));
    EXPECT_EQ(replayed.label, "[ERROR: Contract #3 InsufficientBalance]");
}

TEST_F(History, AFailureThatLaterStateHidesIsNotPassedOff) {
    start_transfer(501);
    const Bytes balance = alices_balance();
    const std::string hash = network->submit(envelope, overdrawn);

    network->edit(balance, value_of_entry, {{"i128", "9000"}});
    const Replayed succeeded = replay(hash);
    EXPECT_THAT(succeeded.out, HasSubstr("Not reproduced"));
    EXPECT_THAT(succeeded.err, HasSubstr("modified in or after ledger"));
    EXPECT_THAT(succeeded.err, HasSubstr(soroban::describe_key(balance)));

    network->edit(balance, value_of_entry, {{"symbol", "frozen"}});
    const Replayed failed_otherwise = replay(hash);
    EXPECT_EQ(failed_otherwise.status, 1);
    EXPECT_THAT(failed_otherwise.out, HasSubstr("Not reproduced"));
    EXPECT_THAT(failed_otherwise.err, HasSubstr("the network had TRAPPED, Error(Contract, #3)"));
}

TEST_F(History, ASuccessWithAnotherResultIsNotReproduced) {
    start({"--wasm", example("token"), "--before", "mint --to alice --amount 500", "--", "balance",
           "--id", "alice"});
    const std::string hash = network->submit(envelope);
    network->edit(alices_balance(), value_of_entry, {{"i128", "499"}});
    const Replayed replayed = replay(hash);
    EXPECT_THAT(replayed.out, HasSubstr("SUCCESS, returned 500"));
    EXPECT_THAT(replayed.out, HasSubstr("Not reproduced"));
}

TEST_F(History, WithoutDiagnosticsItSaysHowLittleWasCompared) {
    start_transfer(501);
    network->keeps_diagnostics = false;
    const Replayed replayed = replay(network->submit(envelope, overdrawn));
    expect_reproduced(replayed, 1);
    EXPECT_THAT(replayed.out, HasSubstr("keeps no diagnostic events"));
    EXPECT_THAT(replayed.out, Not(HasSubstr("core_metrics")));
}

TEST_F(History, OneThatNeverReachedItsContractIsNotReproduced) {
    start_transfer(501);
    network->keeps_diagnostics = false;
    const std::string hash = network->submit(envelope, overdrawn);
    network->transactions[hash]["resultXdr"] = to_base64(soroban::encode_xdr(
        "TransactionResult", {{"fee_charged", 100}, {"result", "tx_bad_seq"}, {"ext", "v0"}}));
    const Replayed replayed = replay(hash);
    EXPECT_THAT(replayed.out, HasSubstr("TX_BAD_SEQ, before any contract ran"));
    EXPECT_THAT(replayed.out, HasSubstr("Not reproduced"));
}

TEST_F(History, ASavedReplyRunsOnALaterSnapshotInEitherEncoding) {
    start_transfer(500);
    Json result = network->transactions[network->submit(envelope)];
    folder.write("later.json", soroban::snapshot_json(network->ledger));
    const Words offline = {"replay", "--tx", "reply.json", "--snapshot", "later.json"};
    folder.write("reply.json", Json{{"jsonrpc", "2.0"}, {"id", 1}, {"result", result}}.dump());
    expect_reproduced(run(offline), 0);

    for (const auto& [name, type] :
         {std::pair<std::string, std::string>{"envelope", "TransactionEnvelope"},
          {"result", "TransactionResult"},
          {"resultMeta", "TransactionMeta"}}) {
        result[name + "Json"] =
            soroban::decode_xdr(type, *from_base64(result[name + "Xdr"].get<std::string>()));
        result.erase(name + "Xdr");
    }
    folder.write("reply.json", result.dump());
    expect_reproduced(run(offline), 0);
    EXPECT_THAT(network->requests(), ::testing::IsEmpty());
}

TEST_F(History, AnArchivedEntryIsNamed) {
    start_transfer();
    network->ledger.entries[alices_balance()].live_until = 5;
    const Replayed replayed = replay(network->submit(envelope));
    expect_reproduced(replayed, 1);
    EXPECT_THAT(replayed.out, HasSubstr("ENTRY_ARCHIVED"));
    EXPECT_THAT(replayed.err, HasSubstr("archived:\n  " + soroban::describe_key(alices_balance())));
    EXPECT_EQ(replay_envelope({"--resimulate"}).status, 0);
}

TEST_F(History, AnEntryThatItRestoredIsArchivedAgain) {
    start_transfer();
    network->ledger.entries[alices_balance()].live_until = 5;
    mark_for_restoring(alices_balance());
    expect_reproduced(replay(network->submit(envelope)), 0);
}

TEST_F(History, AnEntryArchivedSinceWasLive) {
    start_transfer();
    const std::string hash = network->submit(envelope);
    network->ledger.entries[key_with("code")].live_until = 5;
    const Replayed replayed = replay(hash);
    expect_reproduced(replayed, 0);
    EXPECT_THAT(replayed.err, HasSubstr("archived since"));
}

TEST_F(History, ANonceSpentByALaterAttemptWasFree) {
    start_transfer(100);
    const Bytes balance = alices_balance();
    network->edit(balance, value_of_entry, {{"i128", "99"}});
    const std::string hash = network->submit(envelope, overdrawn);
    const Json failed = network->transactions[hash];
    const soroban::LedgerEntry poor = network->ledger.entries[balance];
    network->edit(balance, value_of_entry, {{"i128", "501"}});
    network->submit(envelope);
    ASSERT_TRUE(network->ledger.entries.contains(key_with("nonce")));

    network->ledger.entries[balance] = poor;
    network->transactions[hash] = failed;
    EXPECT_EQ(replay(hash).label, "[ERROR: Contract #3 InsufficientBalance]");
}

TEST_F(History, AnUpgradeSinceIsUndone) {
    start({"--wasm", write_contract("broken", "unreachable"), "--fn", "run"});
    const std::string hash = network->submit(envelope, panicked);
    network->edit(key_with("instance"), "/data/contract_data/val/contract_instance/executable/wasm",
                  to_hex(soroban::Hash{1}));
    const Replayed replayed = replay(hash);
    expect_reproduced(replayed, 1);
    EXPECT_THAT(replayed.err, HasSubstr("upgraded since"));
}

TEST_F(History, ALocalFixRunsInPlaceOfTheDeployedCode) {
    const std::string broken = write_contract("broken", "unreachable");
    start({"--wasm", broken, "--fn", "run"});
    declare([&](auto& declared) {
        declared.instructions = static_cast<uint32_t>(local_totals.cpu) + 50'000;
    });
    const std::string hash = network->submit(envelope, panicked);
    expect_reproduced(replay(hash, {"--wasm", contract + "=" + broken}), 1);

    const Replayed fixed =
        replay(hash, {"--wasm", contract + "=" + write_contract("fixed", "i64.const 2")});
    EXPECT_EQ(fixed.status, 0) << fixed.err;
    EXPECT_THAT(fixed.out, HasSubstr("fixed.wasm runs in place of"));

    const std::string slow = write_contract("slow", R"((local i32)
        (loop (br_if 0 (i32.ne (local.tee 0 (i32.add (local.get 0) (i32.const 1))) (i32.const 99999))))
        i64.const 2)");
    const Replayed short_of_budget = replay(hash, {"--wasm", slow});
    EXPECT_EQ(short_of_budget.label, "[TRAP: BudgetExhausted]");
    EXPECT_THAT(short_of_budget.out, HasSubstr("--resimulate"));
    EXPECT_EQ(replay(hash, {"--wasm", slow, "--resimulate"}).status, 0);

    const std::string stranger = soroban::contract_address(soroban::Hash{5});
    EXPECT_THAT(replay(hash, {"--wasm", stranger + "=" + slow}).err,
                HasSubstr("not in the transaction's footprint"));
}

TEST_F(History, RandomNumbersAreWarnedOfAndTheSeedIsRebuiltWherePossible) {
    constexpr const char* eight_bytes = "(call $random_bytes (i64.const 0x800000004))";
    start({"--wasm", write_contract("dice", eight_bytes), "--fn", "run"});
    const std::string hash = network->submit(envelope);
    const Replayed with_header = replay(hash);
    expect_reproduced(with_header, 0);
    EXPECT_THAT(with_header.err, HasSubstr("random numbers"));

    network->serves_ledgers = false;
    const Replayed without = replay(hash);
    EXPECT_THAT(without.out, HasSubstr("Not reproduced"));
    EXPECT_THAT(without.err, HasSubstr("random numbers"));
}

TEST_F(History, ItRunsOnItsOwnLedgersProtocolOrSaysThatItCannot) {
    start({"--wasm", write_contract("plain", "i64.const 2"), "--protocol", "27", "--fn", "run"});
    const std::string hash = network->submit(envelope);
    network->ledger.info.protocol = 29;
    expect_reproduced(replay(hash), 0);

    network->serves_ledgers = false;
    for (const uint32_t unlinked : {soroban::oldest_protocol - 1, soroban::newest_protocol + 1}) {
        network->ledger.info.protocol = unlinked;
        const Replayed replayed = replay(hash);
        EXPECT_EQ(replayed.status, 0) << replayed.err;
        EXPECT_THAT(replayed.err,
                    HasSubstr("protocol " + std::to_string(unlinked) + ", which is not linked"));
    }
}

TEST_F(History, AHeaderOfProtocol30GivesItsProtocolAndAnUnknownOneIsWarnedOf) {
    start({"--wasm", write_contract("plain", "i64.const 2"), "--ledger-sequence", "999", "--fn",
           "run"});
    const std::string hash = network->submit(envelope);
    network->faults["getLedgers"] = {
        {.body = R"({"error": {"code": -32001}})"},
        {.body = read_text_file(network_sample("getLedgers-protocol-30.json"), "reply")}};
    EXPECT_THAT(replay(hash).out, HasSubstr("protocol 30"));
    network->serves_ledgers = false;
    EXPECT_THAT(replay(hash).err,
                HasSubstr("the protocol and the random seed of ledger 1000 are not known"));
    network->ledger.info.protocol = 22;
    EXPECT_THAT(replay(hash).err, HasSubstr("measured 59% low"));
}

TEST_F(History, JsonFromBeforeProtocol23IsRead) {
    start_transfer();
    Json old = soroban::decode_xdr("TransactionEnvelope", envelope);
    Json& resources = old["tx"]["tx"]["ext"]["v1"]["resources"];
    resources["read_bytes"] = Json(resources["disk_read_bytes"]);
    resources.erase("disk_read_bytes");
    Json result = network->transactions[network->submit(envelope)];
    result.erase("envelopeXdr");
    result["envelopeJson"] = old;
    expect_reproduced(replay(folder.write("reply.json", result.dump())), 0);
}

TEST_F(History, RecordedEventsExplainAFailureWhoseStateIsGone) {
    start_transfer(900);
    const std::string hash = network->submit(envelope, overdrawn);
    Json& reply = network->transactions[hash];
    for (const Bytes& event : soroban::run_case(soroban::load_case(folder / "case")).diagnostics)
        reply["diagnosticEventsXdr"].push_back(to_base64(event));
    for (const Bytes& event :
         soroban::read_metadata(*from_base64(reply["resultMetaXdr"].get<std::string>()))
             .diagnostics)
        reply["diagnosticEventsXdr"].push_back(to_base64(event));
    const auto explains = ::testing::AllOf(HasSubstr(contract + ".transfer with ["),
                                           HasSubstr("Error(Contract, #3) in "));

    const Replayed stateless = run({"replay", "--tx", folder.write("reply.json", reply.dump())});
    EXPECT_EQ(stateless.status, 2);
    EXPECT_THAT(stateless.err, explains);
    network->ledger.entries.erase(key_with("instance"));
    EXPECT_THAT(replay(hash).out, ::testing::AllOf(HasSubstr("Not reproduced"), explains));
}

TEST_F(History, CodeThatAnInstanceRefersToIsInUseAndItsUpgradeIsUndone) {
    start({"--wasm", write_contract("broken", "unreachable"), "--fn", "run"});
    const Bytes code = key_with("code");
    const Bytes instance = key_with("instance");
    Json holder = soroban::decode_xdr("LedgerEntry", *network->ledger.entries.at(instance).xdr);
    holder["data"]["contract_data"].update(
        {{"key", {{"executable_tag", "v1"}}},
         {"val", {{"bytes", to_hex(soroban::read_key(code).code_hash)}}}});
    const soroban::LedgerEntry referenced =
        soroban::make_entry(soroban::encode_xdr("LedgerEntry", holder), UINT32_MAX);
    const Bytes reference = soroban::entry_key(*referenced.xdr);
    network->ledger.entries[reference] = referenced;
    network->edit(instance, "/data/contract_data/val/contract_instance/executable",
                  {{"external_ref", {{"executable_owner", contract}, {"tag", "v1"}}}});
    declare([&](soroban::DeclaredResources& declared) { declared.read_only.push_back(reference); });
    EXPECT_TRUE(soroban::is_code_in_use(
        network->ledger, soroban::read_transaction(envelope).resources.footprint(), code));

    const std::string hash = network->submit(envelope, panicked);
    network->edit(reference, value_of_entry, {{"bytes", to_hex(soroban::Hash{1})}});
    const Replayed replayed = replay(hash);
    expect_reproduced(replayed, 1);
    EXPECT_THAT(replayed.err, HasSubstr("upgraded since"));
}

}  // namespace
}  // namespace costprof::testing
