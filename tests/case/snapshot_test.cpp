#include "soroban/ledger/snapshot.hpp"

#include "samples.hpp"
#include "soroban/ledger/state.hpp"
#include "support/files.hpp"
#include "testing/paths.hpp"

namespace costprof::soroban {
namespace {

using namespace samples;
using ::testing::ElementsAre;

Json ledger_with(const Json& entry) {
    return {{"protocol_version", 22},
            {"sequence_number", 100},
            {"timestamp", 5},
            {"network_id", std::string(64, 'a')},
            {"base_reserve", 6},
            {"min_persistent_entry_ttl", 4096},
            {"min_temp_entry_ttl", 0},
            {"max_entry_ttl", 9000},
            {"ledger_entries", Json::array({entry})}};
}

Json amount_entry(const Json& amount) {
    return data_entry({{"symbol", "Total"}}, "persistent", {{"i128", amount}});
}

Json modern_ledger() {
    return ledger_with({{"entry", amount_entry("18446744073709551621")}, {"live_until", 4095}});
}

Snapshot snapshot_from(std::string_view content) {
    testing::TempDir folder;
    return load_snapshot(folder.write("état du test.1.json", content));
}

Json authorised_call(const char* function, const Json& inner) {
    const Json call = {{"contract_address", contract(1)},
                       {"function_name", function},
                       {"args", Json::array({{{"u64", 8}}})}};
    return {{"function", {{"contract_fn", call}}}, {"sub_invocations", inner}};
}

TEST(Snapshot, OldAndNewLayoutsGiveTheSameLedger) {
    const Json entry = amount_entry({{"hi", 1}, {"lo", 5}});
    const Json key = decode_xdr("LedgerKey", json_entry_key(entry));
    const Json old = ledger_with(Json::array({key, Json::array({entry, 4095})}));

    const Ledger ledger = snapshot_from(old.dump()).ledger;
    EXPECT_EQ(Json::parse(snapshot_json(ledger)), modern_ledger());
    EXPECT_EQ(entry_last_modified(*ledger.entries.at(json_entry_key(entry)).xdr), 70'000);
}

TEST(Snapshot, IsReadAsEditorsSaveIt) {
    std::string windows = "\xEF\xBB\xBF";
    std::string utf16 = "\xFF\xFE";
    for (const char c : modern_ledger().dump(2)) {
        windows += c == '\n' ? "\r\n" : std::string(1, c);
        utf16 += {c, '\0'};
    }
    EXPECT_EQ(Json::parse(snapshot_json(snapshot_from(windows).ledger)), modern_ledger());
    EXPECT_EQ(Json::parse(snapshot_json(snapshot_from(utf16).ledger)), modern_ledger());
}

TEST(Snapshot, IsWrittenAsOneIndentedDocument) {
    Json ledger = modern_ledger();
    const Json second = data_entry({{"symbol", "Zebra"}}, "temporary", {{"string", "a\\n]"}});
    ledger["ledger_entries"].push_back({{"entry", second}, {"live_until", 7}});
    EXPECT_EQ(snapshot_json(snapshot_from(ledger.dump()).ledger), ledger.dump(2) + "\n");
    ledger["ledger_entries"].clear();
    EXPECT_EQ(snapshot_json(snapshot_from(ledger.dump()).ledger), ledger.dump(2) + "\n");
}

TEST(Snapshot, PastItsLimitIsRefusedUnread) {
    testing::TempDir folder;
    const auto file = folder.write("huge.json", "");
    std::filesystem::resize_file(file, uint64_t{4} << 30);
    EXPECT_THAT([&] { load_snapshot(file); }, refuses("4 GiB or more"));
}

TEST(Snapshot, CopiesOfAStateShareItsDataButNotTheirChanges) {
    const Bytes key = json_entry_key(amount_entry("1"));
    LedgerState first;
    first.start_from(snapshot_from(modern_ledger().dump()).ledger);
    LedgerState removed = first;
    removed.apply({{key, std::nullopt}});
    LedgerState written = first;
    written.apply({{key, make_entry(encode_xdr("LedgerEntry", amount_entry("1")), 9)}});

    EXPECT_TRUE(first.ledger.entries.empty());
    EXPECT_EQ(first.find(key).value().live_until, 4095);
    EXPECT_EQ(first.entries().at(key).live_until, 4095);
    EXPECT_FALSE(removed.find(key));
    EXPECT_TRUE(removed.entries().empty());
    EXPECT_EQ(written.find(key).value().live_until, 9);
    EXPECT_EQ(written.entries().at(key).live_until, 9);
}

TEST(Snapshot, ATestsCallsAreListedOnce) {
    const Json tree = authorised_call("swap", Json::array({authorised_call("pay", Json::array())}));
    const Json one_call = Json::array({Json::array({account(2), tree})});
    const Json topics = {
        {{"symbol", "fn_call"}}, {{"bytes", to_hex(Hash{3})}}, {{"symbol", "init"}}};
    const Json event = {{"body", {{"v0", {{"topics", topics}, {"data", "void"}}}}}};
    const Json test = {{"generators", Json::object()},
                       {"auth", Json::array({one_call, Json::array(), one_call})},
                       {"ledger", modern_ledger()},
                       {"events", Json::array({{{"event", event}}})}};

    const Snapshot snapshot = snapshot_from(test.dump());
    const Bytes eight = encode_xdr("ScVal", {{"u64", "8"}});
    EXPECT_EQ(snapshot.ledger.entries.size(), 1);
    EXPECT_THAT(snapshot.calls, ElementsAre(RecordedCall{contract(3), "init", {}},
                                            RecordedCall{contract(1), "swap", {eight}},
                                            RecordedCall{contract(1), "pay", {eight}}));
}

TEST(Snapshot, OnlyLifetimesOfZeroAreFilled) {
    LedgerInfo info = snapshot_from(modern_ledger().dump()).ledger.info;
    fill_missing_lifetimes(info, {});
    EXPECT_EQ(info.min_temp_entry_ttl, NetworkConfig().min_temporary_ttl);
    EXPECT_EQ(info.max_entry_ttl, 9000);
}

TEST(Snapshot, DamageIsNamed) {
    const auto with = [](const char* pointer, const Json& value) {
        Json ledger = modern_ledger();
        ledger[Json::json_pointer(pointer)] = value;
        return ledger.dump();
    };
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "is empty"},
        {modern_ledger().dump().substr(0, 80), "not valid JSON"},
        {"[1]", "an object with \"ledger_entries\""},
        {"{}", "no \"ledger_entries\""},
        {modern_ledger().dump() + "]", "not valid JSON"},
        {with("/ledger_entries", 1), "a list for \"ledger_entries\""},
        {with("/ledger_entries/0/live_until", -1), "'-1' is not a whole number"},
        {R"({"ledger_entries": [)" + std::string(100'000, '[') + std::string(100'001, ']') + "}",
         "ledger entry 1: it nests more than 600 levels deep"},
        {with("/sequence_number", -1), "sequence_number"},
        {with("/network_id", 7), "network_id must be 32 bytes"},
        {with("/ledger_entries/0", {{"entry", amount_entry("1")}, {"live_untill", 1}}),
         "ledger entry 1: there is no \"live_until\""},
        {with("/ledger_entries/0/entry/data/contract_data/val", {{"u33", 1}}), "u33"},
        {Json{{"ledger", modern_ledger()}, {"auth", Json::array({Json::array({1})})}}.dump(),
         "auth"},
    };
    for (const auto& damaged : cases) {
        EXPECT_THAT([&] { snapshot_from(damaged.first); }, refuses(damaged.second));
    }
}

TEST(Case, SurvivesSavingAndLosesAnOldSeed) {
    const testing::TempDir folder;
    Case saved{
        envelope_xdr(call_envelope()), snapshot_from(modern_ledger().dump()).ledger, {}, {1}};
    saved.ledger.info.min_temp_entry_ttl = 16;
    saved.config.tx_memory_limit = 1'000'000'000;

    save_case(saved, folder / "new/case");
    const Case loaded = load_case(folder / "new/case");
    EXPECT_EQ(loaded.transaction, saved.transaction);
    EXPECT_EQ(snapshot_json(loaded.ledger), snapshot_json(saved.ledger));
    EXPECT_EQ(loaded.config, saved.config);
    EXPECT_EQ(loaded.prng_seed, saved.prng_seed);

    saved.prng_seed = {};
    save_case(saved, folder / "new/case");
    EXPECT_FALSE(std::filesystem::exists(folder / "new/case/prng-seed"));
}

TEST(Case, VersionOneOfItsLimitsIsReadAndOthersAreRefused) {
    testing::TempDir folder;
    save_case({envelope_xdr(call_envelope()), {.info = {.protocol = 29}}, {}, {}, 7},
              folder.path());
    folder.write("limits.json", R"({"network_memory_limit": 5000000, "version": 1})");
    const Case loaded = load_case(folder.path());
    EXPECT_EQ(loaded.config.tx_memory_limit, 5'000'000);
    EXPECT_EQ(loaded.memory_ceiling(), 7);
    for (const char* other : {R"({"network_memory_limit": 5, "version": 2})", "[]"}) {
        folder.write("limits.json", other);
        EXPECT_THAT([&] { load_case(folder.path()); }, refuses("not of version 1"));
    }
}

TEST(Case, AFolderThatIsNoneIsRefused) {
    testing::TempDir folder;
    EXPECT_THAT([&] { load_case(folder / "absent"); }, refuses("--save-case"));
    const auto file = folder.write("transaction.xdr", "AAAA");
    EXPECT_THAT([&] { load_case(file); }, refuses("replay --tx"));
    EXPECT_THAT([&] { load_case(folder.path()); }, refuses("not a valid TransactionEnvelope"));
    EXPECT_THAT([&] { save_case({}, file); }, refuses("name another folder"));
}

TEST(Case, ExpiredEntriesAreTreatedAsAValidatorDoes) {
    Ledger ledger{.info = {.sequence = 100, .min_persistent_entry_ttl = 50}};
    const auto add = [&](int number, const char* durability, uint32_t live_until) {
        return add_entry(ledger, data_entry({{"u32", number}}, durability), live_until);
    };
    const Bytes archived = add(0, "persistent", 99);
    const DeclaredResources resources{
        .read_only = {archived, code_key({})},
        .read_write = {add(1, "temporary", 99), add(2, "persistent", 100), add(3, "persistent", 0)},
        .archived = {0, 1, 2}};

    const FootprintState state = footprint_state(ledger, resources);
    std::vector<uint32_t> lifetimes;
    lifetimes.reserve(state.entries.size());
    for (const auto& entry : state.entries) {
        lifetimes.push_back(entry ? *entry->live_until : 0);
    }
    EXPECT_THAT(lifetimes, ElementsAre(0, 0, 0, 100, 149));
    EXPECT_THAT(state.restored, ElementsAre(2));
    EXPECT_THAT(state.archived, ElementsAre(archived));
}

}  // namespace
}  // namespace costprof::soroban
