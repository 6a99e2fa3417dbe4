#include "soroban/capture/mock_stub.hpp"

#include <algorithm>

#include "soroban/capture/module_writer.hpp"
#include "soroban/host/val.hpp"

namespace costprof::soroban {
namespace {

using Frames = std::vector<const CapturedFrame*>;
using Code = ModuleWriter::Code;

constexpr ModuleWriter::Import bytes_from_memory{"b", "3", 2};
constexpr ModuleWriter::Import deserialize{"b", "0", 1};
constexpr ModuleWriter::Import call_contract{"d", "_", 3};
constexpr ModuleWriter::Import try_call_contract{"d", "0", 3};
constexpr ModuleWriter::Import authorize_as_contract{"a", "3", 1};
constexpr ModuleWriter::Import vec_new{"v", "_", 0};
constexpr ModuleWriter::Import vec_push_back{"v", "6", 2};
constexpr ModuleWriter::Import obj_cmp{"x", "0", 2};
constexpr ModuleWriter::Import put_data{"l", "_", 3};
constexpr ModuleWriter::Import has_data{"l", "0", 2};
constexpr ModuleWriter::Import get_data{"l", "1", 2};

constexpr uint64_t instance_storage = 2;

constexpr uint64_t u32_val(uint64_t number) {
    constexpr uint64_t u32_tag = 4;
    return number << 32 | u32_tag;
}

/// The start of an `ScVal`: its type, and one more word.
Bytes value_heading(uint32_t type, size_t word) {
    Bytes xdr;
    append_xdr(xdr, type);
    append_xdr(xdr, static_cast<uint32_t>(word));
    return xdr;
}

Bytes address_value(const Hash& contract) {
    Bytes xdr = value_heading(18, 1);
    xdr.insert(xdr.end(), contract.begin(), contract.end());
    return xdr;
}

Bytes symbol_value(const std::string& name) {
    Bytes xdr = value_heading(15, name.size());
    xdr.insert(xdr.end(), name.begin(), name.end());
    xdr.resize((xdr.size() + 3) / 4 * 4);
    return xdr;
}

Bytes vector_value(const std::vector<Bytes>& items) {
    Bytes xdr = value_heading(16, 1);
    append_xdr(xdr, static_cast<uint32_t>(items.size()));
    for (const Bytes& item : items) xdr.insert(xdr.end(), item.begin(), item.end());
    return xdr;
}

class StubWriter {
public:
    explicit StubWriter(const CapturedCall& call) : m_call(call) {}

    void add_function(const Frames& frames) {
        const CapturedFrame& first = *frames.front();
        m_module.add_function(first.function, first.arguments.size(), by_arguments(frames));
    }

    Bytes finish(bool has_check_auth) {
        // It may have to sign, where the test mocked that.
        if (!has_check_auth)
            m_module.add_function("__check_auth", 3,
                                  Code().constant(soroban::host::val::void_value));
        return m_module.bytes();
    }

private:
    Code host(const ModuleWriter::Import& function) { return m_module.call(function); }

    Code value(const Bytes& xdr) {
        return Code().constant(u32_val(m_module.data(xdr))).constant(u32_val(xdr.size())) +
               host(bytes_from_memory) + host(deserialize);
    }

    /// What one frame did, up to its return.
    Code script(const CapturedFrame& frame) {
        Code code;
        for (const CapturedFrame::Action& action : frame.actions) {
            if (const Bytes* authorised = std::get_if<Bytes>(&action)) {
                code = code + value(*authorised) + host(authorize_as_contract).drop();
                continue;
            }
            const CapturedFrame& callee = m_call.frames[std::get<size_t>(action)];
            if (callee.is_called_by_host()) continue;
            const bool is_caught =
                callee.error && (&action != &frame.actions.back() || !frame.error);
            code = code + value(address_value(callee.contract)) +
                   value(symbol_value(callee.function)) + value(vector_value(callee.arguments)) +
                   host(is_caught ? try_call_contract : call_contract).drop();
        }
        if (!frame.error) return (code + value(frame.result)).leave();
        return frame.error->type == ErrorType::contract ? code.constant(frame.error->val()).leave()
                                                        : code.trap();
    }

    bool are_alike(const Frames& frames) {
        const Code first = script(*frames.front());
        return std::ranges::all_of(
            frames, [&](const CapturedFrame* frame) { return script(*frame) == first; });
    }

    /// For frames with the same arguments. A count in its instance tells them apart.
    Code by_turn(const Frames& frames) {
        if (are_alike(frames)) return script(*frames.front());
        const uint64_t key = u32_val(UINT32_MAX - m_counts++);
        const size_t turn = frames.front()->arguments.size();
        const Code entry = Code().constant(key).constant(instance_storage);
        Code code = Code().constant(u32_val(0)).set_local(turn) +
                    (entry + host(has_data))
                        .constant(1)
                        .if_equal((entry + host(get_data)).set_local(turn)) +
                    Code()
                        .constant(key)
                        .get_local(turn)
                        .constant(uint64_t{1} << 32)
                        .add()
                        .constant(instance_storage) +
                    host(put_data).drop();
        uint64_t count = 0;
        for (const CapturedFrame* frame : frames) {
            code = code + Code().get_local(turn).constant(u32_val(count)).if_equal(script(*frame));
            // A failure takes the count back.
            if (!frame->error) ++count;
        }
        return code + script(*frames.back());
    }

    Code by_arguments(const Frames& frames) {
        if (are_alike(frames)) return script(*frames.front());
        std::map<std::vector<Bytes>, Frames> groups;
        for (const CapturedFrame* frame : frames) groups[frame->arguments].push_back(frame);
        Code code;
        for (auto group = groups.begin(); group != std::prev(groups.end()); ++group) {
            Code given = host(vec_new);
            for (size_t index = 0; index < frames.front()->arguments.size(); ++index) {
                given = given.get_local(index) + host(vec_push_back);
            }
            code = code + (given + value(vector_value(group->first)) + host(obj_cmp))
                              .constant(0)
                              .if_equal(by_turn(group->second));
        }
        return code + by_turn(groups.rbegin()->second);
    }

    const CapturedCall& m_call;
    ModuleWriter m_module;
    uint32_t m_counts = 0;
};

}  // namespace

Bytes mock_stub(const CapturedCall& call, const Hash& mock) {
    std::map<std::string, Frames> functions;
    for (const CapturedFrame& frame : call.frames) {
        if (frame.contract != mock) continue;
        Frames& frames = functions[frame.function];
        if (frames.empty() || frames.front()->arguments.size() == frame.arguments.size())
            frames.push_back(&frame);
    }
    StubWriter writer(call);
    for (const auto& [name, frames] : functions) writer.add_function(frames);
    return writer.finish(functions.contains("__check_auth"));
}

}  // namespace costprof::soroban
