// fake_command.cpp: `manx fake` writes the fakes for a header.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "cli/outputs.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/clang/compiler_flags.hpp"
#include "tools/clang/function_filter.hpp"
#include "tools/fake/fake_files.hpp"

namespace manx::fake {
namespace {

namespace fs = std::filesystem;
using clang::Words;

struct FakeOptions {
  std::string header;
  std::string folder = ".";
  std::string compiler;
  Words flags;
  Words first_headers;
  clang::FunctionFilter filter;
  bool is_nested = false;
  bool is_cpp = false;
  bool replaces_all = false;
};

std::string include_line_of(const std::string& path) {
  if (path.find_first_of("\"\\\n\r") != std::string::npos)
    throw InputError({path}, "an #include cannot name a path with a quote, a backslash or a line break",
                     "rename it");
  return fmt::format("#include \"{}\"\n", path);
}

// As the user's build will find it: through a folder of headers, or else from the written header.
std::string name_to_include(const std::string& header, const Words& flags,
                            const std::string& written_folder) {
  if (!fs::exists(header)) return header;
  const fs::path path = fs::absolute(header).lexically_normal();
  Words folders = clang::header_folders(flags);
  folders.insert(folders.end(), {"/usr/include", "/usr/local/include"});
  std::string best;
  for (const std::string& folder : folders) {
    const std::string name = path.lexically_relative(fs::absolute(folder).lexically_normal());
    if (!name.starts_with("..") && (best.empty() || name.size() < best.size())) best = name;
  }
  return best.empty() ? fs::relative(path, fs::absolute(written_folder)).string() : best;
}

FakeFiles plan_files(const FakeOptions& options) {
  const bool knows_cpp = contains(clang::read_source(options.header), "__cplusplus");
  const std::string stem = fs::path(options.header).stem();
  FakeFiles files{.stem = "fake_" + stem,
                  .header_stem = options.replaces_all ? "" : stem,
                  .needs_c_linkage = !options.is_cpp && !knows_cpp};
  Words flags = options.compiler.empty()
                    ? clang::reading_flags(options.flags)
                    : clang::flags_like_compiler(options.compiler, options.flags, options.is_cpp);
  flags.insert(flags.begin(),
               {"-x", options.is_cpp ? "c++" : "c", options.is_cpp ? "-std=gnu++17" : "-std=gnu17"});
  Words headers = options.first_headers;
  headers.push_back(options.header);
  std::string text;
  for (const std::string& header : headers) {
    text += include_line_of(header);
    files.include_lines += include_line_of(name_to_include(header, flags, options.folder));
  }
  const clang::Unit unit(options.header, flags,
                         "give the -I, -D, --include and --compiler of your build, and --cpp for C++", &text);
  files.functions = functions_of(unit, options.header, options.is_nested);

  Words names;
  for (const Function& function : files.functions) names.push_back(function.full_name());
  if (!names.empty()) options.filter.refuse_misspelt({names.begin(), names.end()});
  std::erase_if(files.functions,
                [&](const Function& function) { return !options.filter.keeps(function.full_name()); });
  return files;
}

ExitCode say_why_none(const std::string& header, const std::vector<Function>& functions) {
  notify((functions.empty()
              ? diagnostic({header}, "error", "the header declares no function to fake",
                           "add --nested for the headers that it includes, or the -D that turns its code on")
              : diagnostic({header}, "error",
                           fmt::format("no function can be faked, not even {}: {}", functions[0].name,
                                       functions[0].obstacle),
                           "for inline code that touches registers, use register fakes: see registers.md in "
                           "the manual")) +
         '\n');
  return exit_nothing_ran;
}

ExitCode write_fakes(FakeOptions& options) {
  options.is_cpp |=
      contains(" .hpp .hh .hxx ", ' ' + lower_case(fs::path(options.header).extension().string()) + ' ');
  const FakeFiles files = plan_files(options);
  const auto count = static_cast<size_t>(std::ranges::count(files.functions, "", &Function::obstacle));
  if (count == 0) return say_why_none(options.header, files.functions);

  const std::string stem = (fs::path(options.folder) / files.stem).lexically_normal();
  const Words paths{stem + ".h", stem + (options.is_cpp ? ".cpp" : ".c")};
  for (const std::string& path : paths) {
    if (fs::exists(path) && !read_file(path).starts_with(written_mark))
      throw InputError({path}, "the file is already there, and this command did not write it",
                       "choose another folder with -o");
  }
  std::error_code reported_below;
  fs::create_directories(options.folder, reported_below);
  const Outputs outputs(paths, {options.header});
  Outputs::write(paths[0], [&] { return files.header(); });
  Outputs::write(paths[1], [&] { return files.source(); });
  if (count != files.functions.size()) {
    warn({options.header}, count_of(files.functions.size() - count, "function") + " cannot be faked",
         fmt::format("the end of {} says why", paths[0]));
  }
  outputs.say(fmt::format("{} in {} and {}\n", count_of(count, "fake"), paths[0], paths[1]));
  return exit_passed;
}

Option list_option(std::string names, std::string value, std::string help, Words& list,
                   std::string prefix = "") {
  return {std::move(names), std::move(value), std::move(help),
          [&list, prefix = std::move(prefix)](const std::string& word) { list.push_back(prefix + word); }};
}

Command fake_command() {
  const auto options = std::make_shared<FakeOptions>();
  Command command{
      "fake",
      "Write the fakes for a header",
      "manx fake drivers/uart.h -I include -D STM32F407xx -o test",
      {text_option("HEADER", "", "The header whose functions are faked", options->header),
       list_option("[FLAG...]", "", "After --, more flags of the compiler", options->flags),
       text_option("-o,--out", "DIR", "Where fake_HEADER.h and fake_HEADER.c go (.)", options->folder),
       list_option("-I", "DIR", "Look for headers here", options->flags, "-I"),
       list_option("-D", "NAME[=VALUE]", "Define a macro", options->flags, "-D"),
       list_option("--include", "FILE", "A header that must come first", options->first_headers),
       text_option("--compiler", "NAME", "Read as this compiler does, such as arm-none-eabi-gcc",
                   options->compiler),
       flag_option("--nested", "Also fake what the included headers declare", options->is_nested),
       flag_option("--replace", "Replace these functions whichever file defines them", options->replaces_all),
       flag_option("--cpp", "Read a .h file as C++", options->is_cpp)},
      [options] { return write_fakes(*options); }};
  options->filter.add_options(command);
  return command;
}

}  // namespace
}  // namespace manx::fake

std::vector<manx::Command> manx::tool_commands() { return {fake::fake_command()}; }
