#include "samples.hpp"
#include "testing/paths.hpp"

namespace costprof::soroban {
namespace {

using namespace samples;

NetworkConfig settings_from(std::string_view content) {
    testing::TempDir folder;
    return load_network_config(folder.write("settings", content));
}

NetworkConfig unusual_settings() {
    NetworkConfig config;
    config.cpu_costs[3] = {11, 12};
    config.memory_costs[85] = {13, 14};
    config.tx_memory_limit = UINT32_MAX;
    config.contract_max_size_bytes = 5;
    config.fee_write1_kb = 6;
    config.soroban_state_size_bytes = 7;
    return config;
}

TEST(Settings, AreReadAsJsonBase64AndBinary) {
    const std::string json = network_config_json(unusual_settings(), 29);
    const Bytes xdr = encode_xdr("ConfigUpgradeSet", Json::parse(json));
    EXPECT_EQ(settings_from(json), unusual_settings());
    EXPECT_EQ(settings_from("\xEF\xBB\xBF" + json), unusual_settings());
    EXPECT_EQ(settings_from(to_base64(xdr) + "\r\n"), unusual_settings());
    EXPECT_EQ(settings_from(as_text(xdr)), unusual_settings());
}

TEST(Settings, RowsThatAProtocolAddsAreNotFree) {
    const NetworkConfig config = settings_from(network_config_json({}, 29));
    const Json older = decode_xdr("ContractCostParams", cost_params_xdr(config.cpu_costs, 29));
    const Json newer = decode_xdr("ContractCostParams", cost_params_xdr(config.cpu_costs, 30));
    ASSERT_GT(newer.size(), older.size());
    for (size_t row = older.size(); row < newer.size(); ++row) {
        EXPECT_GT(json_int64(newer[row]["const_term"]), 0) << row;
    }
}

TEST(Settings, OnlyCostsChangeTheDigest) {
    NetworkConfig config;
    config.tx_memory_limit = 1;
    EXPECT_EQ(cost_settings_digest(config), cost_settings_digest({}));
    config.memory_costs[1].linear += 1;
    EXPECT_NE(cost_settings_digest(config), cost_settings_digest({}));
}

TEST(Settings, OnesThatWeDoNotKnowAreSkipped) {
    const NetworkConfig config = settings_from(
        R"({"updated_entry": [{"of_next_year": {}}, {"contract_max_size_bytes": 9}]})");
    EXPECT_EQ(config.contract_max_size_bytes, 9);
    EXPECT_EQ(config.cpu_costs, default_cpu_costs());
}

TEST(Settings, DamageIsNamed) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "is empty"},
        {R"({"updated_entry": [)", "not valid JSON"},
        {"{}", "updated_entry"},
        {R"({"updated_entry": []})", "no setting about contracts"},
        {"plain words!", "not a valid ConfigUpgradeSet"},
        {R"({"updated_entry": [{"contract_compute_v0": {}}]})", "contract_compute_v0"},
        {R"({"updated_entry": [{"contract_historical_data_v0": {"fee_historical1_kb": -1}}]})",
         "fee_historical1_kb is negative"},
        {R"({"updated_entry": [{"contract_cost_params_memory_bytes":
            [{"ext": "v0", "const_term": -1, "linear_term": 0}]}]})",
         "row 0 is negative"},
    };
    for (const auto& damaged : cases) {
        EXPECT_THAT([&] { settings_from(damaged.first); }, refuses(damaged.second));
    }
}

TEST(Settings, TheDefaultsAreMainnets) {
    const auto published = testing::source_path("../shared/data/mainnet-settings.json");
    if (!std::filesystem::exists(published)) {
        GTEST_SKIP() << "mainnet's published settings are not at " << published;
    }
    EXPECT_EQ(load_network_config(published), NetworkConfig());
}

}  // namespace
}  // namespace costprof::soroban
