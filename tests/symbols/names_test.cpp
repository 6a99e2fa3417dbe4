#include "symbols/names.hpp"

#include <gtest/gtest.h>

#include "symbols/paths.hpp"
#include "symbols/roles.hpp"
#include "testing/wat.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {
namespace {

TEST(Names, BothManglingsLoseTheirHashes) {
    EXPECT_EQ(demangle("_ZN4pool4Pool4swap17h6c1722e302aa692bE"), "pool::Pool::swap");
    EXPECT_EQ(demangle("_RNvNtCs1234_4core9panicking9panic_fmt"), "core::panicking::panic_fmt");
    EXPECT_EQ(demangle("$lambda"), "$lambda");
}

TEST(Names, ShortOnesKeepTheTypeAndDropTheRest) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"pool::math::quote", "quote"},
        {"core::option::Option<T>::unwrap", "Option::unwrap"},
        {"<core::option::Option<u32>>::unwrap", "Option::unwrap"},
        {"<pool::Pool as pool::Swaps>::swap", "Pool::swap"},
        {"core::num::<impl u32>::checked_add", "u32::checked_add"},
        {"pool::<impl a::From<b::C> for a::val::Val>::from", "Val::from"},
        {"<T as core::convert::Into<U>>::into", "Into::into"},
        {"<&mut alloc::vec::Vec<u8> as core::fmt::Debug>::fmt", "Vec::fmt"},
        {"core::slice::<impl [T]>::iter", "slice::iter"},
        {"core::mem::swap::<fn() -> a::B>", "swap"},
        {"pool::counterpart::{{closure}}::{{closure}}", "counterpart::{closure}"},
        {"pool::Pool::swap::{closure#0}", "Pool::swap::{closure}"},
        {"@deserialize<Nat>", "@deserialize<Nat>"},
    };
    for (const auto& [demangled, wanted] : cases) EXPECT_EQ(short_name(demangled), wanted);
}

TEST(Names, UnbalancedOnesAreStillNames) {
    for (const std::string name :
         {"<", "a::<", "::", ">::<", "<impl ::x", "a::<impl >::b", "<>::"}) {
        EXPECT_LE(short_name(name).size(), name.size());
    }
}

TEST(Names, ADamagedSectionGivesTheNamesBeforeTheDamage) {
    Bytes module = testing::wat("(module (func) (func))");
    const Bytes section{1, 8, 2, 0, 1, 'a', 1, 9, 'b', 'c'};
    wasm::append_custom_section(module, "name", section);
    const std::map<uint32_t, std::string> wanted{{0, "a"}};
    EXPECT_EQ(function_names(wasm::read_sections(module)), wanted);
}

TEST(Paths, AreTheSameWhereverTheModuleWasBuilt) {
    const std::string main = "/home/a/dex/contracts/pool/src/lib.rs";
    const std::string registry = "index.example-1949cf8c6b5b557f";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"/home/a/dex/contracts/pool/src/math/mod.rs", "src/math/mod.rs"},
        {"/home/a/dex/contracts/pool/./src/x/../lib.rs", "src/lib.rs"},
        {"/home/a/dex/common/src/lib.rs", "common/src/lib.rs"},
        {"/home/a/.cargo/registry/src/" + registry + "/soroban-sdk-29.0.1/src/vec.rs",
         "soroban-sdk-29.0.1/src/vec.rs"},
        {"/home/a/dex/" + registry + "/soroban-sdk-29.0.1/src/vec.rs",
         "soroban-sdk-29.0.1/src/vec.rs"},
        {R"(C:\Users\a\.cargo\registry\src\)" + registry + R"(\ethnum-1.5.0\src\int.rs)",
         "ethnum-1.5.0/src/int.rs"},
        {"/home/a/.cargo/git/checkouts/maths-0123456789abcdef/1a2b3c4/src/lib.rs",
         "maths-1a2b3c4/src/lib.rs"},
        {"/rustc/59807616e1fa/library/core/src/option.rs", "library/core/src/option.rs"},
        {"/opt/stable/lib/rustlib/src/rust/library/core/src/option.rs",
         "library/core/src/option.rs"},
        {"/home/a/dex/library/src/lib.rs", "library/src/lib.rs"},
    };
    for (const auto& [built_at, wanted] : cases)
        EXPECT_EQ(describe_file(built_at, main).path, wanted);
    EXPECT_EQ(describe_file("/home/a/dex/library/src/lib.rs", main).owner,
              SourceFile::Owner::project);
}

TEST(Roles, OnlyTheSdkAndTheStandardLibraryAreLibraries) {
    const SourceFile sdk{SourceFile::Owner::dependency, "soroban-sdk-29.0.0-rc.1/src/vec.rs"};
    const SourceFile maths{SourceFile::Owner::dependency, "fixed-point-1.3.0/src/i128.rs"};
    const SourceFile own{SourceFile::Owner::project, "src/lib.rs"};
    EXPECT_EQ(role_of("<T as U>::get", &sdk), Role::library);
    EXPECT_EQ(role_of("fixed_point::mul_floor", &maths), Role::contract);
    EXPECT_EQ(role_of("<soroban_sdk::Env as pool::Extras>::bump", &own), Role::contract);
    EXPECT_EQ(role_of("pool::__Pool__swap__invoke_raw", &own), Role::generated);
    EXPECT_EQ(role_of("pool::TokenClient::transfer", &own), Role::perhaps_generated);

    EXPECT_EQ(role_of("<T as core::convert::Into<U>>::into", nullptr), Role::library);
    EXPECT_EQ(role_of("__multi3", nullptr), Role::library);
    EXPECT_EQ(role_of("pool::quote", nullptr), Role::contract);
}

}  // namespace
}  // namespace costprof::symbols
