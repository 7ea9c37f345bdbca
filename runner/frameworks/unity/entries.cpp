#include "frameworks/unity/entries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frameworks/unity/suite_name.hpp"
#include "support/text.hpp"

namespace manx::unity {
namespace {

std::string line_directive(const std::string& file, int line) {
  return fmt::format("#line {} {}\n", std::max(line, 1), quote(file));
}

std::string record_name(const std::string& source, const std::string& name) {
  return quote(fmt::format("manx_{}_0dot_{}", suite_for_file(source), name));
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

std::string write_main(const Program& program) {
  if (!program.has_own_runner) return program.has_main ? "" : "int main(void) { manx_main(); }\n";
  std::string text = line_directive(program.runner_source, 1) +
                     fmt::format("MANX_UNITY_OWN_MAIN({})\n", record_name(program.runner_source, "main"));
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
  if (program.has_exceptions)
    text += fmt::format("MANX_UNITY_EXCEPTIONS({})\n", program.exception_frame_bytes);
  if (program.has_suite_teardown) text += "MANX_UNITY_SUITE_TEARDOWN\n";
  text += write_main(program);
  size_t count = 0;
  for (const CompiledTest& test : program.tests) {
    const bool ends_suite = ++count == program.tests.size() && program.has_suite_teardown;
    text += line_directive(test.function.file, test.function.line) +
            fmt::format("MANX_UNITY_TEST(manx_unity_{}, {}, {}, {}, {}, {})\n", count,
                        record_name(test.source, test.function.name), quote(test.row.arguments),
                        quote(test.row.symbol.empty() ? test.function.symbol : test.row.symbol),
                        quote(test.function.name), ends_suite ? "manx_unity_end_suite()" : "");
  }
  return text;
}

}  // namespace manx::unity
