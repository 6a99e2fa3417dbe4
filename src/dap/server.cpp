#include "dap/server.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "dap/breakpoint_requests.hpp"
#include "dap/connection.hpp"
#include "support/json.hpp"
#include "support/process.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace costprof::dap {
namespace {

using debug::Motion;

Json capabilities() {
    Json offered{{"exceptionBreakpointFilters", BreakpointRequests::exception_filters()}};
    for (const char* feature :
         {"ConfigurationDoneRequest", "FunctionBreakpoints", "ConditionalBreakpoints",
          "HitConditionalBreakpoints", "LogPoints", "DataBreakpoints", "InstructionBreakpoints",
          "ExceptionFilterOptions", "ExceptionInfoRequest", "StepBack", "EvaluateForHovers",
          "DelayedStackTraceLoading", "DisassembleRequest", "TerminateRequest"}) {
        offered[fmt::format("supports{}", feature)] = true;
    }
    return offered;
}

std::optional<Motion> motion_of(const std::string& command) {
    static const std::map<std::string, Motion> motions{
        {"continue", Motion::resume},    {"next", Motion::step_over},
        {"stepIn", Motion::step_in},     {"stepOut", Motion::step_out},
        {"stepBack", Motion::step_back}, {"reverseContinue", Motion::reverse}};
    const auto known = motions.find(command);
    return known == motions.end() ? std::nullopt : std::optional(known->second);
}

std::string user_text(const std::exception& error) {
    return without_secrets(spell_settings(error.what(), Spelling::flag));
}

std::vector<std::string> words_of_launch(const Json& arguments) {
    const Json words = arguments.value("args", Json());
    if (!words.is_array() || !std::ranges::all_of(words, &Json::is_string)) {
        throw InputError(
            R"(`args` must be the command's words, each as text: ["--wasm", "pool.wasm", "--", "swap"])");
    }
    return words;
}

class Server final : debug::Frontend {
public:
    Server(const Launcher& launcher, const StopToken& stop)
        : m_launcher(launcher), m_connection(stop) {}

    void run() {
        try {
            while (!m_debugger || !m_is_configured) configure();
            go_through_calls();
        } catch (const debug::Abandoned&) {
            m_view.reset();
        }
        m_has_ended = true;
        while (!m_is_disconnected) {
            const std::optional<Request> request = m_connection.next();
            if (!request) break;
            handle(*request);
        }
    }

private:
    /// Most clients launch at once, and their breakpoints can then be checked as they are set. Some
    /// wait to be asked for breakpoints first.
    void configure() {
        constexpr std::chrono::milliseconds time_to_launch(250);
        if (m_is_initialized && !m_connection.wait_for(time_to_launch)) ask_for_breakpoints();
        handle_next();
    }

    void ask_for_breakpoints() {
        if (!std::exchange(m_has_asked, true)) m_connection.notify("initialized");
    }

    void go_through_calls() {
        constexpr int could_not_run = 2;
        int status = could_not_run;
        try {
            if (m_launch.value("noDebug", Json()) == true) {
                m_debugger->run_unwatched();
            } else {
                m_debugger->run(m_launch.value("stopOnEntry", Json()) == true);
            }
            const ForwardedOutput forwarded(m_connection);
            status = m_debuggee->finish();
        } catch (const std::exception& error) {
            m_connection.print(fmt::format("error: {}\n", user_text(error)), "important");
        }
        m_connection.notify("exited", {{"exitCode", status}});
        end_session();
    }

    void end_session() {
        if (!std::exchange(m_has_terminated, true)) m_connection.notify("terminated");
    }

    Motion stopped(const debug::Stop& stop, debug::Paused& paused) override {
        m_wants_pause = false;
        m_connection.notify("stopped",
                            m_view.emplace(stop, paused, m_listings, m_origins).stopped_event());
        while (!m_motion) handle_next();
        m_view.reset();
        return *std::exchange(m_motion, std::nullopt);
    }

    bool wants_pause() override {
        while (m_connection.is_ready()) handle_next();
        return std::exchange(m_wants_pause, false);
    }

    void print(const std::string& line) override { m_connection.print(line + "\n"); }

    void finished(const chain::ProfiledCall& call) override {
        const ForwardedOutput forwarded(m_connection);
        m_debuggee->report(call);
    }

    void handle_next() {
        const std::optional<Request> request = m_connection.next();
        if (request) handle(*request);
        if (!request || m_is_disconnected || m_has_terminated) throw debug::Abandoned();
    }

    void handle(const Request& request) {
        try {
            m_connection.respond(request, answer(request));
        } catch (const InputError& error) {
            return m_connection.refuse(request, user_text(error));
        } catch (const Json::exception& error) {
            return m_connection.refuse(request,
                                       "the arguments are malformed: " + json_problem(error));
        } catch (const std::exception& error) {
            return m_connection.refuse(request, error.what());
        }
        if (request.command == "launch") ask_for_breakpoints();
        if (request.command == "terminate") end_session();
    }

    Json answer(const Request& request) {
        const std::string& command = request.command;
        const Json& arguments = request.arguments;
        if (command == "initialize") return initialize(arguments);
        if (command == "launch") return launch(arguments);
        if (command == "threads") return {{"threads", {{{"id", thread_id}, {"name", "call"}}}}};
        if (const std::optional<Motion> motion = motion_of(command)) return move(*motion);
        if (std::optional<Json> body = answer_about_code(command, arguments))
            return std::move(*body);
        if (std::optional<Json> body = answer_about_stop(command, arguments))
            return std::move(*body);
        if (command == "configurationDone") {
            m_is_configured = true;
        } else if (command == "pause") {
            if (m_has_ended) throw InputError("the call has ended");
            m_wants_pause = !m_view;
        } else if (command == "disconnect") {
            m_is_disconnected = true;
        } else if (command == "attach") {
            throw InputError("there is no process to attach to; use a `launch` request");
        } else if (command != "terminate") {
            throw InputError("the request `{}` is not supported", printable(command));
        }
        return {};
    }

    std::optional<Json> answer_about_code(const std::string& command, const Json& arguments) {
        if (command == "setBreakpoints") return m_requests.set_lines(arguments);
        if (command == "setFunctionBreakpoints") return m_requests.set_functions(arguments);
        if (command == "setInstructionBreakpoints") return m_requests.set_instructions(arguments);
        if (command == "setDataBreakpoints") return m_requests.set_data(arguments);
        if (command == "setExceptionBreakpoints") return m_requests.set_filters(arguments);
        if (command == "dataBreakpointInfo")
            return BreakpointRequests::data_info(arguments, m_view ? &*m_view : nullptr);
        if (command == "source")
            return Json{{"content", m_listings.text(arguments.at("sourceReference"))}};
        if (command != "disassemble") return std::nullopt;
        if (!m_modules) throw InputError("nothing is launched");
        const std::string reference = arguments.at("memoryReference");
        return Json{{"instructions",
                     Listings::disassemble(*m_modules,
                                           Address::parse(reference, arguments.value("offset", 0)),
                                           arguments.value("instructionOffset", int64_t{0}),
                                           arguments.at("instructionCount"))}};
    }

    std::optional<Json> answer_about_stop(const std::string& command, const Json& arguments) {
        static const std::map<std::string, Json (StopView::*)(const Json&)> answers{
            {"stackTrace", &StopView::stack_trace},
            {"scopes", &StopView::scopes},
            {"variables", &StopView::variables},
            {"evaluate", &StopView::evaluate},
            {"exceptionInfo", &StopView::exception_info}};
        const auto known = answers.find(command);
        if (known == answers.end()) return std::nullopt;
        return (view().*known->second)(arguments);
    }

    StopView& view() {
        if (!m_view) throw InputError("notStopped");
        return *m_view;
    }

    Json move(Motion motion) {
        view();
        m_motion = motion;
        return motion == Motion::resume ? Json{{"allThreadsContinued", true}} : Json();
    }

    Json initialize(const Json& arguments) {
        if (arguments.value("pathFormat", "path") != "path")
            throw InputError("sources are given by their paths; set `pathFormat` to \"path\"");
        m_origins = {arguments.value("linesStartAt1", true) ? 1 : 0,
                     arguments.value("columnsStartAt1", true) ? 1 : 0};
        m_is_initialized = true;
        return capabilities();
    }

    Json launch(const Json& arguments) {
        if (m_debuggee) throw InputError("a session has one launch; start another");
        const std::vector<std::string> words = words_of_launch(arguments);
        if (const std::string folder = arguments.value("cwd", ""); !folder.empty()) {
            std::error_code error;
            std::filesystem::current_path(folder, error);
            if (error) throw InputError("`cwd` is '{}': {}", printable(folder), error.message());
        }
        const StopToken& stop = m_connection.ended();
        try {
            const ForwardedOutput forwarded(m_connection);
            const KillOnStop kills(stop);
            m_debuggee = m_launcher(words, stop);
            if (stop.stop_requested()) throw debug::Abandoned();
            m_modules.emplace(m_debuggee->store(), m_debuggee->all_frames).on_added =
                [this](debug::SteppedModule& module) { bind_breakpoints(module); };
            m_debugger.emplace(std::move(m_debuggee->calls), m_debuggee->platform, *m_modules,
                               m_breakpoints, static_cast<Frontend&>(*this), stop);
        } catch (const debug::Abandoned&) {
            throw InputError("cancelled");
        }
        m_launch = arguments;
        return {};
    }

    void bind_breakpoints(debug::SteppedModule& module) {
        for (const debug::Breakpoint& changed : m_breakpoints.add_module(module)) {
            m_connection.notify("breakpoint", {{"reason", "changed"},
                                               {"breakpoint", m_requests.described(changed)}});
        }
    }

    const Launcher& m_launcher;
    Connection m_connection;
    Origins m_origins;
    Json m_launch;
    std::unique_ptr<Debuggee> m_debuggee;
    std::optional<debug::Modules> m_modules;
    Listings m_listings;
    debug::Breakpoints m_breakpoints;
    BreakpointRequests m_requests{m_breakpoints, m_listings, m_origins};
    std::optional<debug::Debugger> m_debugger;
    /// Set while the call is stopped.
    std::optional<StopView> m_view;
    std::optional<Motion> m_motion;

    bool m_is_initialized = false;
    bool m_has_asked = false;
    bool m_is_configured = false;
    bool m_wants_pause = false;
    bool m_has_ended = false;
    bool m_has_terminated = false;
    bool m_is_disconnected = false;
};

}  // namespace

void serve(const Launcher& launcher, const StopToken& stop) {
    Server(launcher, stop).run();
}

}  // namespace costprof::dap
