#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "frameworks/unity/build_steps.hpp"
#include "frameworks/unity/entries.hpp"
#include "frameworks/unity/link_inputs.hpp"
#include "frameworks/unity/step_files.hpp"
#include "linker/compiler_command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::unity {
namespace {

std::string compile_entries(const Program& program, const Words& words, ScratchFolder& scratch) {
  std::string object = scratch.path("entries.o");
  Words command = compiler_of_link(words);
  command.insert(command.end(), {"-w", "-Os", "-ffunction-sections", "-fdata-sections", "-c", "-x", "c",
                                 scratch.write("entries.c", write_entries(program)), "-o", object});
  if (const CapturedRun run = run_captured(command); run.status != 0) {
    throw InputError({}, "cannot compile the table of tests: " + run.output,
                     "give the link command $(MANX_CFLAGS), or -I with Manx's include folder");
  }
  return object;
}

// Ahead of the archives, from which it may need tests.
Words with_object(Words command, const std::string& object) {
  const auto is_argument = [](const std::string& word) {
    return word.starts_with('-') || word.starts_with('@') ||
           contains(std::filesystem::path(word).filename().string(), ".o") || word.ends_with(".a");
  };
  const auto compiler = command.begin() + static_cast<std::ptrdiff_t>(place_of_compiler(command));
  command.insert(std::find_if(compiler + 1, command.end(), is_argument), object);
  return command;
}

void refuse_sources(const linking::LinkLine& line) {
  for (const std::string& input : line.inputs()) {
    if (input.ends_with(".c") || input.ends_with(".cpp") || input.ends_with(".cc"))
      throw InputError({input}, "its tests cannot be collected while it is linked",
                       "compile it first, with -c");
  }
}

CapturedRun link_and_check(const Words& command, const linking::LinkLine& line) {
  const Words words = with_response_files(command, "");
  ScratchFolder scratch(line.output());
  const Program program = read_program(read_link_inputs(line, scratch));
  Words whole = with_object(command, compile_entries(program, words, scratch));
  for (const std::string& object : program.objects_of_unity) std::erase(whole, object);

  // The check needs a link that drops what nothing reaches, which it does not with an exported function.
  const auto has = [&](std::string_view part) {
    return std::ranges::any_of(words, [&](const std::string& word) { return contains(word, part); });
  };
  const bool keeps_all =
      has("-rdynamic") || has("export-dynamic") || has("no-gc-sections") || !has("gc-sections");
  Words dropping = whole;
  if (keeps_all) dropping.emplace_back("-Wl,--gc-sections,--no-export-dynamic");
  CapturedRun run = run_captured(dropping);
  if (run.status == 0) refuse_unreached_tests(program, ElfFile(line.output()));
  if (run.status == 0 && keeps_all) run = run_captured(whole);
  if (run.status != 0 && program.has_own_runner && !program.has_main && program.setup_symbol.empty()) {
    run.output +=
        fmt::format("note: {} calls UNITY_BEGIN, so the program needs a main, or setup() and loop()\n",
                    printable(program.runner_source));
  }
  return run;
}

}  // namespace

CapturedRun link_step(const Words& command) {
  const linking::LinkLine line(command);
  refuse_sources(line);
  try {
    return link_and_check(command, line);
  } catch (const Error&) {
    remove_output(line.output());
    throw;
  }
}

}  // namespace manx::unity
