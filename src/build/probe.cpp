#include "build/probe.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "embedded/probe_log_rs.hpp"
#include "embedded/probe_mod_rs.hpp"
#include "embedded/probe_state_rs.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "symbols/matching/symbol_map.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;

constexpr const char* copies_variable = "COSTPROF_PROBE";
/// The user's own wrapper, such as sccache.
constexpr const char* inner_wrapper_variable = "COSTPROF_INNER_WRAPPER";
constexpr int oldest_host = 20;
constexpr int newest_host = 30;

struct HostEdit {
    std::string_view file;
    /// Occurs once in that file, in every release.
    std::string_view anchor;
    /// `$` stands for the anchor.
    std::string_view replacement;
    /// Goes before the last brace of the method that holds the anchor.
    std::string_view closing;
};

constexpr auto host_edits = std::to_array<HostEdit>({
    {"host.rs", "pub(crate) mod frame;", "$ pub(crate) mod probe;"},
    {"host.rs", "struct HostImpl {", "$ probe: probe::Probe,"},
    {"host.rs", "Rc::new(HostImpl {", "$ probe: Default::default(),"},
    {"host.rs", "pub fn can_finish(&self) -> bool {", "$ probe::may_write_snapshot() &&"},
    {"host.rs", "let mut base_prng = Prng::new_from_seed(seed", "probe::on_seed(self, seed); $"},
    {"host.rs", "let new_auth_manager = AuthorizationManager::new_enforcing(self",
     "probe::on_authorisations(self, &auth_entries); $"},
    {"host.rs", ".add_invoker_contract_auth_with_curr_contract_as_invoker(self, auth_entries)",
     "$.map(|()| probe::on_invoker_authorisation(self, auth_entries.to_val()))"},
    {"host/frame.rs", "pub trait ContractFunctionSet {",
     "$ fn probe_type(&self) -> &'static str { std::any::type_name::<Self>() }"},
    {"host/frame.rs", "cfs.call(&func, self, args)",
     "{ super::probe::on_native(self, cfs.probe_type()); $ }"},
    {"host/frame.rs", "base.sub_prng(", "super::probe::on_draw(self); $"},
    {"host/frame.rs", "self.create_test_contract_frame(id, func, vec![])",
     "{ super::probe::on_as_contract(); $ }"},
    {"host/frame.rs", "self.fn_call_diagnostics(id, &func, args);",
     "super::probe::observe(self, id.clone().into(), func, args, || { $", "})"},
    {"auth.rs", "pub(crate) fn reset(&mut self) {",
     "pub(crate) fn probe_enforced(&self) -> Option<usize> {"
     " matches!(self.mode, AuthorizationMode::Enforcing)"
     ".then(|| self.account_trackers.borrow().len()) } $"},
});

[[noreturn]] void refuse_host(std::string_view reason) {
    throw InputError(
        "the tests use soroban-env-host {}, {}. `test` knows the releases of soroban-sdk {} to {}; "
        "update the profiler, or profile with a scenario",
        environment_variable("CARGO_PKG_VERSION"), reason, oldest_host, newest_host);
}

/// No edit adds a line, so a panic in the host keeps its place.
void apply_edit(std::string& text, const HostEdit& edit) {
    const size_t at = text.find(edit.anchor);
    const size_t end = text.find("\n    }\n", at);
    if (end == std::string::npos || at != text.rfind(edit.anchor)) {
        refuse_host(fmt::format("whose src/{} is not as expected", edit.file));
    }
    text.insert(end + 1, edit.closing);
    std::string replacement(edit.replacement);
    replacement.replace(replacement.find('$'), 1, edit.anchor);
    text.replace(at, edit.anchor.size(), replacement);
}

uint64_t probe_fingerprint() {
    std::string all = fmt::format("{}{}{}", embedded::probe_mod_rs, embedded::probe_log_rs,
                                  embedded::probe_state_rs);
    for (const HostEdit& edit : host_edits) all.append(edit.anchor).append(edit.replacement);
    return symbols::fingerprint(as_bytes(all));
}

/// Returns the copy of the `src` folder.
fs::path edited_host(const fs::path& sources) {
    const int release = std::atoi(environment_variable("CARGO_PKG_VERSION_MAJOR")
                                      .c_str());  // NOLINT(cert-err34-c): 0 is refused
    if (release < oldest_host || release > newest_host) refuse_host("which is unknown");
    const fs::path copy =
        fs::path(environment_variable(copies_variable)) /
        fmt::format("soroban-env-host-{}/src", environment_variable("CARGO_PKG_VERSION"));

    std::map<fs::path, std::string> files{
        {"host/probe/mod.rs", std::string(embedded::probe_mod_rs)},
        {"host/probe/log.rs", std::string(embedded::probe_log_rs)},
        {"host/probe/state.rs", std::string(embedded::probe_state_rs)}};
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sources)) {
        if (!entry.is_regular_file()) continue;
        files[entry.path().lexically_relative(sources)] = as_text(read_file(entry, "source file"));
    }
    for (const HostEdit& edit : host_edits) apply_edit(files[edit.file], edit);
    for (const auto& [name, text] : files) {
        fs::create_directories((copy / name).parent_path());
        update_file(copy / name, text);
        // Cargo would compile it again if a file were newer than the start of this compilation.
        fs::last_write_time(copy / name, fs::last_write_time(sources / "lib.rs"));
    }
    return copy;
}

}  // namespace

void add_probe(Command& cargo, const fs::path& program, const fs::path& folder) {
    // Cargo does not know of the edits. A setting that changes with them makes it compile again.
    const uint64_t units = 1000 + probe_fingerprint() % 1'000'000;
    for (const char* profile : {"dev", "release"}) {
        cargo.words.insert(
            cargo.words.end(),
            {"--config",
             fmt::format("profile.{}.package.soroban-env-host.codegen-units={}", profile, units)});
    }
    cargo.environment[inner_wrapper_variable] = environment_variable("RUSTC_WRAPPER");
    cargo.environment["RUSTC_WRAPPER"] = program;
    cargo.environment[copies_variable] = folder;
}

bool is_compiler_wrapper(const std::vector<std::string>& arguments) {
    // A test inherits the variable, and may run this program for its usual work.
    return !environment_variable(copies_variable).empty() && !arguments.empty() &&
           (fs::path(arguments.front()).stem() == "rustc" ||
            fs::path(arguments.front()).is_absolute());
}

std::vector<std::string> wrapped_compiler_command(std::vector<std::string> words) {
    const auto root = std::ranges::find_if(
        words, [](const std::string& word) { return word.ends_with("src/lib.rs"); });
    if (environment_variable("CARGO_CRATE_NAME") == "soroban_env_host" && root != words.end() &&
        std::ranges::count(words, R"(feature="testutils")") != 0) {
        const fs::path copy = edited_host(fs::path(*root).parent_path());
        *root = copy / "lib.rs";
        if (as_text(read_file(copy / "storage.rs", "source file")).find("LazyLedgerEntry") !=
            std::string_view::npos) {
            words.emplace_back("--cfg=costprof_lazy_entries");
        }
    } else if (std::string inner = environment_variable(inner_wrapper_variable); !inner.empty()) {
        words.insert(words.begin(), std::move(inner));
    }
    return words;
}

}  // namespace costprof::build
