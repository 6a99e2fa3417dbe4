#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "build/tools.hpp"
#include "soroban/spec/release.hpp"
#include "soroban/spec/spec.hpp"
#include "soroban/xdr/json.hpp"
#include "support/files.hpp"
#include "symbols/matching/matcher.hpp"
#include "symbols/matching/symbol_map.hpp"
#include "testing/wat.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using symbols::Match;
using symbols::Matcher;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Bytes token_build() {
    return read_file(example("token"), "example");
}

Match match_alone(Bytes module) {
    return Matcher({}).match(std::make_shared<const Bytes>(std::move(module)), "deployed", "");
}

Bytes section_data(const Bytes& module, std::string_view name) {
    return to_bytes(*wasm::decode(std::make_shared<const Bytes>(module))->custom_section(name));
}

/// A symbol map for the token, as if the optimiser had changed only one offset.
symbols::SymbolMap token_map() {
    return {.code_fingerprint = symbols::fingerprint(load_module(example("token"))->code),
            .original = token_build(),
            .origins = {{5, {.place = {9, 20}, .certain = false, .others = {{12}}}}}};
}

Bytes token_with_map(ByteView section) {
    Bytes module = soroban::as_released(token_build());
    wasm::append_custom_section(module, wasm::symbol_map_section, section);
    return module;
}

TEST(Release, KeepsTheCodeAndOnlyTheSectionsThatShip) {
    const Bytes released = soroban::as_released(token_build());
    const auto module = wasm::decode(std::make_shared<const Bytes>(released));
    std::vector<std::string> custom;
    for (const wasm::Section& section : module->sections) {
        if (section.id == 0) custom.push_back(section.name);
    }
    EXPECT_THAT(custom, ElementsAre("contractenvmetav0", "contractmetav0", "contractspecv0"));
    EXPECT_EQ(to_bytes(module->code), to_bytes(load_module(example("token"))->code));
    EXPECT_EQ(soroban::as_released(released), released);
}

TEST(Release, ShakesOutTheSpecEntriesThatNothingUses) {
    const Bytes whole = section_data(token_build(), "contractspecv0");
    const Bytes shaken = section_data(soroban::as_released(token_build()), "contractspecv0");
    EXPECT_THAT(std::string(as_text(whole)), HasSubstr("InvokerContractAuthEntry"));
    EXPECT_THAT(
        std::string(as_text(shaken)),
        AllOf(HasSubstr("total_supply"), ::testing::Not(HasSubstr("InvokerContractAuthEntry"))));
}

TEST(Release, FromSdk30TypesAreKeptByReferenceAndGetShortNames) {
    using soroban::Json;
    const auto structure = [](const std::string& name) {
        return Json{{"udt_struct_v0",
                     {{"doc", ""}, {"lib", ""}, {"name", name}, {"fields", Json::array()}}}};
    };
    const auto function = [](const std::string& type) {
        return Json{{"function_v0",
                     {{"doc", ""},
                      {"name", "get"},
                      {"inputs", Json::array()},
                      {"outputs", Json::array({{{"udt", {{"name", type}}}}})}}}};
    };
    const auto spec_of = [](const std::vector<Json>& entries) {
        Bytes section;
        for (const Json& entry : entries)
            std::ranges::copy(soroban::encode_xdr("ScSpecEntry", entry),
                              std::back_inserter(section));
        return section;
    };
    const std::string path = "::tiny::" + std::string(70, 'm') + "::Order";
    Bytes module = wat("(module)");
    wasm::append_custom_section(
        module, "contractspecv0",
        spec_of({structure("::tiny::Unused"), structure(path), function(path)}));
    wasm::append_custom_section(module, "contractmetav0",
                                soroban::meta_entry("rssdkver", "30.0.0-rc.1#abc"));

    const Bytes released = soroban::as_released(module);
    EXPECT_EQ(section_data(released, "contractspecv0"),
              spec_of({structure("Order"), function("Order")}));
    EXPECT_EQ(soroban::as_released(released), released);
    EXPECT_TRUE(soroban::read_spec(module).types.contains("Order"));
}

TEST(Matching, SoundDwarfIsUsedAsItStands) {
    const Match match = match_alone(token_build());
    EXPECT_EQ(*match.debug, token_build());
    EXPECT_EQ(match.origin(7), (symbols::Origin{.place = {7}, .certain = true}));
    EXPECT_THAT(match.warnings, IsEmpty());
}

TEST(Matching, AStrippedModuleFindsItsBuildAmongOtherFiles) {
    TempDir folder;
    folder.write("a.wasm", as_text(read_file(example("pool"), "example")));
    folder.write("b.wasm", "no module");
    folder.write("c.wasm", as_text(token_build()).substr(0, 300));
    const auto build =
        folder.write("target/wasm32v1-none/profiling/z.wasm", as_text(token_build()));

    Matcher matcher({folder.path()});
    const auto stripped = std::make_shared<const Bytes>(soroban::as_released(token_build()));
    const Match match = matcher.match(stripped, "deployed", "");
    EXPECT_EQ(match.file, build);
    EXPECT_EQ(*match.debug, token_build());
    EXPECT_EQ(match.named, match.debug);
    EXPECT_THAT(matcher.unused_offers(), IsEmpty());
}

TEST(Matching, EqualCodeWithOtherDataIsAnotherBuild) {
    Bytes other = token_build();
    for (const wasm::Section& section : wasm::read_sections(other)) {
        if (section.name == "Data") other[section.end - 1] ^= 1;
    }
    TempDir folder;
    Matcher matcher({folder.write("other.wasm", as_text(other))});
    const auto stripped = std::make_shared<const Bytes>(soroban::as_released(token_build()));
    EXPECT_EQ(matcher.match(stripped, "deployed", "").debug, nullptr);
    EXPECT_THAT(matcher.unused_offers(), ElementsAre(HasSubstr("its code differs")));
}

TEST(Matching, ABuildWithNamesAloneLendsThemAndSaysWhatItLacks) {
    const Bytes named = wasm::without_custom_sections(token_build(), wasm::is_debug_section);
    TempDir folder;
    const auto stripped = std::make_shared<const Bytes>(soroban::as_released(named));
    const Match match =
        Matcher({folder.write("named.wasm", as_text(named))}).match(stripped, "deployed", "");
    EXPECT_EQ(*match.named, named);
    EXPECT_EQ(match.debug, nullptr);
    EXPECT_THAT(match.warnings, ElementsAre(HasSubstr("no debug information")));
}

TEST(Matching, AnOfferThatIsNoModuleIsBadInput) {
    TempDir folder;
    EXPECT_THROW(Matcher({folder / "absent"}), InputError);
    EXPECT_THROW(Matcher({folder.write("text.wasm", "no module")}), InputError);
    EXPECT_THAT(Matcher({TempDir().path()}).unused_offers(),
                ElementsAre(HasSubstr("no .wasm file")));
}

TEST(Matching, TheDwarfOfAnotherModuleIsRefused) {
    Bytes module = soroban::as_released(read_file(example("pool"), "example"));
    const Bytes donor = token_build();
    for (const wasm::Section& section : wasm::read_sections(donor)) {
        if (wasm::is_debug_section(section.name)) {
            wasm::append_custom_section(module, section.name, section.data);
        }
    }
    const Match match = match_alone(module);
    EXPECT_EQ(match.debug, nullptr);
    EXPECT_THAT(match.warnings, ElementsAre(AllOf(HasSubstr("describes other code"),
                                                  HasSubstr("soroban-cost-profiler build"))));
}

TEST(SymbolMap, LeadsToTheOriginalModule) {
    const Match match = match_alone(token_with_map(encode_symbol_map(token_map())));
    EXPECT_EQ(*match.debug, token_build());
    EXPECT_EQ(match.origin(5), token_map().origins.at(5));
    EXPECT_EQ(match.origin(6), symbols::Origin{});
}

TEST(SymbolMap, IsRefusedForOtherCodeAndInAnotherVersion) {
    symbols::SymbolMap map = token_map();
    Bytes newer = encode_symbol_map(map);
    newer.front() = 2;
    EXPECT_THAT(match_alone(token_with_map(newer)).warnings, ElementsAre(HasSubstr("version 2")));

    ++map.code_fingerprint;
    const Match match = match_alone(token_with_map(encode_symbol_map(map)));
    EXPECT_EQ(match.debug, nullptr);
    EXPECT_THAT(match.warnings, ElementsAre(HasSubstr("a tool rewrote the module")));
}

TEST(SymbolMap, SurvivesARoundTripAndNoTruncation) {
    std::mt19937 random(11);
    const auto number = [&] { return static_cast<uint32_t>(random() >> random() % 32); };
    symbols::SymbolMap map{.code_fingerprint = ~uint64_t{0}, .original = {1, 2, 3}};
    for (int count = 0; count < 40; ++count) {
        map.origins[number() | 1] = {.place = symbols::Place(random() % 4, number()),
                                     .certain = random() % 2 == 0,
                                     .others = {random() % 3, symbols::Place{number()}}};
    }
    const Bytes bytes = encode_symbol_map(map);
    EXPECT_TRUE(symbols::decode_symbol_map(bytes) == map);
    for (size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THROW(symbols::decode_symbol_map({bytes.data(), size}), InputError);
    }
}

}  // namespace
}  // namespace costprof::testing
