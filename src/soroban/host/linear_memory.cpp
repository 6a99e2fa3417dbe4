#include "soroban/host/linear_memory.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "soroban/host/val.hpp"

namespace costprof::soroban::host {

namespace {

struct MemoryFunction {
    std::string_view name;
    /// A letter for each argument: `r` and `w` for an address that it reads or writes. The length
    /// follows a `w`.
    std::string_view arguments;
};

constexpr auto memory_functions = std::to_array<MemoryFunction>({
    {"log_from_linear_memory", "r-r-"},
    {"map_new_from_linear_memory", "rr-"},
    {"map_unpack_to_linear_memory", "-rw-"},
    {"sparse_map_new_from_linear_memory", "rr-"},
    {"sparse_map_unpack_to_linear_memory", "-rw-"},
    {"vec_new_from_linear_memory", "r-"},
    {"vec_unpack_to_linear_memory", "-w-"},
    {"bytes_copy_to_linear_memory", "--w-"},
    {"bytes_copy_from_linear_memory", "--r-"},
    {"bytes_new_from_linear_memory", "r-"},
    {"string_copy_to_linear_memory", "--w-"},
    {"string_new_from_linear_memory", "r-"},
    {"symbol_copy_to_linear_memory", "--w-"},
    {"symbol_new_from_linear_memory", "r-"},
    {"symbol_index_in_linear_memory", "-r-"},
});

std::string_view argument_letters(std::string_view function) {
    if (!function.ends_with("_linear_memory")) return {};
    const auto* known = std::ranges::find(memory_functions, function, &MemoryFunction::name);
    return known == memory_functions.end() ? std::string_view() : known->arguments;
}

}  // namespace

bool is_address_argument(std::string_view function, size_t argument) {
    const std::string_view letters = argument_letters(function);
    return argument < letters.size() && letters[argument] != '-';
}

std::optional<MemoryRange> written_range(std::string_view function,
                                         std::span<const engine::Cell> arguments) {
    const size_t at = argument_letters(function).find('w');
    if (at == std::string_view::npos) return std::nullopt;
    const uint64_t item_size = is_unpacking(function) ? sizeof(engine::Cell) : 1;
    return MemoryRange{val::major(arguments[at]), item_size * val::major(arguments[at + 1])};
}

std::optional<MemoryRange> copied_range(std::string_view function,
                                        std::span<const engine::Cell> arguments) {
    if (!function.ends_with("_new_from_linear_memory")) return std::nullopt;
    const size_t at = argument_letters(function).rfind('r');
    if (at == std::string_view::npos) return std::nullopt;
    const bool has_values =
        function.starts_with("vec_") || function.find("map_") != std::string_view::npos;
    const uint64_t item_size = has_values ? sizeof(engine::Cell) : 1;
    return MemoryRange{val::major(arguments[at]), item_size * val::major(arguments[at + 1])};
}

std::vector<std::string> unpacked_fields(std::span<const engine::Cell> arguments, ByteView memory) {
    constexpr uint32_t longest_symbol = 32;
    struct GuestSlice {
        uint32_t address;
        uint32_t size;
    };
    const MemoryRange list{val::major(arguments[1]), sizeof(GuestSlice) * val::major(arguments[3])};
    std::vector<std::string> fields;
    for (uint64_t at = 0; list.fits(memory) && at < list.size; at += sizeof(GuestSlice)) {
        GuestSlice name{};
        std::memcpy(&name, &memory[list.address + at], sizeof name);
        if (name.size > longest_symbol || !MemoryRange{name.address, name.size}.fits(memory)) break;
        fields.emplace_back(as_text(memory.subspan(name.address, name.size)));
    }
    return fields;
}

}  // namespace costprof::soroban::host
