#include "tests/support/expectations.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

namespace tests {
namespace {

std::string source_line(const std::string& file, int line) {
  static std::map<std::string, Words> files;
  Words& lines = files[file];
  if (lines.empty()) {
    std::istringstream text(file_text(file));
    for (std::string next; std::getline(text, next);) lines.push_back(next);
  }
  return line >= 1 && line <= static_cast<int>(lines.size()) ? lines[static_cast<size_t>(line - 1)] : "}";
}

std::optional<std::string> annotation(const std::string& file, int line, const std::string& key) {
  const std::string text = source_line(file, line);
  const size_t at = text.find("// " + key + ": ");
  if (at == std::string::npos) return std::nullopt;
  const size_t first = at + key.size() + 5;
  return text.substr(first, text.find(" // ", first) - first);
}

void complain(const TestResult& result, const std::string& what) {
  fmt::print("{} in {}: {}\n", result.test, result.image, what);
  for (const Located& failure : result.failures)
    fmt::print("    {}:{}: {}\n", failure.file, failure.line, failure.text);
  for (const Located& frame : result.backtrace)
    fmt::print("    at {} ({}:{})\n", frame.text, frame.file, frame.line);
  CHECK_EQ(what, "");
}

void check_failures(const TestResult& result) {
  std::set<int> reported;
  for (const Located& failure : result.failures) {
    const std::optional<std::string> wanted = annotation(failure.file, failure.line, "reports");
    if (!wanted) complain(result, fmt::format("nothing should be reported at line {}", failure.line));
    const std::string parts = wanted.value_or("");
    for (const std::string_view part : manx::split(parts, "|")) {
      if (!manx::contains(squeeze(failure.text), squeeze(part)))
        complain(result, fmt::format("the message lacks '{}'", part));
    }
    if (failure.file == result.file) reported.insert(failure.line);
  }
  for (int line = result.line;; ++line) {
    const std::string text = source_line(result.file, line);
    if (line > result.line && !text.starts_with(' ') && !text.starts_with("#")) break;
    if (annotation(result.file, line, "reports") && !reported.contains(line))
      complain(result, fmt::format("line {} was not reported", line));
  }
}

void check_backtrace(const TestResult& result, const std::string& functions) {
  auto frame = result.backtrace.begin();
  for (const std::string_view function : manx::split(functions, " ")) {
    frame = std::find_if(frame, result.backtrace.end(), [&](const Located& next) {
      return manx::contains(next.text, function) && next.line > 0;
    });
    if (frame == result.backtrace.end())
      return complain(result, fmt::format("the backtrace lacks {}", function));
    ++frame;
  }
}

void check_result(const TestResult& result) {
  std::string name = result.test.substr(result.test.find('.') + 1);
  if (name.starts_with("test_")) name.erase(0, 5);
  const bool is_for_others =
      result.verdict == "skip" && manx::contains(source_line(result.file, result.line), "\"on=");
  if (!name.starts_with(result.verdict + '_') && !is_for_others)
    complain(result, "its verdict is " + result.verdict + ' ' + result.reason);
  if (!is_for_others) check_failures(result);
  const std::string parts = annotation(result.file, result.line, "prints").value_or("");
  if (!manx::contains(squeeze(result.output + result.reason), squeeze(parts)))
    complain(result, "it printed: " + manx::abridge(result.output));
  check_backtrace(result, annotation(result.file, result.line, "trace").value_or(""));
}

}  // namespace

void check_fixture(const std::string& image, const Words& options) {
  const Report report = manx_run(Words{image} + options);
  if (report.status != 1) fmt::print("{}", report.output);
  CHECK_EQ(report.status, 1);
  CHECK_GT(report.results.size(), 1);
  CHECK_EQ(report.names(), squeeze(call_manx({"list", image}).output));
  for (const TestResult& result : report.results) check_result(result);
}

}  // namespace tests
