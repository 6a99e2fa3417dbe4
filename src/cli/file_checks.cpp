#include "cli/file_checks.hpp"

#include <sys/stat.h>

#include <map>
#include <optional>

#include "profile/comparison.hpp"
#include "project/canbench.hpp"
#include "scenario/plan_files.hpp"
#include "soroban/ledger/case.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {
namespace fs = std::filesystem;

/// Equal for all names and links of one file. Nothing for a device, a pipe or a folder.
std::optional<std::string> file_identity(const fs::path& path) {
    if (struct stat file{}; stat(path.c_str(), &file) == 0) {
        if (!S_ISREG(file.st_mode)) return std::nullopt;
        return fmt::format("{}:{}", file.st_dev, file.st_ino);
    }
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored).string();
}

class FileUses {
public:
    void reads(const fs::path& path, std::string_view what) {
        std::error_code ignored;
        const fs::path file = path == "-" ? "/dev/stdin" : path;
        if (!fs::exists(file, ignored)) return;
        if (const auto identity = file_identity(file)) m_inputs.try_emplace(*identity, what);
    }

    /// `may_update` is the kind of input that the flag is meant to replace.
    void writes(const fs::path& path, std::string_view flag, std::string_view may_update = "") {
        const auto identity = file_identity(path);
        if (!identity) return;
        const auto input = m_inputs.find(*identity);
        if (input != m_inputs.end() && input->second != may_update) {
            throw InputError(
                "{} would overwrite '{}', which this command reads as its {}; choose another name",
                flag, printable(path.string()), input->second);
        }
        const std::string_view first = m_outputs.try_emplace(*identity, flag).first->second;
        if (first != flag) {
            throw InputError("{} and {} would both write '{}'; choose another name for one", first,
                             flag, printable(path.string()));
        }
    }

private:
    std::map<std::string, std::string_view> m_inputs;
    std::map<std::string, std::string_view> m_outputs;
};

void add_operands(FileUses& uses, const Request& request) {
    if (request.task == Task::replay) {
        uses.reads(request.transaction, "transaction");
        if (request.input.empty()) return;
        for (const fs::path& file : soroban::case_files(request.input)) uses.reads(file, "case");
    } else if (request.task == Task::bench) {
        uses.reads(project::canbench_file(request.input), "configuration");
        uses.reads(project::read_canbench(request.input).results_file, "recorded results");
    } else {
        for (const fs::path& input : {request.input, request.newer_input}) {
            uses.reads(input, "profile");
            std::error_code ignored;
            if (request.task != Task::compare || !fs::is_directory(input, ignored)) continue;
            for (const auto& [name, file] : profile::profiles_in(input))
                uses.reads(file, "profile");
        }
    }
}

FileUses inputs_of(const Request& request, const scenario::Plan& plan) {
    FileUses uses;
    add_operands(uses, request);
    for (const scenario::InputFile& file : scenario::input_files(plan))
        uses.reads(file.path, file.what);
    for (const fs::path& build : request.symbols.debug_builds) uses.reads(build, "debug build");
    if (const fs::path& project = request.project; !project.empty()) {
        for (const fs::path& file : {project, project / "icp.yaml", project / "dfx.json"})
            uses.reads(file, "project");
    }
    uses.reads(request.baseline, "baseline");
    return uses;
}

/// The calls of `test` have no names yet, so it has only the folder above theirs.
std::vector<fs::path> case_folders(const Request& request, const scenario::Plan& plan) {
    const scenario::SorobanOptions& options = request.flags.options.soroban;
    if (options.save_case.empty()) return {};
    if (request.task != Task::profile) return {options.save_case};
    const std::vector<std::string> names = scenario::profile_names(plan);
    std::vector<fs::path> folders;
    folders.reserve(names.size());
    for (const std::string& name : names)
        folders.push_back(scenario::case_folder(options, name, names.size() > 1));
    return folders;
}

}  // namespace

void check_outputs(const Request& request, const scenario::Plan& plan,
                   const std::vector<std::string>& outputs) {
    FileUses uses = inputs_of(request, plan);
    const auto check = [&](const fs::path& path, std::string_view flag,
                           std::string_view may_update) {
        if (path.empty()) return;
        check_writable(path);
        uses.writes(path, flag, may_update);
    };
    for (const std::string& path : outputs) {
        if (path != "-") check(path, "--output", "");
    }
    check(request.save_snapshot, "--save-snapshot", "snapshot");
    check(request.save_baseline, "--save-baseline", "baseline");
    for (const fs::path& folder : case_folders(request, plan)) {
        check_writable_folder(folder);
        if (request.task == Task::test) continue;
        for (const fs::path& file : soroban::case_files(folder)) uses.writes(file, "--save-case");
    }
}

}  // namespace costprof::cli
