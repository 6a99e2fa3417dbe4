// pprof's gzipped protocol buffer. Field numbers are those of its profile.proto.

#include <map>
#include <protozero/pbf_writer.hpp>

#include "profile/metric.hpp"
#include "profile/names.hpp"
#include "report/formats.hpp"
#include "report/gzip.hpp"
#include "report/samples.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

namespace pprof_field {
enum Profile : uint8_t {
    sample_type = 1,
    sample = 2,
    mapping = 3,
    location = 4,
    function = 5,
    string_table = 6,
    default_sample_type = 14,
};
enum ValueType : uint8_t { type = 1, unit = 2 };
enum Sample : uint8_t { location_ids = 1, values = 2, label = 3 };
enum Label : uint8_t { label_key = 1, label_text = 2 };
enum Mapping : uint8_t { mapping_id = 1, binary = 5, has_functions = 7, has_files, has_lines };
enum Location : uint8_t { location_id = 1, location_mapping = 2, location_line = 4 };
enum Line : uint8_t { line_function = 1, line_number = 2 };
enum Function : uint8_t { function_id = 1, name = 2, file = 4, start_line = 5 };
}  // namespace pprof_field

class PprofWriter {
public:
    explicit PprofWriter(const profile::Profile& profile) : m_profile(profile) { intern(""); }

    std::string write(Metric metric) {
        add_sample_type("cpu", "count");
        add_sample_type("memory", "bytes");
        add_sample_type("hostcalls", "count");
        add_sample_type("unexecuted", "count");
        // pprof hides stacks whose value is 0, and a failure's label usually costs nothing.
        add_sample_type("failures", "count");
        add_sample_type("fee", words_for(Metric::fee, m_profile.facts.platform).unit);
        add_mapping();
        add_samples();
        m_message.add_uint64(pprof_field::default_sample_type, intern(words_for(metric).name));
        for (const std::string& text : m_strings)
            m_message.add_string(pprof_field::string_table, text);
        return m_bytes;
    }

private:
    static constexpr uint64_t only_mapping = 1;

    uint64_t intern(std::string_view text) {
        const auto [entry, is_new] = m_string_ids.try_emplace(printable(text), m_strings.size());
        if (is_new) m_strings.push_back(entry->first);
        return entry->second;
    }

    void add_sample_type(std::string_view type, std::string_view unit) {
        protozero::pbf_writer value_type(m_message, pprof_field::sample_type);
        value_type.add_uint64(pprof_field::type, intern(type));
        value_type.add_uint64(pprof_field::unit, intern(unit));
    }

    /// Declares that the mapping has symbols, so that pprof does not look for a binary.
    void add_mapping() {
        protozero::pbf_writer mapping(m_message, pprof_field::mapping);
        mapping.add_uint64(pprof_field::mapping_id, only_mapping);
        mapping.add_uint64(pprof_field::binary, intern(title_of(m_profile)));
        mapping.add_bool(pprof_field::has_functions, true);
        mapping.add_bool(pprof_field::has_files, true);
        mapping.add_bool(pprof_field::has_lines, true);
    }

    /// pprof stores the file on the function, so a frame needs one function for each of its files.
    uint64_t function_for(profile::FrameId frame_id, profile::FileId file) {
        const auto [entry, is_new] =
            m_functions.try_emplace({frame_id, file}, m_functions.size() + 1);
        if (!is_new) return entry->second;
        const profile::Frame& frame = m_profile.frames[frame_id];
        protozero::pbf_writer function(m_message, pprof_field::function);
        function.add_uint64(pprof_field::function_id, entry->second);
        function.add_uint64(pprof_field::name, intern(profile::short_name(frame)));
        function.add_uint64(pprof_field::file, intern(profile::location_text(m_profile, {file})));
        if (file == frame.declared.file)
            function.add_uint64(pprof_field::start_line, frame.declared.line);
        return entry->second;
    }

    uint64_t location_for(const profile::Stack& stack) {
        const auto [entry, is_new] =
            m_locations.try_emplace({stack.frame, stack.at}, m_locations.size() + 1);
        if (!is_new) return entry->second;
        const bool has_file = stack.at.file != profile::no_file;
        const uint64_t function = function_for(
            stack.frame, has_file ? stack.at.file : m_profile.frames[stack.frame].declared.file);
        protozero::pbf_writer location(m_message, pprof_field::location);
        location.add_uint64(pprof_field::location_id, entry->second);
        location.add_uint64(pprof_field::location_mapping, only_mapping);
        protozero::pbf_writer line(location, pprof_field::location_line);
        line.add_uint64(pprof_field::line_function, function);
        line.add_uint64(pprof_field::line_number, stack.at.line);
        return entry->second;
    }

    void add_samples() {
        std::vector<uint64_t> locations;
        locations.reserve(m_profile.stacks.size());
        for (const profile::Stack& stack : m_profile.stacks)
            locations.push_back(location_for(stack));
        std::vector<uint64_t> failures(m_profile.stacks.size());
        if (m_profile.failure) failures[m_profile.failure->stack] = 1;
        for (const profile::Failure& caught : m_profile.caught)
            failures[caught.stack] += caught.times;

        const auto values_of = [&](uint32_t id) {
            const profile::Amounts self = profile::self_amounts(m_profile.stacks[id]);
            return std::array{self.cpu,        self.memory,  self.host_calls,
                              self.unexecuted, failures[id], self.fee};
        };
        const auto wanted = [&](uint32_t id) { return std::ranges::max(values_of(id)) != 0; };
        for_each_path(
            m_profile.stacks, wanted, [&](uint32_t id, const std::vector<uint32_t>& path) {
                std::vector<uint64_t> leaf_first(path.rbegin(), path.rend());
                for (uint64_t& step : leaf_first) step = locations[step];
                const auto values = values_of(id);
                protozero::pbf_writer sample(m_message, pprof_field::sample);
                sample.add_packed_uint64(pprof_field::location_ids, leaf_first.begin(),
                                         leaf_first.end());
                sample.add_packed_uint64(pprof_field::values, values.begin(), values.end());
                if (std::ranges::any_of(
                        path, [&](uint32_t step) { return m_profile.stacks[step].uncertain; })) {
                    protozero::pbf_writer label(sample, pprof_field::label);
                    label.add_uint64(pprof_field::label_key, intern("line"));
                    label.add_uint64(pprof_field::label_text, intern("uncertain"));
                }
            });
    }

    const profile::Profile& m_profile;
    std::string m_bytes;
    protozero::pbf_writer m_message{m_bytes};
    std::vector<std::string> m_strings;
    std::map<std::string, uint64_t> m_string_ids;
    std::map<std::pair<profile::FrameId, profile::FileId>, uint64_t> m_functions;
    std::map<std::pair<profile::FrameId, profile::Location>, uint64_t> m_locations;
};

}  // namespace

std::string render_pprof(const profile::Profile& profile, Metric metric) {
    return gzipped(PprofWriter(profile).write(metric));
}

}  // namespace costprof::report
