#include "support/amount.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/text.hpp"

namespace costprof {
namespace {

TEST(Amount, TakesGroupsAndUnits) {
    for (const char* text : {"20000000", "020000000", "20_000_000", "2_0000000", "20,000,000",
                             "2,00,00,000", "20M", "20 M", "20MB", "0.02G", "20_000k", "20000K"}) {
        EXPECT_EQ(parse_amount(text), 20'000'000U) << text;
    }
    EXPECT_EQ(parse_amount("40MiB"), 41'943'040U);
    EXPECT_EQ(parse_amount("1.5KiB"), 1'536U);
    EXPECT_EQ(parse_amount("2T"), 2'000'000'000'000U);
    EXPECT_EQ(parse_amount("18446744073709551615"), UINT64_MAX);
}

TEST(Amount, RefusesWhatHasAnotherReading) {
    for (const char* text :
         {"",         "M",       ".M",   "1,5",    "1,50", "1,5000", "0,500",
          "1234,567", ",500",    "500,", "1,,000", "1,5M", "1,500M", "1.000",
          "1.2.3k",   "1.0005k", "5m",   "5B",     "-1",   "1 000",  "18446744073709551616",
          "18446745T"}) {
        EXPECT_EQ(parse_amount(text), std::nullopt) << text;
    }
}

TEST(Amount, ReadsWhatWePrint) {
    std::mt19937_64 random(1);
    for (unsigned round = 0; round < 1'000; ++round) {
        const uint64_t number = random() >> round % 64;
        EXPECT_EQ(parse_amount(with_commas(number)), number);
    }
}

}  // namespace
}  // namespace costprof
