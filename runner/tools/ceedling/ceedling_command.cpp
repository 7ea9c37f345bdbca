// ceedling_command.cpp: `manx ceedling` writes what manx_add_ceedling builds a Ceedling project from.
#include <fmt/format.h>

#include <filesystem>
#include <memory>

#include "cli/command.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/ceedling/build/cache.hpp"
#include "tools/ceedling/build/plan.hpp"
#include "tools/ceedling/project/file_finder.hpp"
#include "tools/ceedling/project/unsupported.hpp"

namespace manx::ceedling {
namespace {

namespace fs = std::filesystem;

struct CeedlingOptions {
  std::string file;
  std::string folder;
  Words mixins;
  std::optional<Release> release;
  Toolchain toolchain{"cc"};
};

std::string cmake_call(std::string_view command, const Words& arguments) {
  std::string line = fmt::format("{}(", command);
  for (const std::string& argument : arguments) {
    if (!can_be_built_from(argument))
      throw InputError({argument}, "CMake cannot build from a path with such signs in it", "rename it");
    line += fmt::format("{}[==[{}]==]", line.ends_with('(') ? "" : " ", argument);
  }
  return line + ")\n";
}

// The commands are those of ManxCeedling.cmake.
std::string cmake_script(const Plan& plan, const Project& project) {
  std::string text = cmake_call("_manx_watch", {plan.inputs.begin(), plan.inputs.end()});
  text += cmake_call("_manx_watch_variables", {project.variables.begin(), project.variables.end()});
  for (const auto& [name, object] : plan.objects)
    text += cmake_call("_manx_add_ceedling_object", {name, object.source, object.flags_file, object.role});
  for (const Program& program : plan.programs) {
    Words arguments{program.name, program.test.source, program.test.flags_file, program.link_file, "OBJECTS"};
    arguments.insert(arguments.end(), program.objects.begin(), program.objects.end());
    arguments.emplace_back("FILES");
    arguments.insert(arguments.end(), program.linked_files.begin(), program.linked_files.end());
    text += cmake_call("_manx_add_ceedling_program", arguments);
  }
  return text;
}

// Ceedling runs each program in the project's folder, and with the variables of :environment. A test may mock
// chdir.
std::string start_up_code(const Project& project) {
  std::string text = fmt::format(
      "#include <syscall.h>\nlong syscall(long number, ...);\nint putenv(char* setting);\n"
      "void manx_unity_enter_project(void) {{\n  syscall(SYS_chdir, "
      "{});\n",
      quote(full_path(".")));
  for (const auto& [name, value] : project.environment)
    text += fmt::format("  putenv((char*){});\n", quote(fmt::format("{}={}", name, value)));
  return text + "}\n";
}

ExitCode plan_project(CeedlingOptions& options) {
  if (options.folder.empty()) throw InputError({}, "there is no folder to write to", "give one with -o");
  const std::string folder = full_path(options.folder);
  const fs::path file = full_path(options.file);
  read_file(options.file);
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  Toolchain& toolchain = options.toolchain;
  toolchain.headers =
      full_path(toolchain.headers.empty() ? (prefix / "include").string() : toolchain.headers);
  toolchain.sources =
      full_path(toolchain.sources.empty() ? (prefix / "share/manx/src").string() : toolchain.sources);
  fs::current_path(file.parent_path());

  const Project project = read_project(file, options.mixins, options.release);
  std::string note = check_support(project);
  if (project.is_release_guessed) {
    note += fmt::format(
        "{}{}: note: nothing states the release of Ceedling, so Manx follows {}\n"
        "  next: if yours is another, give manx_add_ceedling RELEASE 0.31, 1.0 or 1.1",
        note.empty() ? "" : "\n", file.filename().string(), name_of(project.release));
  }
  const Plan plan = make_plan(project, toolchain, folder);
  write_if_changed(folder + "/start_up.c", start_up_code(project));
  write_if_changed(folder + "/plan.cmake", cmake_script(plan, project));
  const std::string noted = folder + "/noted";
  if (!note.empty() && (!fs::exists(noted) || read_file(noted) != note)) notify(note + '\n');
  write_if_changed(noted, note);
  return print_output(fmt::format("{} and {} besides, by the rules of Ceedling {}\n",
                                  count_of(plan.programs.size(), "test file"),
                                  count_of(plan.objects.size(), "object"), name_of(project.release)));
}

Command ceedling_command() {
  const auto options = std::make_shared<CeedlingOptions>();
  const auto take_release = [options](const std::string& version) {
    options->release = release_named(version);
    if (!options->release)
      throw InputError({}, "Manx does not know Ceedling " + version, "give 0.31, 1.0 or 1.1");
  };
  return {"ceedling",
          "Plan the programs of a Ceedling project, and write its mocks",
          "manx ceedling project.yml -o build/plan",
          {text_option("PROJECT", "", "The project's file", options->file),
           {"[FLAG...]", "", "After --, the compiler's flags that the project does not give",
            [options](const std::string& flag) { options->toolchain.flags.push_back(flag); }},
           text_option("-o,--out", "DIR", "Where the mocks and plan.cmake go", options->folder),
           {"--mixin", "NAME", "Merge this file of settings too",
            [options](const std::string& name) { options->mixins.push_back(name); }},
           {"--release", "VERSION", "Follow this Ceedling: 0.31, 1.0 or 1.1 (as the settings suggest)",
            take_release},
           text_option("--compiler", "NAME", "Read as this compiler does (cc)", options->toolchain.compiler),
           text_option("--manx-headers", "DIR", "", options->toolchain.headers),
           text_option("--manx-sources", "DIR", "", options->toolchain.sources)},
          [options] { return plan_project(*options); }};
}

}  // namespace
}  // namespace manx::ceedling

std::vector<manx::Command> manx::tool_commands() { return {ceedling::ceedling_command()}; }
