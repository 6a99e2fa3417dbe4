// Who authorised what, what is missing, and signing for wallets.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "soroban/ledger/case.hpp"
#include "soroban/xdr/test_key.hpp"
#include "support/files.hpp"
#include "testing/reference.hpp"
#include "twin/contracts.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

/// Each signer, and under it each call.
Words trees_of(const Profiled& run) {
    Words lines;
    for (const auto& given : run.profile.authorisations) {
        lines.push_back(given.signer);
        for (const auto& call : given.calls)
            lines.push_back(fmt::format("{:{}}{}.{}({})", "", call.depth + 1, call.contract,
                                        call.function, call.arguments));
    }
    return lines;
}

uint64_t calls_to(const Profiled& run, std::string_view function) {
    uint64_t calls = 0;
    for (const profile::Stack& stack : run.profile.stacks)
        calls += run.profile.frames[stack.frame].function == function ? stack.calls : 0;
    return calls;
}

class Authorisations : public TwinTest {
protected:
    /// `holder` has 99 USDC. The run must equal the reference's.
    Profiled with_usdc(std::string_view contracts, const std::string& holder,
                       std::string_view words, Words flags = {}) {
        flags.insert(flags.end(),
                     {"--scenario", folder.write("usdc.toml", "[[step]]\nasset = 'USDC'\n"),
                      "--before", "USDC.mint --amount 99 --to " + holder, "--save-case", "case"});
        for (const std::string& step : set_up) flags.insert(flags.end(), {"--before", step});
        Profiled run = call(contracts, words, flags);
        EXPECT_EQ(run.profile.totals, run_reference(soroban::load_case(folder / "case")).totals);
        return run;
    }

    Profiled pay_from(const std::string& wallet, Words flags = {}) {
        return with_usdc(wallet, wallet, "USDC.transfer --to bob --amount 5 --from " + wallet,
                         std::move(flags));
    }

    Profiled pay(Words flags = {}) {
        return with_usdc("bills", "alice", "pay --token USDC --from alice --to bob",
                         std::move(flags));
    }

    Words set_up;
};

TEST_F(Authorisations, EachSignerHasItsTreeAndItsSignaturesCost) {
    const Profiled run = pay({"--verbose"});
    EXPECT_THAT(trees_of(run), ElementsAre("alice", " bills.pay(USDC, alice, bob)",
                                           "  USDC.transfer(alice, bob, 5)"));
    const auto& signed_by = run.profile.authorisations.at(0);
    EXPECT_EQ(source_at(run, signed_by.calls.at(0).line.at), "from.require_auth();");
    EXPECT_THAT(source_at(run, signed_by.calls.at(1).line.at), HasSubstr(".transfer("));
    EXPECT_THAT(run.finished.out, HasSubstr("alice, by its signature: "));
    EXPECT_THAT(run.profile.refusals, IsEmpty());

    const Profiled as_source = pay({"--source", "alice"});
    EXPECT_EQ(as_source.profile.authorisations.at(0).kind, record::SignerKind::source);
    EXPECT_GT(signed_by.cpu, as_source.profile.authorisations.at(0).cpu + 400'000);
    EXPECT_LT(signed_by.cpu, run.profile.totals.cpu - as_source.profile.totals.cpu);
}

TEST_F(Authorisations, AWithheldSignatureFailsWhereItIsAskedFor) {
    for (const Words& flags :
         {Words{"--no-auth", "alice"}, Words{"--no-auth", "alice", "--source", "alice"}}) {
        const Profiled run = pay(flags);
        EXPECT_THAT(cause_of(run), StartsWith("alice has not authorised this call\nwanted: "
                                              "bills.pay(USDC, alice, bob)\ngiven:  nothing"));
        EXPECT_THAT(backtrace_of(run), Contains("pay: from.require_auth();"));
    }
    EXPECT_THAT(
        pay({"--no-auth", "bob"}).finished.out,
        AllOf(HasSubstr("succeeded"),
              HasSubstr("bob's authorisation is withheld, but the call does not ask for it")));
    EXPECT_THAT(cause_of(profile({"replay", "case", "--no-auth", "alice"})),
                HasSubstr("has not authorised this call"));
}

TEST_F(Authorisations, AScenarioWithholdsForOneStep) {
    const auto scenario = folder.write("steps.toml", R"(
        [[step]]
        asset = "USDC"
        [[step]]
        call = "USDC.mint"
        args = { to = "alice", amount = 9 }
        [[step]]
        call = "USDC.burn"
        args = { from = "alice", amount = 1 }
        no_auth = ["alice"]
        expect = "Auth InvalidAction")");
    EXPECT_EQ(call("bills", "USDC.burn --from alice --amount 9", {"--scenario", scenario})
                  .finished.status,
              0);
}

TEST_F(Authorisations, AContractUpTheStackMustAuthoriseTheVeryCall) {
    EXPECT_THAT(cause_of(with_usdc("front back", "front", "pay --asset USDC --amount 10")),
                StartsWith("front must allow this call with `authorize_as_current_contract`, just "
                           "before it calls back.collect\n"
                           "wanted: USDC.transfer(front, back, 10)\ngiven:  nothing"));
    const std::string up_to = "pay_up_to --asset USDC --amount 10 --allowed ";
    EXPECT_THAT(
        cause_of(with_usdc("front back", "front", up_to + "9")),
        HasSubstr("in `authorize_as_current_contract`\nwanted: USDC.transfer(front, back, 10)\n"
                  "given:  USDC.transfer(front, back, 9), whose argument 3 differs"));
    const Profiled allowed = with_usdc("front back", "front", up_to + "10");
    EXPECT_THAT(trees_of(allowed), ElementsAre("front", " USDC.transfer(front, back, 10)"));
    EXPECT_TRUE(allowed.profile.authorisations.at(0).calls.at(0).used);
    EXPECT_THAT(allowed.profile.refusals, IsEmpty());
}

TEST_F(Authorisations, AFailureThatIsCaughtShowsWhatWasWantedToo) {
    const Profiled run =
        with_usdc("front back", "front", "try_to_pay --asset USDC --amount 10", {"--verbose"});
    EXPECT_EQ(run.profile.facts.result, "false");
    EXPECT_THAT(run.finished.out, AllOf(HasSubstr("front must allow this call"),
                                        HasSubstr("wanted: USDC.transfer(front, back, 10)")));
}

TEST_F(Authorisations, ASignedCallThatDoesNotMatchIsShownBesideTheWantedOne) {
    pay();
    soroban::Case saved = soroban::load_case(folder / "case");
    soroban::Json envelope = soroban::decode_xdr("TransactionEnvelope", saved.transaction);
    envelope
        ["/tx/tx/operations/0/body/invoke_host_function/auth/0/root_invocation/function/contract_fn/args/2"_json_pointer] =
            {{"u32", 7}};
    saved.transaction = soroban::encode_xdr("TransactionEnvelope", envelope);
    soroban::save_case(saved, folder / "case");
    EXPECT_THAT(
        cause_of(profile({"replay", "case"})),
        AllOf(HasSubstr("authorised another call"),
              HasSubstr(", 7), whose argument 3 differs: it is a `u32`, not an `address`")));
}

TEST_F(Authorisations, OneThatIsNotTiedToTheRootCallIsRefused) {
    const Profiled run =
        with_usdc("back", "alice", "collect --asset USDC --from alice --amount 10");
    ASSERT_EQ(run.profile.refusals.size(), 1);
    EXPECT_EQ(run.profile.refusals[0].kind, "non_root_auth");
    EXPECT_THAT(source_at(run, run.profile.refusals[0].line.at), HasSubstr(".transfer("));
    EXPECT_THAT(run.finished.out, StartsWith("back.collect would be refused by the network: "
                                             "alice's authorisation of USDC.transfer is not tied"));
}

TEST_F(Authorisations, APasskeyWalletRunsItsRealCheck) {
    const Profiled run = pay_from("passkey", {"--init", R"({"key": "carol.p256"})"});
    EXPECT_FALSE(run.profile.failure);
    EXPECT_EQ(calls_to(run, "verify_sig_ecdsa_secp256r1"), 1);
    EXPECT_GT(run.profile.authorisations.at(0).cpu, 3'000'000);
    EXPECT_THAT(run.profile.facts.made_up, Not(Contains(HasSubstr("stand-in"))));
    EXPECT_THAT(
        cause_of(pay_from("passkey", {"--init", R"({"key": "carol.p256"})", "--no-auth", "carol"})),
        StartsWith("passkey has not authorised"));
}

TEST_F(Authorisations, AKeyFitsBytes) {
    const Words init{"--init", R"({"key": "carol.p256"})"};
    EXPECT_EQ(call("passkey", "length --data alice.key", init).profile.facts.result, "32");
    EXPECT_EQ(call("passkey", "length --data alice.p256", init).profile.facts.result, "65");
}

TEST_F(Authorisations, AStandInIsNamedBesideTheTotalsUnlessStrictForbidsIt) {
    Words flags{"--init",
                R"({"key": ")" + to_hex(soroban::TestKey("never named").passkey()) + "\"}"};
    const Profiled run = pay_from("passkey", flags);
    EXPECT_THAT(run.finished.out,
                HasSubstr("protocol 29)\nMade up for these figures: a stand-in for passkey, which "
                          "checks no signature; the USDC trustline of bob\n"));
    EXPECT_THAT(run.finished.out, Not(HasSubstr("soroban-cost-profiler build")));
    flags.emplace_back("--strict");
    const Profiled strict = pay_from("passkey", flags);
    EXPECT_EQ(strict.finished.status, 1);
    EXPECT_THAT(strict.finished.out, HasSubstr("--strict allows no stand-in"));
}

TEST_F(Authorisations, AWalletOfManySignersGetsTheFewestThatItAccepts) {
    set_up = {R"(add --key {"Secp256r1":"c0ffee"} --stored {"Secp256r1":["carol.p256",1]})",
              R"(add --key {"Ed25519":"dave.key"} --stored {"Other":1})",
              R"(add --key {"Policy":"policy"} --stored {"Other":1})"};
    const auto checks = [&](Words flags) {
        flags.insert(flags.end(), {"--extra-wasm", add("keyring", true, "policy")});
        const Profiled run = pay_from("keyring", flags);
        if (run.profile.failure) return cause_of(run);
        return fmt::format("{} {} {}", calls_to(run, "verify_sig_ecdsa_secp256r1"),
                           calls_to(run, "verify_sig_ed25519"),
                           calls_to(run, "instantiate policy"));
    };
    EXPECT_EQ(checks({}), "1 1 0");
    EXPECT_EQ(checks({"--no-auth", "dave"}), "1 0 1");
    EXPECT_THAT(checks({"--no-auth", "dave", "--no-auth", "policy"}), HasSubstr("too few signers"));
}

TEST_F(Authorisations, ASmartAccountGetsItsRuleAndItsDelegatesSign) {
    set_up = {
        R"(seat --id 0 --signer {"External":["council","carol.p256"]})",
        R"(seat --id 1 --signer {"External":["council","dave.key"]})",
        R"(seat --id 2 --signer {"Delegated":"erin"})",
        R"(rule --id 0 --rule {"context_type":"Default","signer_ids":[0,1,2],"quorum":2})",
        R"(rule --id 1 --rule {"context_type":{"CallContract":"council"},"signer_ids":[1],"quorum":1})"};
    const Profiled by_keys = pay_from("council");
    EXPECT_FALSE(by_keys.profile.failure);
    EXPECT_EQ(
        calls_to(by_keys, "verify_sig_ecdsa_secp256r1") + calls_to(by_keys, "verify_sig_ed25519"),
        2);

    const Profiled delegated = pay_from("council", {"--no-auth", "dave"});
    EXPECT_FALSE(delegated.profile.failure);
    EXPECT_THAT(trees_of(delegated), ElementsAre("council", " USDC.transfer(council, bob, 5)",
                                                 "erin", StartsWith(" council.__check_auth(0x")));
    EXPECT_THAT(delegated.profile.refusals, IsEmpty());
    EXPECT_THAT(cause_of(pay_from("council", {"--no-auth", "dave", "--no-auth", "erin"})),
                HasSubstr("no quorum"));
}

TEST_F(Authorisations, ACommandSignsForAnyOtherScheme) {
    set_up = {R"(add --key {"Policy":"policy"} --stored {"Other":2})"};
    const auto signed_with = [&](const std::string& command) {
        return pay_from("keyring", {"--extra-wasm", add("keyring", true, "policy"), "--signer",
                                    "keyring=" + command});
    };
    EXPECT_THAT(cause_of(signed_with("cat >> asked.json; echo '[{}]'")),
                HasSubstr("too few signers"));
    const auto asked = soroban::Json::parse(read_text_file(folder / "asked.json", "question"));
    EXPECT_EQ(asked["version"], 1);
    EXPECT_EQ(asked["payload"].get<std::string>().size(), 64);
    EXPECT_EQ(asked["entry"]["credentials"]["address"]["address"], asked["address"]);

    const Profiled by_us = pay_from("keyring", {"--extra-wasm", "policy.wasm"});
    const std::string policy =
        std::ranges::find(by_us.profile.contracts, "policy", &profile::ContractInfo::name)->address;
    const Profiled accepted = signed_with(fmt::format(
        R"(echo '{{"vec":[{{"map":[{{"key":{{"vec":[{{"symbol":"Policy"}},{{"address":"{}"}}]}},"val":{{"vec":[{{"symbol":"Policy"}}]}}}}]}}]}}')",
        policy));
    EXPECT_FALSE(accepted.profile.failure);

    for (const auto& [command, said] :
         std::map<std::string, std::string>{{"exit 3", "ended with status 3"},
                                            {"echo hello", "not valid JSON"},
                                            {"echo 5", "not a valid Proofs"},
                                            {"yes", "more than 1 MiB"}}) {
        EXPECT_THAT([&] { signed_with(command); },
                    ::testing::ThrowsMessage<std::runtime_error>(
                        AllOf(HasSubstr("the --signer of keyring"), HasSubstr(said))));
    }
}

}  // namespace
}  // namespace costprof::testing
