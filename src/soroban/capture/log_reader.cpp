// A log is a list of records: a letter, the number of fields, and each field after its length.
// Numbers are big-endian, and values are XDR. A log is removed after the run that wrote it.
//
//   T  the test: name, package, program, folder
//   S  an entry: key, entry, last ledger.   K  the same, with a file for the entry.   G  key: gone
//   B  a call begins: see `begin_call`.     A  an authorisation entry that the test set
//   C  a frame: contract, function, arguments.   N  its native type.   I  what it authorised
//   R  its result.   F  its error.   D  a random draw.   V  an event.   E  the call's end
//   X  `as_contract` was used.   O  calls were left out.   U  a panic.   Z  the test's end
//
// Entries before B make the state that the call starts from, and those after it are its changes.

#include "soroban/capture/log_reader.hpp"

#include <algorithm>
#include <tuple>

#include "soroban/xdr/keys.hpp"
#include "soroban/xdr/value.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace costprof::soroban {
namespace {

namespace fs = std::filesystem;

uint64_t big_endian(ByteView bytes) {
    uint64_t number = 0;
    for (const uint8_t byte : bytes) number = number << 8 | byte;
    return number;
}

struct LogRecord {
    char tag = 0;
    std::vector<ByteView> fields;

    [[nodiscard]] ByteView at(size_t index) const {
        if (index >= fields.size())
            throw InputError("a test's log is damaged; run the tests again");
        return fields[index];
    }
    [[nodiscard]] std::string text(size_t index) const { return std::string(as_text(at(index))); }
    [[nodiscard]] uint32_t number(size_t index) const {
        return static_cast<uint32_t>(big_endian(at(index)));
    }
    [[nodiscard]] Hash hash(size_t index) const {
        return parse_hash(to_hex(at(index)), "a hash in a test's log");
    }
};

/// Nothing at the log's end, which may be in the middle of a record.
std::optional<LogRecord> read_log_record(ByteView log, size_t& position) {
    bool is_cut = false;
    const auto take = [&](size_t size) {
        is_cut = is_cut || size > log.size() - position;
        return is_cut ? ByteView() : log.subspan(std::exchange(position, position + size), size);
    };
    LogRecord record{static_cast<char>(big_endian(take(1)))};
    for (uint64_t count = big_endian(take(4)); count > 0 && !is_cut; --count) {
        record.fields.push_back(take(big_endian(take(4))));
    }
    return is_cut ? std::nullopt : std::optional(std::move(record));
}

/// The SDK wraps the contract's type in one of its own.
std::string contract_type(const std::string& wrapped) {
    const size_t open = wrapped.find('<');
    return open == std::string::npos ? wrapped
                                     : wrapped.substr(open + 1, wrapped.size() - open - 2);
}

constexpr size_t has_drawn_field = 10;

TestLog scan_log(const fs::path& file) {
    const Bytes bytes = read_file(file, "test's log");
    TestLog log{.file = file};
    bool had_drawn = false;
    size_t position = 0;
    while (const auto record = read_log_record(bytes, position)) {
        const char tag = record->tag;
        if (tag == 'T') {
            log.test = record->at(0).empty() ? "(a thread with no name)" : record->text(0);
            log.package = record->text(1);
            log.program = record->text(2);
            log.directory = record->text(3);
        }
        if (tag == 'B') had_drawn = record->number(has_drawn_field) != 0;
        if (tag == 'N') log.native_types.insert(contract_type(record->text(0)));
        log.calls += tag == 'E' ? 1 : 0;
        log.drew_without_seed |= tag == 'D' && had_drawn;
        log.uses_as_contract |= tag == 'X';
        log.is_capped |= tag == 'O';
        log.has_panicked |= tag == 'U';
        log.has_ended |= tag == 'Z';
    }
    return log;
}

/// Assembles one call from the records between B and E.
class CallBuilder {
public:
    CallBuilder(const LogRecord& begin, const std::map<Bytes, LedgerEntry>& entries)
        : call{.before = {{.protocol = begin.number(0),
                           .sequence = begin.number(1),
                           .timestamp = big_endian(begin.at(2)),
                           .network_id = begin.hash(3),
                           .base_reserve = begin.number(4),
                           .min_persistent_entry_ttl = begin.number(5),
                           .min_temp_entry_ttl = begin.number(6),
                           .max_entry_ttl = begin.number(7)},
                          entries},
               .source_account = to_bytes(begin.at(8)),
               .prng_seed = begin.hash(9),
               .is_from_contract = begin.number(12) != 0},
          m_had_drawn(begin.number(has_drawn_field) != 0) {
        if (begin.number(11) != 0) call.auth.emplace();
    }

    void add(const LogRecord& record) {
        if (record.tag == 'A' && call.auth) call.auth->push_back(to_bytes(record.at(0)));
        if (record.tag == 'V') call.events.push_back(to_bytes(record.at(0)));
        if (record.tag == 'D') call.drew_without_seed = m_had_drawn;
        if (record.tag == 'C') enter(record);
        if (m_open.empty()) return;
        CapturedFrame& frame = call.frames[m_open.back()];
        if (record.tag == 'N') frame.native_type = contract_type(record.text(0));
        if (record.tag == 'I') frame.actions.emplace_back(to_bytes(record.at(0)));
        if (record.tag == 'R') frame.result = to_bytes(record.at(0));
        if (record.tag == 'F') frame.error = HostError::of_val(big_endian(record.at(0)));
        if (record.tag == 'R' || record.tag == 'F') m_open.pop_back();
    }

    CapturedCall call;

private:
    void enter(const LogRecord& record) {
        if (!m_open.empty()) call.frames[m_open.back()].actions.emplace_back(call.frames.size());
        m_open.push_back(call.frames.size());
        CapturedFrame& frame = call.frames.emplace_back();
        frame.contract = record.hash(0);
        frame.function = read_value(record.at(1)).text;
        for (const ByteView argument : std::span(record.fields).subspan(2)) {
            frame.arguments.push_back(to_bytes(argument));
        }
    }

    std::vector<size_t> m_open;
    bool m_had_drawn;
};

std::optional<LedgerEntry> logged_entry(const LogRecord& record, const fs::path& folder,
                                        CallReader::CodeFiles& code) {
    if (record.tag == 'G') return std::nullopt;
    // A snapshot from the Stellar CLI gives accounts a lifetime too, which a validator's host
    // refuses.
    const bool is_classic = key_kind(record.at(0)) == KeyKind::classic;
    const auto live_until =
        record.at(2).empty() || is_classic ? std::nullopt : std::optional(record.number(2));
    if (record.tag == 'S') return make_entry(to_bytes(record.at(1)), live_until);
    const fs::path name = fs::path(record.text(1)).filename();
    auto& entry = code[name];
    if (!entry) entry = std::make_shared<const Bytes>(read_file(folder / name, "test's code"));
    return LedgerEntry{entry, live_until};
}

}  // namespace

std::vector<TestLog> list_test_logs(const fs::path& folder) {
    std::vector<TestLog> logs;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".calls") logs.push_back(scan_log(entry));
    }
    std::ranges::sort(logs, {}, [](const TestLog& log) {
        return std::tie(log.test, log.package, log.program, log.file);
    });
    return logs;
}

CallReader::CallReader(const TestLog& log, CodeFiles& code)
    : m_folder(log.file.parent_path()), m_code(code), m_log(read_file(log.file, "test's log")) {}

std::optional<CapturedCall> CallReader::next() {
    std::optional<CallBuilder> builder;
    while (const auto record = read_log_record(m_log, m_position)) {
        if (record->tag == 'S' || record->tag == 'K' || record->tag == 'G') {
            const Bytes key = to_bytes(record->at(0));
            const auto entry = logged_entry(*record, m_folder, m_code);
            if (builder) builder->call.after[key] = entry;
            m_entries.erase(key);
            if (entry) m_entries.emplace(key, *entry);
        } else if (record->tag == 'B') {
            builder.emplace(*record, m_entries);
        } else if (builder && record->tag == 'E' && !builder->call.frames.empty()) {
            return std::move(builder->call);
        } else if (builder) {
            builder->add(*record);
        }
    }
    m_position = m_log.size();
    return std::nullopt;
}

}  // namespace costprof::soroban
