#pragma once

// What the user has asked to stop at.

#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "debug/expression.hpp"
#include "debug/tracer.hpp"

namespace costprof::debug {

struct Breakpoint {
    enum class Kind : uint8_t {
        line,
        function,
        instruction,
        write,
        event,
        failure,
        caught_failure
    };

    Kind kind = Kind::line;
    /// A source file, a function's name, a storage key, or text that an event has. An empty key or
    /// text is any. All but a file may start with a contract: "[pool] swap".
    std::string subject;
    uint32_t line = 0;
    /// For an instruction: its module's id, and its offset.
    uint32_t module = 0;
    uint32_t offset = 0;
    /// These three are as the user typed them.
    std::string condition;
    std::string hit_condition;
    std::string log_message;

    // The rest is filled in when it is set.
    int id = 0;
    /// Why nothing can hit it; empty if something can.
    std::string problem;
    /// The line itself, or the next one that has code.
    uint32_t bound_line = 0;
};

/// What a moment led to.
struct Hits {
    std::vector<int> breakpoints;
    /// The messages of logpoints, and the errors of conditions.
    std::vector<std::string> output;
};

class Breakpoints {
public:
    /// A failure that ends a call is stopped at, until this group is replaced.
    static constexpr const char* filters = "filters";

    Breakpoints();

    /// Replaces the group, which is a source file or any other name, and returns its new members.
    std::vector<Breakpoint> replace(const std::string& group, std::vector<Breakpoint> wanted);
    /// Returns those that have changed.
    std::vector<Breakpoint> add_module(SteppedModule& module);

    /// Hit counts run from the start of the first call, so the same moment always has the same.
    [[nodiscard]] bool counts_hits() const;
    /// Whether one that counts was set since `restart`.
    [[nodiscard]] bool has_missed_hits() const { return m_has_missed_hits; }
    void restart();

    /// With `only_counts`, the moment is being passed on the way to another.
    Hits hit(const Moment& moment, const Tracer& tracer, const Lookup& lookup, bool only_counts);

private:
    struct Active : Breakpoint {
        /// Whether its condition, count and message could be read.
        bool is_valid = true;
        std::string contract;
        std::string name;
        Expression test;
        std::function<bool(uint64_t)> is_counted_hit;
        std::function<std::string(const Lookup&)> message;
        uint64_t hits = 0;
        std::vector<Place*> places;
    };

    static void read(Active& active);
    void bind(Active& active, SteppedModule& module);
    void unbind(Active& active);
    static bool is_for(const Active& active, const Moment& moment);
    static void count(Active& active, const Lookup& lookup, Hits& hits);

    std::vector<SteppedModule*> m_modules;
    std::map<std::string, std::list<Active>> m_groups;
    std::multimap<const Place*, Active*> m_by_place;
    int m_last_id = 0;
    bool m_has_missed_hits = false;
};

}  // namespace costprof::debug
