#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>

#include "frameworks/unity/build_steps.hpp"
#include "frameworks/unity/compiled_file.hpp"
#include "frameworks/unity/row_source.hpp"
#include "frameworks/unity/step_files.hpp"
#include "linker/compiler_command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx::unity {
namespace {

namespace fs = std::filesystem;

bool is_among(const std::string& word, std::string_view words) {
  return contains(fmt::format(" {} ", words), fmt::format(" {} ", word));
}

// The user's command, taken apart so that it can be given another source or another job.
class Compilation {
 public:
  explicit Compilation(const Words& command) {
    const Words words = with_response_files(command, "");
    for (auto word = words.begin(); word != words.end(); ++word) {
      const bool has_value = word + 1 != words.end();
      if (*word == "-o" && has_value) {
        output = *++word;
      } else if (word->starts_with("-o") &&
                 word > words.begin() + static_cast<long>(place_of_compiler(words))) {
        output = word->substr(2);
      } else if (is_among(*word, "-MF -MT -MQ") && has_value) {
        dependency_options_.insert(dependency_options_.end(), {*word, *++word});
      } else if (word->starts_with("-M") || word->starts_with("-Wp,-M")) {
        dependency_options_.push_back(*word);
      } else if (is_among(*word, "-include -imacros") && has_value && word[1] != "-Xclang") {
        words_.insert(words_.end(), {*word, *++word});
      } else if (!word->starts_with('-') &&
                 is_among(fs::path(*word).extension(), ".c .cc .cpp .cxx .C .ino")) {
        source = *word;
      } else if (!is_among(*word, "-c -gsplit-dwarf")) {
        words_.push_back(*word);
      }
    }
    if (output.empty()) output = fs::path(source).filename().replace_extension(".o");
    // Only then has the object a symbol and a description for each function, and can the link drop one.
    add({"-g", "-fno-lto", "-ffunction-sections", "-fdata-sections"});
  }

  void add(const Words& options) { words_.insert(words_.end(), options.begin(), options.end()); }

  [[nodiscard]] bool mentions(std::string_view part) const {
    return std::ranges::any_of(
        words_, [&](const std::string& word) { return word.starts_with('-') && contains(word, part); });
  }

  // Returns whether it had the option.
  bool remove(const std::string& option) { return std::erase(words_, option) != 0; }

  // With its value, in the form that the driver takes or in that which CMake gives to Clang.
  void remove_with_value(const std::string& option) {
    for (auto found = std::ranges::find(words_, option); words_.end() - found > 1;
         found = std::ranges::find(words_, option)) {
      const bool is_passed_on = found != words_.begin() && found[-1] == "-Xclang" && words_.end() - found > 2;
      words_.erase(found - (is_passed_on ? 1 : 0), found + (is_passed_on ? 3 : 2));
    }
  }

  [[nodiscard]] CapturedRun run(const Words& job) const {
    Words command = words_;
    command.insert(command.end(), job.begin(), job.end());
    return run_captured(command);
  }

  [[nodiscard]] CapturedRun compile(Words options = {}) const {
    options.insert(options.end(), dependency_options_.begin(), dependency_options_.end());
    options.insert(options.end(), {"-c", source, "-o", output});
    return run(options);
  }

  // What the preprocessor writes, given `job`. Throws InputError.
  std::string preprocess(Words job, const std::string& into) const {
    job.insert(job.end(), {"-w", "-o", into});
    if (const CapturedRun done = run(job); done.status != 0) {
      throw InputError({source}, "the preprocessor failed: " + done.output, "correct what it reports");
    }
    return read_file(into);
  }

  [[nodiscard]] std::optional<linking::ObjectFile> object() const {
    std::vector<linking::ObjectFile> objects = linking::read_objects(output, [](auto...) { return true; });
    return objects.empty() ? std::nullopt : std::optional(std::move(objects.front()));
  }

  std::string source;
  std::string output;

 private:
  Words words_;
  Words dependency_options_;
};

// Manx's unity.h leaves a mark, and its unity_fixture.h does not use UnityTestRunner.
bool calls_real_unity(const linking::ObjectFile& object) {
  const bool has_mark = std::ranges::count(object.symbols, header_mark, &linking::ObjectSymbol::name) != 0;
  return std::ranges::any_of(object.symbols, [&](const linking::ObjectSymbol& symbol) {
    return !symbol.is_defined() && symbol.name.starts_with("Unity") &&
           (!has_mark || symbol.name == "UnityTestRunner");
  });
}

// A copy of Unity that the source finds by its own path wins over the include path. These options put Manx's
// header first, after any configuration, and the copy's include guard then hides it.
Words options_to_hide_unity(const Compilation& compilation, ScratchFolder& scratch) {
  const CapturedRun listing =
      compilation.run({"-E", "-H", compilation.source, "-o", scratch.path("preprocessed")});
  Words configuration;
  Words replacements;
  // Each header has a line, with a dot for each level of nesting.
  for (const std::string_view line : split(listing.output, "\n")) {
    const size_t space = line.find_first_not_of('.');
    if (space == 0 || space == npos || line[space] != ' ') continue;
    const fs::path path = line.substr(space + 1);
    if (path.filename() == "unity_config.h") configuration = {"-include", path};
    if (is_among(path.filename(), "unity.h unity_fixture.h") &&
        !path.parent_path().string().ends_with("manx/compat"))
      replacements.insert(replacements.end(), {"-include", "manx/compat" / path.filename()});
  }
  if (!replacements.empty())
    replacements.insert(replacements.begin(), configuration.begin(), configuration.end());
  return replacements;
}

std::vector<CompiledFunction> unoptimised_functions(Compilation compilation, const Words& options,
                                                    ScratchFolder& scratch) {
  compilation.output = scratch.path("unoptimised.o");
  compilation.add(options);
  if (compilation.run({"-w", "-O0", "-c", compilation.source, "-o", compilation.output}).status != 0)
    return {};
  const std::optional<linking::ObjectFile> object = compilation.object();
  if (!object || !includes_unity(*object)) return {};
  return read_compiled_file(*object).functions;
}

// Throws InputError if Clang leaves a test out of the object, because nothing uses it or its only user.
void refuse_unused_tests(const Compilation& compilation, std::string_view warnings, ScratchFolder& scratch) {
  std::vector<CompiledFunction> tests = unoptimised_functions(compilation, {"-femit-all-decls"}, scratch);
  std::erase_if(tests, [&](const CompiledFunction& function) {
    // A header's inline helpers draw no warning.
    const bool is_suspect = !function.is_included || (function.name.starts_with("test") &&
                                                      contains(warnings, fmt::format("'{}'", function.name)));
    return !is_suspect || !function.is_static || !function.is_plain() || !function.has_test_name() ||
           function.is_under_test;
  });
  if (tests.empty()) return;
  const std::vector<CompiledFunction> used = unoptimised_functions(compilation, {}, scratch);
  for (const CompiledFunction& test : tests) {
    if (std::ranges::count(used, test.symbol, &CompiledFunction::symbol) != 0) continue;
    throw InputError({test.file, test.line},
                     fmt::format("{} would not run: it is static, and nothing that runs calls it", test.name),
                     "run it from main, remove 'static', or put it under #if 0");
  }
}

// Clang has no option that keeps an unused static function in optimised code, but it can warn of one.
CapturedRun compile_with_clang(const Compilation& compilation, ScratchFolder& scratch) {
  Compilation with_warnings = compilation;
  const bool was_silent = with_warnings.remove("-w");
  with_warnings.add({"-Wunused-function", "-Wunused-variable", "-Wunused-const-variable"});
  CapturedRun run = with_warnings.compile();
  const bool has_unused = contains(run.output, "-Wunused-");
  if (has_unused) refuse_unused_tests(compilation, run.output, scratch);
  return has_unused || (was_silent && !run.output.empty()) ? compilation.compile() : run;
}

// `keeps_statics` makes a static test that nothing runs show, at every level of optimisation.
CapturedRun compile_with_manx(Compilation& compilation, bool keeps_statics, ScratchFolder& scratch) {
  const std::string version = keeps_statics ? compilation.run({"--version"}).output : "";
  // A test that GCC merges with an equal one has no line.
  if (contains(version, "Free Software")) compilation.add({"-fkeep-static-functions", "-fno-ipa-icf"});
  const auto compile = [&] {
    return contains(version, "clang") ? compile_with_clang(compilation, scratch) : compilation.compile();
  };
  CapturedRun run = compile();
  const std::optional<linking::ObjectFile> object = run.status == 0 ? compilation.object() : std::nullopt;
  if (run.status != 0 || (object && calls_real_unity(*object))) {
    if (const Words options = options_to_hide_unity(compilation, scratch); !options.empty()) {
      compilation.add(options);
      run = compile();
    }
  }
  if (run.status == 0) return run;
  // Old versions of Unity let an assertion end a block with no semicolon.
  compilation.add({"-DMANX_UNITY_BLOCKS"});
  const CapturedRun with_blocks = compile();
  return with_blocks.status == 0 ? with_blocks : run;
}

// RUN_TEST adds a count to it. It must not change with the folder or the output, since `manx link` may
// compile the file again.
size_t key_of_file(const std::string& source, const std::string& text) {
  return 1 + std::hash<std::string>()(fs::path(source).filename().string() + text) % (size_t{1} << 30);
}

// The text only saves a second compilation, where it shows that the file is part of the suite.
CapturedRun compile_any_file(Compilation& compilation, ScratchFolder& scratch) {
  const std::string text = read_file(compilation.source);
  // A precompiled header must see the same macros in every file.
  if (contains(text, "RUN_TEST") && !compilation.mentions("-pch"))
    compilation.add({fmt::format("-DMANX_UNITY_FILE_KEY={}", key_of_file(compilation.source, text))});
  if (!contains(text, "unity") && !contains(text, "TEST_")) {
    CapturedRun run = compile_with_manx(compilation, false, scratch);
    const std::optional<linking::ObjectFile> object = run.status == 0 ? compilation.object() : std::nullopt;
    if (!object || !includes_unity(*object)) return run;
  }
  return compile_with_manx(compilation, true, scratch);
}

// Most files have no rows, and are spared the search.
bool may_have_rows(const CompiledFile& file, const std::string& source) {
  const auto takes_rows = [](const CompiledFunction& any) {
    return any.has_test_name() && any.has_parameters;
  };
  const std::string text = read_file(source);
  return std::ranges::any_of(file.functions, takes_rows) || contains(text, "TEST_CASE") ||
         contains(text, "TEST_RANGE") || contains(text, "TEST_MATRIX");
}

std::vector<MarkedRows> find_rows(Compilation compilation, bool is_clang, ScratchFolder& scratch) {
  compilation.remove_with_value("-include-pch");
  const std::string name = "gathered" + fs::path(compilation.source).extension().string();
  const char* const unexpanded = is_clang ? "-frewrite-includes" : "-fdirectives-only";
  const std::string gathered =
      compilation.preprocess({"-E", unexpanded, compilation.source}, scratch.path(name));
  // Its text has been gathered, and its include guard would hide that.
  if (is_clang) compilation.remove_with_value("-include");
  Words job{"-E", "-P", scratch.write(name, with_marking_macros(gathered))};
  if (!is_clang) job.insert(job.end(), {"-fpreprocessed", unexpanded});
  return read_marks(compilation.preprocess(job, scratch.path("preprocessed")));
}

// A row's arguments may use anything of the test file, so the two are compiled as one.
void add_rows(const Compilation& compilation, CapturedRun& run, ScratchFolder& scratch) {
  const std::optional<linking::ObjectFile> object = compilation.object();
  if (!object || !includes_unity(*object)) return;
  const CompiledFile file = read_compiled_file(*object);
  if (!file.rows.empty() || !may_have_rows(file, compilation.source)) return;
  const std::vector<MarkedRows> marks = find_rows(compilation, file.is_from_clang, scratch);
  if (marks.empty()) return;
  const fs::path source = fs::absolute(compilation.source).lexically_normal();
  const std::string whole =
      scratch.write(source.filename(), fmt::format("#undef MANX_UNITY_FILE_KEY\n#include \"{}\"\n{}",
                                                   source.string(), write_row_functions(marks, file)));
  // The object names it as its source, so `manx link` may compile it again.
  scratch.keep(whole);
  // The first compilation has given the warnings and the dependencies.
  const CapturedRun with_rows = compilation.run({"-w", "-c", whole, "-o", compilation.output});
  run = {with_rows.status, run.output + with_rows.output};
}

}  // namespace

CapturedRun compile_step(const Words& command) {
  Compilation compilation(command);
  if (std::error_code missing; !fs::is_regular_file(compilation.source, missing))
    return run_captured(command);
  ScratchFolder scratch(compilation.output);
  try {
    CapturedRun run = compile_any_file(compilation, scratch);
    if (run.status == 0) add_rows(compilation, run, scratch);
    if (run.status != 0) remove_output(compilation.output);
    return run;
  } catch (const Error&) {
    remove_output(compilation.output);
    throw;
  }
}

}  // namespace manx::unity
