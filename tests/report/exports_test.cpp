// Folded stacks, pprof and speedscope, read back as their own tools would.

#include <gmock/gmock.h>
#include <zlib.h>

#include <nlohmann/json.hpp>
#include <protozero/pbf_reader.hpp>

#include "profile/saved.hpp"
#include "report/report.hpp"
#include "samples/samples.hpp"
#include "support/error.hpp"
#include "testing/paths.hpp"

namespace costprof::report {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string gunzipped(std::string packed) {
    std::string plain(1 << 20, '\0');
    z_stream stream{};
    EXPECT_EQ(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(plain.data());
    stream.avail_out = static_cast<uInt>(plain.size());
    EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
    plain.resize(stream.total_out);
    inflateEnd(&stream);
    return plain;
}

/// The strings, messages or packed lists under one field number.
std::vector<std::string> repeated_field(const std::string& message, uint32_t number) {
    std::vector<std::string> values;
    for (protozero::pbf_reader reader(message); reader.next(number);)
        values.push_back(reader.get_bytes());
    return values;
}

uint64_t number_field(const std::string& message, uint32_t number) {
    protozero::pbf_reader reader(message);
    return reader.next(number) ? reader.get_uint64() : 0;
}

std::vector<uint64_t> packed_field(const std::string& message, uint32_t number) {
    protozero::pbf_reader reader(message);
    if (!reader.next(number)) return {};
    const auto numbers = reader.get_packed_uint64();
    return {numbers.begin(), numbers.end()};
}

/// "cpu" to {"leaf file:line;caller file:line": value}, by the field numbers of profile.proto.
std::map<std::string, std::map<std::string, uint64_t>> read_pprof(const std::string& file) {
    const std::string message = gunzipped(file);
    const std::vector<std::string> strings = repeated_field(message, 6);
    std::map<uint64_t, std::string> functions;
    for (const std::string& function : repeated_field(message, 5)) {
        functions[number_field(function, 1)] =
            strings.at(number_field(function, 2)) + " " + strings.at(number_field(function, 4));
    }
    std::map<uint64_t, std::string> locations;
    for (const std::string& location : repeated_field(message, 4)) {
        const std::string line = repeated_field(location, 4).at(0);
        locations[number_field(location, 1)] =
            functions.at(number_field(line, 1)) + ":" + std::to_string(number_field(line, 2));
    }
    const std::vector<std::string> types = repeated_field(message, 1);
    EXPECT_EQ(strings.at(0), "");
    EXPECT_EQ(strings.at(number_field(types.at(0), 1)), "cpu");
    std::map<std::string, std::map<std::string, uint64_t>> values;
    for (const std::string& sample : repeated_field(message, 2)) {
        std::string stack;
        for (const uint64_t location : packed_field(sample, 1))
            stack += locations.at(location) + ";";
        for (size_t type = 0; type < types.size(); ++type) {
            const uint64_t value = packed_field(sample, 2).at(type);
            if (value != 0) values[strings.at(number_field(types[type], 1))][stack] += value;
        }
    }
    return values;
}

TEST(Folded, HasALineForEachStackAndForTheLabel) {
    const std::string router = "root;[router] swap_exact (src/router.rs:1)";
    const std::string pool = router + ";[pool] swap (src/pool.rs:1)";
    const std::string reserves = pool + ";[pool] update_reserves (src/pool.rs:6)";
    EXPECT_EQ(render(samples::panicked(), Format::folded, Metric::memory),
              "root;[host] transaction 1000\n" + router + ";[host] get_contract_data 500\n" +
                  router + ";[host] instantiate pool 3000\n" + pool + ";[USDC] transfer 300\n" +
                  reserves + ";[PANIC: Overflow] 0\n" + reserves +
                  ";[host] put_contract_data 200\n");
}

TEST(Folded, KeepsANameOneFrameAndOneCount) {
    profile::Profile profile = samples::empty();
    samples::add(profile, 0, {profile::FrameKind::function, "c", "<[u8; 32]>::eq\nfunc 7"},
                 {.self = {5}});
    EXPECT_EQ(render(profile, Format::folded, Metric::cpu), "root;[c] <[u8, 32]>::eq\\nfunc_7 5\n");
}

TEST(Pprof, HasTheTotalsAndTheLines) {
    const auto values = read_pprof(render(samples::panicked(), Format::pprof, Metric::memory));
    const auto total_of = [&](const std::string& type) {
        uint64_t total = 0;
        for (const auto& [stack, value] : values.at(type)) total += value;
        return total;
    };
    EXPECT_EQ(total_of("cpu"), 1'000'000);
    EXPECT_EQ(total_of("memory"), 5000);
    EXPECT_EQ(total_of("hostcalls"), 3);
    EXPECT_EQ(total_of("unexecuted"), 20'000);
    EXPECT_EQ(values.at("cpu").at(
                  "[host] get_contract_data :0;[router] swap_exact src/router.rs:2;root :0;"),
              40'000);
    EXPECT_THAT(values.at("failures"),
                ElementsAre(::testing::Key(::testing::StartsWith(
                    "[PANIC: Overflow] :0;[pool] update_reserves src/pool.rs:7;"))));
}

TEST(Speedscope, HasAProfileForEachMetricAndOneForTheFailure) {
    const auto file =
        nlohmann::json::parse(render(samples::panicked(), Format::speedscope, Metric::memory));
    const nlohmann::json& frames = file.at("shared").at("frames");
    EXPECT_EQ(file.at("activeProfileIndex"), 1);
    EXPECT_THAT(frames, Contains(nlohmann::json({{"name", "[pool] swap (src/pool.rs:1)"},
                                                 {"file", "src/pool.rs"},
                                                 {"line", 1}})));
    std::vector<uint64_t> totals;
    for (const nlohmann::json& sampled : file.at("profiles")) {
        uint64_t& total = totals.emplace_back();
        for (const uint64_t weight : sampled.at("weights")) total += weight;
        EXPECT_EQ(sampled.at("endValue"), total);
        EXPECT_EQ(sampled.at("samples").size(), sampled.at("weights").size());
    }
    EXPECT_THAT(totals, ElementsAre(1'000'000, 5000, 3, 1, 8200));
    const size_t leaf = file.at("profiles").at(3).at("samples").at(0).back();
    EXPECT_EQ(frames.at(leaf).at("name"), "[PANIC: Overflow]");
}

TEST(Exports, AProfileFromBeforeFeesHadLinesShowsTheFeesParts) {
    const profile::Profile saved =
        profile::load(testing::source_path("tests/profile/samples/version-1.json"));
    std::set<std::string> parts;
    for (const record::FeePart& part : saved.facts.fee)
        parts.insert("root;[host] " + part.title + " " + std::to_string(part.amount) + "\n");
    ASSERT_FALSE(parts.empty());
    for (const std::string& part : parts)
        EXPECT_THAT(render(saved, Format::folded, Metric::fee), HasSubstr(part));
}

TEST(Exports, RefuseStacksThatWouldFillMemoryIfSpeltOut) {
    const profile::Profile chain = samples::large(20'000, 1);
    for (const Format format : {Format::folded, Format::pprof, Format::speedscope}) {
        EXPECT_THAT([&] { render(chain, format, Metric::cpu); },
                    ::testing::ThrowsMessage<InputError>(HasSubstr("write the profile as .html")));
    }
}

}  // namespace
}  // namespace costprof::report
