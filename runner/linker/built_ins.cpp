#include "linker/built_ins.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {

void mark_built_ins(Fakes& fakes, LinkLine& line) {
  std::string query;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    // A compiler merges the calls that end the program, but keeps one on every path.
    const bool ends_program = contains(" abort exit _exit _Exit ", ' ' + fake.name + ' ');
    if (!symbol.starts_with("_Z") && !fake.spares_own_file && !ends_program)
      query += fmt::format("#if __has_builtin({0})\n<{0}>\n#endif\n", fake.name);
  }
  if (query.empty()) return;
  Words command = line.compiler();
  command.insert(command.end(), {"-E", "-P", "-x", "c", line.write_copy("query.c", query)});
  const CapturedRun answer = run_captured(command);
  if (answer.status != 0)
    throw InputError({}, "the compiler does not say which functions it knows:\n" + answer.output,
                     "link with GCC or Clang");
  for (auto& [symbol, fake] : fakes.by_symbol)
    fake.is_built_in = contains(answer.output, '<' + fake.name + '>');
}

bool treats_as_built_in(const CompiledUnit& unit, const std::string& name) {
  // Only an optimiser drops an allocation.
  if (!unit.is_optimised && (name == "malloc" || name == "calloc")) return false;
  bool has_built_ins = true;
  for (const std::string& option : unit.options) {
    if (option == "-fno-builtin-" + name) return false;
    if (option == "-fno-builtin" || option == "-ffreestanding") has_built_ins = false;
    if (option == "-fbuiltin" || option == "-fhosted") has_built_ins = true;
  }
  return has_built_ins;
}

}  // namespace manx::linking
