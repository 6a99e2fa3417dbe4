#include "soroban/xdr/strkey.hpp"
#include "soroban/xdr/test_key.hpp"
#include "steps/fixture.hpp"

namespace costprof::testing {
namespace {

using ::testing::HasSubstr;

class Authorisation : public StepsFixture {
protected:
    Played transfer_from(const std::string& sender) {
        flags.before = {"token.mint --amount 9 --to " + sender};
        return play("token.transfer --to bob --amount 1 --from " + sender);
    }

    /// A custom account that checks one signature against the key it was made with.
    void load_wallet(const std::string& public_key) {
        load({"token",
              contract("wallet", R"(
            (import "l" "_" (func $put (param i64 i64 i64) (result i64)))
            (import "l" "1" (func $get (param i64 i64) (result i64)))
            (import "c" "0" (func $verify (param i64 i64 i64) (result i64)))
            (func (export "__constructor") (param $key i64) (result i64)
                (call $put (i64.const 2) (local.get $key) (i64.const 1)))
            (func (export "__check_auth") (param $payload i64) (param $signature i64) (param i64)
                (result i64)
                (call $verify (call $get (i64.const 2) (i64.const 1))
                    (local.get $payload) (local.get $signature))))",
                       {{"__constructor", {"key:bytes32"}},
                        {"__check_auth", {"payload:bytes32", "signature:bytes64", "c:vec"}}})});
        flags.modules.init = {R"(wallet={"key": ")" + public_key + "\"}"};
    }

    static constexpr uint64_t signature_check = 400'000;
};

TEST_F(Authorisation, ASignatureIsCheckedUnlessTheSignerIsTheSource) {
    load({"token"});
    const Played by_signature = transfer_from("alice");
    flags.options.soroban.source = "alice";
    const Played as_source = transfer_from("alice");
    EXPECT_EQ(by_signature.outcome(), "()");
    EXPECT_EQ(as_source.outcome(), "()");
    EXPECT_GT(by_signature.record.totals.cpu, as_source.record.totals.cpu + signature_check);
    EXPECT_EQ(by_signature.notes(), "");
}

TEST_F(Authorisation, AContractCannotBeTheSource) {
    load({"token"});
    flags.options.soroban.source = "token";
    EXPECT_THAT(refusal("total_supply"), HasSubstr("only an account"));
}

TEST_F(Authorisation, AnAccountWhoseKeyWeLackCostsAboutTheSame) {
    load({"token"});
    const Played stranger = transfer_from(soroban::TestKey("never named").address());
    EXPECT_EQ(stranger.outcome(), "()");
    EXPECT_THAT(stranger.notes(), HasSubstr("stand-in signer"));
    const auto ours = static_cast<double>(transfer_from("alice").record.totals.cpu);
    EXPECT_NEAR(static_cast<double>(stranger.record.totals.cpu), ours, ours / 100);
}

TEST_F(Authorisation, AnAddressWithoutCodeGetsAStandIn) {
    load({"token"});
    const Played generated = transfer_from(soroban::contract_address({9}));
    EXPECT_EQ(generated.outcome(), "()");
    EXPECT_THAT(generated.notes(), HasSubstr("lacks a signature's check"));
}

TEST_F(Authorisation, AContractThatIsNoAccountCannotAuthorise) {
    load({"token", "pool"});
    EXPECT_EQ(transfer_from("pool").outcome(), "Error(Auth, InvalidAction)");
}

TEST_F(Authorisation, ACustomAccountChecksItsOwnersSignature) {
    load_wallet("carol.key");
    const Played played = transfer_from("wallet");
    EXPECT_EQ(played.outcome(), "()");
    EXPECT_EQ(played.calls_of("verify_sig_ed25519"), 1);
    EXPECT_EQ(played.notes(), "");
    EXPECT_EQ(play("transfer --from wallet --to bob --amount 10").outcome(), "Error(Contract, #3)");
}

TEST_F(Authorisation, ACustomAccountWhoseKeyWeLackGetsAStandIn) {
    load_wallet(to_hex(soroban::TestKey("never named").public_key()));
    const Played played = transfer_from("wallet");
    EXPECT_EQ(played.outcome(), "()");
    EXPECT_EQ(played.calls_of("verify_sig_ed25519"), 0);
    EXPECT_THAT(played.notes(), HasSubstr("wallet authorises the call, but no test account"));
}

TEST_F(Authorisation, ACustomAccountThatNeedsNoSignatureMayRefuse) {
    load({"token",
          contract("vault",
                   R"((func (export "__check_auth") (param i64 i64 i64) (result i64) unreachable))",
                   {{"__check_auth", {"payload:bytes32", "signature:void", "contexts:vec"}}})});
    EXPECT_EQ(transfer_from("vault").outcome(), "Error(Auth, InvalidAction)");
}

}  // namespace
}  // namespace costprof::testing
