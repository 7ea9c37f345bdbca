#include "frameworks/unity/entries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frameworks/unity/suite_name.hpp"
#include "image/symbol_names.hpp"
#include "support/text.hpp"

namespace manx::unity {
namespace {

std::string line_directive(const std::string& file, int line) {
  return fmt::format("#line {} {}\n", std::max(line, 1), quote(file));
}

std::string record_name(const std::string& source, const std::string& name) {
  return quote(symbol_of({suite_for_file(source), name}));
}

std::string write_mocks(const std::vector<Mock>& mocks) {
  if (mocks.empty()) return "";
  std::string declarations;
  std::string calls;
  for (size_t index = 0; index < mocks.size(); ++index) {
    declarations +=
        fmt::format("MANX_UNITY_MOCK(manx_mock_{}, {}, {}, {})\n", index, quote(mocks[index].init),
                    quote(mocks[index].verify), quote(mocks[index].destroy));
    calls += fmt::format("MANX_UNITY_CALL_MOCK(manx_mock_{}) ", index);
  }
  return fmt::format("{}MANX_UNITY_MOCKS({})\n", declarations, calls);
}

std::string write_names(const std::vector<RunRecord>& runs) {
  std::string names;
  for (const RunRecord& run : runs) {
    if (run.key != 0) names += fmt::format("{{{}, {}}},\n", run.key, quote(run.name));
  }
  return names.empty() ? "" : fmt::format("MANX_UNITY_NAMES({})\n", names);
}

std::string write_main(const Program& program) {
  if (!program.has_own_runner) return program.has_main ? "" : "int main(void) { manx_main(); }\n";
  std::string text = line_directive(program.runner_source, 1) +
                     fmt::format("MANX_UNITY_OWN_MAIN({})\n", record_name(program.runner_source, "main"));
  if (program.has_empty_loop) text += "MANX_UNITY_EMPTY_LOOP\n";
  if (program.setup_symbol.empty()) return text;
  if (program.loop_symbol.empty())
    return text + fmt::format("MANX_UNITY_APP_MAIN({})\n", quote(program.setup_symbol));
  return text +
         fmt::format("MANX_UNITY_SKETCH({}, {})\n", quote(program.setup_symbol), quote(program.loop_symbol));
}

}  // namespace

std::string write_entries(const Program& program) {
  std::string text =
      "#include <manx/detail/unity_program.h>\nMANX_UNITY_TABLE\n" + write_mocks(program.mocks);
  if (program.has_exceptions) {
    text += fmt::format("MANX_UNITY_EXCEPTIONS({}, {})\n",
                        program.leaves_exceptions ? "manx_unity_forget_tries" : "manx_unity_catch",
                        program.exception_frame_bytes);
  }
  if (program.has_suite_teardown) text += "MANX_UNITY_SUITE_TEARDOWN\n";
  text += write_main(program);
  if (program.may_read_names) text += write_names(program.runs);
  for (const CompiledTest& test : program.offered) {
    text += fmt::format("MANX_UNITY_OFFERED({}, {}, {})\n", quote(test.function.name),
                        quote(test.function.file), test.function.line);
  }
  size_t count = 0;
  for (const CompiledTest& test : program.tests) {
    const std::string arguments = fmt::format(
        "manx_unity_{}, {}, {}, {}", ++count, record_name(test.source, test.function.name),
        quote(test.row.arguments), quote(test.row.symbol.empty() ? test.function.symbol : test.row.symbol));
    text += line_directive(test.function.file, test.function.line);
    text += program.may_read_names
                ? fmt::format("MANX_UNITY_NAMED_TEST({}, {})\n", arguments, quote(test.function.name))
                : fmt::format("MANX_UNITY_TEST({})\n", arguments);
  }
  return text;
}

}  // namespace manx::unity
