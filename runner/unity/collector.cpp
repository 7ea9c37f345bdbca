#include "unity/collector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <set>

#include "judge/source_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

struct UnityTest {
  std::string name;
  std::string parameters;
  int line = 0;
  std::vector<std::string> rows;
};

std::string as_identifier(std::string text) {
  std::ranges::replace_if(text, std::not_fn(is_word_byte), '_');
  return text;
}

// Goes through code a word or a sign at a time, past preprocessor lines.
class Scanner {
 public:
  explicit Scanner(std::string_view code) : code_(code) {}

  std::string_view next() {
    for (at_ = code_.find_first_not_of(" \t\r\n", at_); at_ != npos && code_[at_] == '#';
         at_ = code_.find_first_not_of(" \t\r\n", at_)) {
      const size_t first = at_;
      while ((at_ = code_.find('\n', at_ + 1)) != npos &&
             trim(code_.substr(first, at_ - first)).ends_with('\\')) {
      }
    }
    if (at_ == npos) return "";
    const auto* end = std::find_if_not(code_.begin() + at_, code_.end(), is_word_byte);
    const std::string_view token(code_.begin() + at_, std::max(end, code_.begin() + at_ + 1));
    at_ += token.size();
    return token;
  }

  // After a "(", goes past its ")".
  void skip_to_close() {
    std::string_view token;
    for (int depth = 1; depth != 0 && !(token = next()).empty();)
      depth += token == "(" ? 1 : token == ")" ? -1 : 0;
  }

  [[nodiscard]] size_t position() const { return std::min(at_, code_.size()); }

 private:
  std::string_view code_;
  size_t at_ = 0;
};

std::vector<UnityTest> find_tests(const SourceFile& source, const std::string& path) {
  std::vector<UnityTest> tests;
  std::set<std::string_view> names;
  std::vector<std::string> rows;
  Scanner scanner(source.code());
  std::array<std::string_view, 3> before;
  for (std::string_view token; !(token = scanner.next()).empty(); before = {before[1], before[2], token}) {
    const std::string_view name = before[2];
    const bool is_rows = name == "TEST_CASE" || name == "TEST_RANGE" || name == "TEST_MATRIX";
    const bool is_test = before[1] == "void" && before[0] != "static" && before[0] != "inline" &&
                         (name.starts_with("test") || name.starts_with("spec") || name.starts_with("should"));
    if (token != "(" || (!is_rows && !is_test)) continue;
    const size_t open = scanner.position();
    scanner.skip_to_close();
    const std::string inside = source.squeeze(open, std::max(scanner.position() - 1, open));
    const int line = source.line_at(open);
    if (is_rows) {
      try {
        std::ranges::move(rows_of(name, inside), std::back_inserter(rows));
      } catch (const std::invalid_argument& cause) {
        throw InputError({path, line}, fmt::format("cannot read this {}: {}", name, cause.what()),
                         "correct it, or split it");
      }
    } else if (Scanner(scanner).next() == "{") {
      // One that takes arguments and has no rows is a helper. A second of one name is under #else.
      const bool can_run = inside.empty() || inside == "void" || !rows.empty();
      if (can_run && names.insert(name).second)
        tests.push_back({std::string(name), inside.empty() ? "void" : inside, line, rows});
      rows.clear();
    }
  }
  return tests;
}

// The file's own #include lines, and the #define lines that arguments may use, under their conditions.
std::string directives_of(const SourceFile& source, const fs::path& folder) {
  std::string lines;
  const std::string_view code = source.code();
  for (size_t first = 0; first < code.size();) {
    size_t end = first;
    while ((end = std::min(code.find('\n', end), code.size())) < code.size() &&
           trim(code.substr(first, end - first)).ends_with('\\'))
      ++end;
    std::string line =
        trim(code.substr(first, end - first)).starts_with('#') ? source.squeeze(first, end) : "";
    first = end + 1;
    for (size_t at = 0; (at = line.find("\\ ", at)) != npos;) line.erase(at, 1);
    const size_t quote = line.find('"');
    if (contains(line.substr(0, quote), "include") && quote != npos) {
      const fs::path included = line.substr(quote + 1, line.rfind('"') - quote - 1);
      // An included source file would be defined twice.
      if (included.extension() == ".c" || included.extension() == ".cpp") continue;
      if (fs::exists(folder / included)) line = fmt::format("#include \"{}\"", (folder / included).string());
    }
    if (!line.empty()) lines += line + '\n';
  }
  return lines;
}

bool has_conditional_main(std::string_view code) {
  int depth = 0;
  for (const std::string_view line : split(code, "\n")) {
    const std::vector<std::string_view> words = split(line, " \t\r#(");
    const bool is_directive = trim(line).starts_with('#') && !words.empty();
    if (is_directive) depth += words[0].starts_with("if") ? 1 : words[0] == "endif" ? -1 : 0;
    if (!is_directive && std::ranges::count(words, "main") != 0) return depth > 0;
  }
  return false;
}

// CMock gives each mock a file of its name, with NAME_Init, NAME_Verify and NAME_Destroy.
void find_mocks(const std::string& path, std::set<std::string>& mocks) {
  const std::string text = read_file(path);
  const std::string stem = as_identifier(fs::path(path).stem());
  const auto has = [&](std::string_view part) {
    return contains(text, fmt::format("{}_{}(void)", stem, part));
  };
  if (has("Init") && has("Verify") && has("Destroy")) mocks.insert(stem);
  for (const std::string_view line : split(text, "\n")) {
    const std::vector<std::string_view> words = split(line, " \t\r#\"<>");
    if (words.size() < 2 || words[0] != "include") continue;
    const std::string header = as_identifier(fs::path(words[1]).stem());
    if (contains(lower_case(header), "mock") && header != "cmock") mocks.insert(header);
  }
}

std::string write_mocks(const UnityProgram& program) {
  std::set<std::string> mocks;
  find_mocks(program.test_file, mocks);
  for (const std::string& file : program.other_files) find_mocks(file, mocks);
  if (mocks.empty()) return "";
  std::string declarations;
  std::string calls;
  for (const std::string& mock : mocks) {
    declarations += fmt::format("MANX_UNITY_MOCK({})\n", mock);
    calls += fmt::format("  MANX_UNITY_CALL_MOCK({}, stage)\n", mock);
  }
  return fmt::format(
      "MANX_BEGIN_C\n{}MANX_UNITY_CALL_ORDER\nMANX_END_C\nvoid manx_unity_mocks(enum ManxMockStage stage) "
      "{{\n  MANX_UNITY_RESET_ORDER(stage)\n{}}}\n",
      declarations, calls);
}

}  // namespace

std::string write_unity_entries(const UnityProgram& program) {
  const fs::path path = fs::absolute(program.test_file).lexically_normal();
  const SourceFile source(read_file(path));
  const std::vector<UnityTest> tests = program.has_own_main && !has_conditional_main(source.code())
                                           ? std::vector<UnityTest>()
                                           : find_tests(source, program.test_file);
  const bool has_rows = std::ranges::any_of(tests, [](const UnityTest& test) { return !test.rows.empty(); });

  std::string text = "/* Written by `manx collect`. */\n";
  if (has_rows) text += directives_of(source, path.parent_path());
  text += "#include <manx/compat/unity.h>\n#include <manx/detail/unity_program.h>\n" + write_mocks(program);
  const auto place = [&](int line) { return fmt::format("#line {} {}\n", line, quote(path.string())); };
  const auto record_name = [&](const std::string& name) {
    return fmt::format("\"manx_{}_0dot_{}\"", suite_for_file(path), name);
  };
  if (program.has_own_main) text += place(1) + fmt::format("MANX_UNITY_OWN_MAIN({})\n", record_name("main"));

  if (program.has_own_main && !tests.empty()) text += "MANX_UNITY_SPARE_MAIN\n";

  size_t count = 0;
  for (const UnityTest& test : tests) {
    text += fmt::format("__attribute__((weak)) void {}({});\n", test.name, test.parameters);
    if (test.rows.empty())
      text += place(test.line) + fmt::format("MANX_UNITY_TEST(manx_unity_{0}, {1}, \"\", {2}, {2})\n",
                                             ++count, record_name(test.name), test.name);
    for (const std::string& row : test.rows) {
      text += place(test.line) + fmt::format(
                                     "static void manx_row_{0}(void) {{ {1}({2}); }} "
                                     "MANX_UNITY_TEST(manx_unity_{0}, {3}, {4}, manx_row_{0}, {1})\n",
                                     ++count, test.name, row, record_name(test.name), quote(row));
    }
  }
  return text;
}

}  // namespace manx
