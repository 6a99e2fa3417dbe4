// Which modules the flags load, and under which names.

#include <algorithm>
#include <set>

#include "scenario/flags.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::scenario {
namespace {
namespace fs = std::filesystem;

struct Assignment {
    std::string name;
    std::string value;
};

/// Splits "[NAME=]VALUE". An `=` inside JSON, Candid or an existing file's path is not a separator.
Assignment split_assignment(const std::string& text) {
    const auto is_name_letter = [](unsigned char letter) {
        return std::string_view("{(\"/=").find(static_cast<char>(letter)) == std::string_view::npos;
    };
    const auto end = std::ranges::find_if_not(text, is_name_letter);
    std::error_code ignored;
    if (end == text.begin() || end == text.end() || *end != '=' || fs::exists(text, ignored)) {
        return {"", text};
    }
    return {{text.begin(), end}, {end + 1, text.end()}};
}

bool is_module_name(const fs::path& file) {
    const std::string name = file.filename();
    return !name.starts_with('.') && (name.ends_with(".wasm") || name.ends_with(".wasm.gz"));
}

std::string stem_of(const fs::path& file) {
    return (file.extension() == ".gz" ? file.stem() : file).stem();
}

ModuleFile* find_module(std::vector<ModuleFile>& modules, std::string_view name) {
    const auto found = std::ranges::find(modules, name, &ModuleFile::name);
    return found == modules.end() ? nullptr : &*found;
}

void add_named_module(std::vector<ModuleFile>& modules, const std::string& flag) {
    const auto [id, file] = split_assignment(flag);
    if (file.empty()) throw InputError("'{}' names no file; write [ID=]FILE", printable(flag));
    const std::string stem = stem_of(file);
    ModuleFile added{.name = stem, .file = file, .id = id};
    const ModuleFile* same_name = find_module(modules, stem);
    if (same_name != nullptr && id.empty()) {
        std::error_code ignored;
        if (fs::equivalent(same_name->file, file, ignored)) return;
        throw InputError("{} and {} would both be called '{}'; rename one of the files",
                         printable(same_name->file.string()), printable(file), printable(stem));
    }
    for (size_t copy = 2; find_module(modules, added.name) != nullptr; ++copy) {
        added.name = fmt::format("{}_{}", stem, copy);
    }
    modules.push_back(std::move(added));
}

std::vector<fs::path> module_files_in(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        std::error_code ignored;
        if (is_module_name(entry.path()) && !entry.is_directory(ignored)) files.push_back(entry);
    }
    if (error) {
        throw InputError("cannot read the folder {}: {}; {} takes a folder of .wasm files",
                         printable(folder.string()), error.message(), Setting::wasm_dir);
    }
    if (files.empty()) {
        throw InputError(
            "{} has no .wasm file at its top level; give the folder that holds the "
            "built modules, such as target/wasm32v1-none/release",
            printable(folder.string()));
    }
    std::ranges::sort(files);
    return files;
}

bool have_same_content(const fs::path& first, const fs::path& second) {
    std::error_code error;
    return fs::file_size(first, error) == fs::file_size(second, error) && !error &&
           read_file(first, "module") == read_file(second, "module");
}

/// A module that a flag names takes the place of a folder's, which needs no warning.
void add_folders(std::vector<ModuleFile>& modules, const std::vector<fs::path>& folders,
                 std::vector<std::string>* warnings) {
    const size_t named = modules.size();
    for (const fs::path& folder : folders) {
        for (const fs::path& file : module_files_in(folder)) {
            const ModuleFile* taken = find_module(modules, stem_of(file));
            if (taken == nullptr) {
                modules.push_back({.name = stem_of(file), .file = file});
            } else if (warnings != nullptr && taken >= modules.data() + named &&
                       !have_same_content(taken->file, file)) {
                warnings->push_back(fmt::format(
                    "{} is left out, since {} is also called '{}'; rename one to load both, or "
                    "choose it with {} {}",
                    printable(file.string()), printable(taken->file.string()),
                    printable(taken->name), Setting::extra_wasm, shell_word(file)));
            }
        }
    }
}

void add_project_module(std::vector<ModuleFile>& modules, const ModuleFile& of_project) {
    ModuleFile* given = find_module(modules, of_project.name);
    if (given == nullptr) return modules.push_back(of_project);
    ModuleFile merged = of_project;
    merged.file = given->file;
    if (!given->id.empty()) merged.id = given->id;
    *given = std::move(merged);
}

ModuleFile& module_for(std::vector<ModuleFile>& modules, const ModuleFlags& flags, Setting setting,
                       const std::string& name) {
    if (modules.empty()) throw InputError("{} needs a module; add {} FILE", setting, Setting::wasm);
    if (name.empty() && (!flags.wasm.empty() || modules.size() == 1)) return modules.front();
    if (ModuleFile* named = find_module(modules, name)) return *named;
    std::vector<std::string> names;
    names.reserve(modules.size());
    for (const ModuleFile& module : modules) names.push_back(module.name);
    if (name.empty()) {
        throw InputError(
            "{0} does not say which module it is for; write {0} NAME=..., with one "
            "of: {1}",
            setting, printable(join(names)));
    }
    throw InputError("{} names '{}', but the loaded modules are: {}{}", setting, printable(name),
                     printable(join(names)), suggestion(name, names));
}

}  // namespace

std::vector<ModuleFile> modules_from(const ModuleFlags& flags, std::vector<std::string>* warnings) {
    std::vector<ModuleFile> modules;
    for (const std::string& flag : flags.wasm) add_named_module(modules, flag);
    for (const std::string& flag : flags.extra_wasm) add_named_module(modules, flag);
    add_folders(modules, flags.wasm_dirs, warnings);
    for (const ModuleFile& module : flags.of_project) add_project_module(modules, module);
    std::set<std::string> with_init;
    for (const std::string& flag : flags.init) {
        const auto [name, text] = split_assignment(flag);
        ModuleFile& module = module_for(modules, flags, Setting::init, name);
        if (!with_init.insert(module.name).second) {
            throw InputError("{} is given twice for '{}'; keep one", Setting::init,
                             printable(module.name));
        }
        module.init = Arguments{.form = Arguments::Form::text, .text = text};
    }
    for (const std::string& flag : flags.did) {
        const auto [name, file] = split_assignment(flag);
        module_for(modules, flags, Setting::did, name).did = file;
    }
    return modules;
}

}  // namespace costprof::scenario
