#include "samples.hpp"
#include "soroban/spec/key_text.hpp"

namespace costprof::soroban {
namespace {

using namespace samples;

Json fee_bumped(const Json& envelope) {
    const Json bump = {
        {"fee_source", account(3)}, {"fee", "900"}, {"inner_tx", envelope}, {"ext", "v0"}};
    return {{"tx_fee_bump", {{"tx", bump}, {"signatures", Json::array()}}}};
}

TEST(Xdr, KeysAreToldApartAndNamed) {
    const Json balance = {{"vec", {{{"symbol", "Balance"}}, {{"u32", 4}}}}};
    const Bytes persistent = entry_key(encode_xdr("LedgerEntry", data_entry(balance)));
    const Bytes nonce =
        json_entry_key(data_entry({{"ledger_key_nonce", {{"nonce", "9"}}}}, "temporary"));
    const Bytes holder = encode_xdr("LedgerKey", {{"account", {{"account_id", account(2)}}}});

    EXPECT_EQ(key_kind(persistent), KeyKind::persistent_data);
    EXPECT_EQ(key_kind(nonce), KeyKind::temporary_data);
    EXPECT_EQ(key_kind(code_key({})), KeyKind::code);
    EXPECT_EQ(key_kind(holder), KeyKind::classic);
    EXPECT_TRUE(is_nonce(nonce));
    EXPECT_FALSE(is_nonce(json_entry_key(data_entry(balance, "temporary"))));
    EXPECT_EQ(describe_key(persistent), "persistent entry Balance(4) of " + contract(1));
    EXPECT_EQ(describe_key(nonce), "nonce 9 of " + contract(1));
    EXPECT_EQ(describe_key(instance_key(contract(1))), "instance of " + contract(1));
    EXPECT_EQ(describe_key(holder), "account " + account(2));
}

TEST(Xdr, AHostErrorIsWordedAsTheHostWordsIt) {
    const HostError auth =
        read_value(encode_xdr("ScVal", {{"error", {{"auth", "invalid_action"}}}})).error;
    EXPECT_EQ(auth, auth_error);
    EXPECT_EQ(auth.text(), "Error(Auth, InvalidAction)");
    EXPECT_EQ(auth.label(), "Auth InvalidAction");
    EXPECT_EQ((HostError{ErrorType::contract, 3}.text()), "Error(Contract, #3)");
    EXPECT_EQ((HostError{ErrorType::wasm_vm, 77}.text()), "Error(WasmVm, #77)");
}

TEST(Xdr, TheNewestHostsMuxedContractIsRead) {
    // An address, of the type that protocol 30 adds: an id, then a contract.
    Bytes value;
    append_xdr(value, uint32_t{18});
    append_xdr(value, uint32_t{5});
    value.resize(value.size() + sizeof(uint64_t) + sizeof(Hash), 1);
    const Json address = decode_xdr("ScVal", value);
    EXPECT_EQ(read_value(value).text, address["address"].get<std::string>());
    EXPECT_EQ(read_transaction(envelope_xdr(call_envelope(address))).function, "add");
}

TEST(Xdr, IntegersAreReadWholeOrNotAtAll) {
    EXPECT_EQ(json_uint64("18446744073709551615"), UINT64_MAX);
    EXPECT_EQ(json_int64(-5), -5);
    for (const Json& bad : {Json(-1), Json(1.5), Json("12x"), Json(), Json(uint64_t{1} << 32U)}) {
        EXPECT_THAT([&] { json_uint32(bad); }, refuses("whole number")) << bad;
    }
}

TEST(Xdr, EndlessNestingIsRefusedButBracketsInTextAreNot) {
    const std::string brackets(100'000, '[');
    EXPECT_THAT([&] { parse_json(brackets, "the file"); }, refuses("levels deep"));
    EXPECT_EQ(parse_json(R"("\")" + brackets + '"', "the file"), '"' + brackets);
}

TEST(Transaction, GivesItsCallAndSource) {
    const Bytes envelope = envelope_xdr(call_envelope());
    const Transaction transaction = read_transaction(envelope);
    EXPECT_EQ(transaction.contract, contract(1));
    EXPECT_EQ(transaction.function, "add");
    EXPECT_EQ(decode_xdr("AccountId", transaction.source_account), account(2));
    EXPECT_EQ(transaction.size_bytes, envelope.size());
    EXPECT_FALSE(transaction.simulated);
}

TEST(Transaction, AnOperationsMuxedSourceWins) {
    Bytes muxed;
    append_xdr(muxed, uint32_t{0x100});
    append_xdr(muxed, uint64_t{77});
    const Hash key = {9};
    muxed.insert(muxed.end(), key.begin(), key.end());
    Json envelope = call_envelope();
    envelope["tx"]["tx"]["operations"][0]["source_account"] = decode_xdr("MuxedAccount", muxed);
    EXPECT_EQ(decode_xdr("AccountId", read_transaction(envelope_xdr(envelope)).source_account),
              account(9));
}

TEST(Transaction, ResourcesSurviveRewritingInsideAFeeBump) {
    const DeclaredResources declared{.read_only = {code_key({1})},
                                     .read_write = {instance_key(contract(1)), code_key({2})},
                                     .archived = {1},
                                     .instructions = UINT32_MAX,
                                     .disk_read_bytes = 2,
                                     .write_bytes = 3,
                                     .resource_fee = 5'000'000'000};
    const Bytes plain = rewrite_transaction(envelope_xdr(call_envelope()), {}, declared);
    const Bytes bumped =
        rewrite_transaction(envelope_xdr(fee_bumped(call_envelope())), {}, declared);
    const Transaction transaction = read_transaction(bumped);

    EXPECT_TRUE(transaction.simulated);
    EXPECT_EQ(transaction.resources.xdr(), declared.xdr());
    EXPECT_EQ(transaction.resources.archived, declared.archived);
    EXPECT_EQ(transaction.resources.resource_fee, declared.resource_fee);
    EXPECT_EQ(transaction.size_bytes, plain.size());
    EXPECT_EQ(decode_xdr("AccountId", transaction.source_account), account(2));
}

TEST(Transaction, TakesAnArgumentAsDeepAsTheHostDoes) {
    Json argument = "void";
    for (int depth = 0; depth < 99; ++depth) {
        argument = {{"vec", Json::array({argument})}};
    }
    const Bytes function = read_transaction(envelope_xdr(call_envelope(argument))).host_function;
    EXPECT_EQ(decode_xdr("HostFunction", function)["invoke_contract"]["args"][0], argument);
}

TEST(Transaction, ItsHashCoversTheNetworkAndTheBodyButNoSignature) {
    const Bytes envelope = envelope_xdr(call_envelope());
    const Hash network = {4};
    // An envelope is its type, the body, and a count of signatures.
    Bytes payload = to_bytes(network);
    payload.insert(payload.end(), envelope.begin(), envelope.end() - 4);
    EXPECT_EQ(transaction_hash(envelope, network), sha256(payload));
}

TEST(Transaction, OneThatRunsNoContractIsRefusedByName) {
    Json envelope = call_envelope();
    Json& operations = envelope["tx"]["tx"]["operations"];
    const auto read = [&] { read_transaction(envelope_xdr(envelope)); };
    operations[0]["body"] = {{"restore_footprint", {{"ext", "v0"}}}};
    EXPECT_THAT(read, refuses("operation is restore_footprint"));
    operations.push_back(operations[0]);
    EXPECT_THAT(read, refuses("2 operations"));
}

TEST(Transaction, EveryTruncationIsRefused) {
    const Bytes envelope = envelope_xdr(call_envelope());
    for (size_t size = 0; size < envelope.size(); ++size) {
        EXPECT_THAT([&] { read_transaction(ByteView(envelope).first(size)); },
                    refuses("not a valid TransactionEnvelope"));
    }
}

}  // namespace
}  // namespace costprof::soroban
