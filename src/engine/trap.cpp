#include "engine/trap.hpp"

namespace costprof::engine {

std::string_view trap_name(Trap trap) {
    switch (trap) {
        case Trap::none:
            return "None";
        case Trap::unreachable:
            return "Unreachable";
        case Trap::memory_out_of_bounds:
            return "MemoryOutOfBounds";
        case Trap::table_out_of_bounds:
            return "TableOutOfBounds";
        case Trap::indirect_call_to_null:
            return "IndirectCallToNull";
        case Trap::division_by_zero:
            return "DivisionByZero";
        case Trap::integer_overflow:
            return "IntegerOverflow";
        case Trap::bad_conversion_to_integer:
            return "BadConversionToInteger";
        case Trap::stack_overflow:
            return "StackOverflow";
        case Trap::bad_signature:
            return "BadSignature";
        case Trap::out_of_fuel:
            return "BudgetExhausted";
        case Trap::growth_limited:
            return "GrowthOperationLimited";
        case Trap::host:
            return "Host";
        case Trap::interrupted:
            return "Interrupted";
    }
    return {};
}

}  // namespace costprof::engine
