#include "frameworks/unity/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "frameworks/unity/reference_graph.hpp"
#include "frameworks/unity/test_evidence.hpp"
#include "image/symbol_names.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::unity {
namespace {

using linking::ObjectFile;
using linking::ObjectSymbol;

bool defines(const ObjectFile& object, const std::string& name) {
  const ObjectSymbol* symbol = object.global(name);
  return symbol != nullptr && symbol->is_defined();
}

bool uses(const ObjectFile& object, const std::string& name) {
  const ObjectSymbol* symbol = object.global(name);
  return symbol != nullptr && !symbol->is_defined();
}

bool defines_any(const ObjectFile& object, const std::function<bool(const std::string&)>& is_wanted) {
  return std::ranges::any_of(object.symbols, [&](const ObjectSymbol& symbol) {
    return symbol.is_defined() && !symbol.is_local && is_wanted(symbol.name);
  });
}

std::string name_of_object(const ObjectFile& object) {
  return object.member.empty() ? object.path : fmt::format("{}({})", object.path, object.member);
}

// The fixture add-on's TEST(group, name) defines TEST_group_name_, and TEST_group_name_run to run it.
bool is_fixture_test(const CompiledFunction& function, const std::unordered_set<std::string>& names) {
  return function.name.starts_with("TEST_") && function.name.ends_with('_') &&
         names.contains(function.name + "run") && !names.contains(function.name + "ignore");
}

// unity.c, or the fixture or memory add-on. The layer has none of these symbols.
bool is_unity_itself(const ObjectFile& object) {
  return (defines(object, "UnityFail") && defines(object, "UnityBegin")) ||
         defines(object, "UnityTestRunner") ||
         (defines(object, "UnityMalloc_EndTest") && uses(object, "UnityFail"));
}

class ProgramReader {
 public:
  explicit ProgramReader(const std::vector<ObjectFile>& objects) {
    for (const ObjectFile& object : objects) {
      if (defines(object, "manx_unity_stop")) {
        has_layer_ = true;
        continue;
      }
      if (is_unity_itself(object)) {
        if (object.member.empty()) program_.objects_of_unity.push_back(object.path);
        continue;
      }
      program_.may_read_names |= uses(object, "Unity");
      if (object.kind == ObjectFile::Kind::shared) {
        shared_libraries_.push_back(&object);
        continue;
      }
      objects_.push_back(&object);
      for (const ObjectSymbol& symbol : object.symbols) {
        if (!symbol.is_defined()) used_.insert(symbol.name);
      }
    }
  }

  Program read() {
    for (const ObjectFile* object : objects_) refuse_other_header(*object);
    for (const ObjectFile* library : shared_libraries_) refuse_other_header(*library);
    find_runner();
    // In a Ceedling project, <manx/detail/ceedling_test.h> marks the one file that has tests.
    const ObjectFile* test_file = find_mark("manx_has_all_tests");
    const ObjectFile* only_own_tests = find_mark("manx_includes_no_tests");
    for (const ObjectFile* object : objects_) {
      if (defines(*object, "CExceptionFrames"))
        program_.exception_frame_bytes = size_of_symbol(*object, "CExceptionFrames");
      program_.has_suite_teardown |= defines(*object, "suiteTearDown");
      bool may_have_tests = includes_unity(*object) || looks_like_test_file(*object);
      const auto is_of_mock = [](const std::string& name) { return contains(lower_case(name), "mock"); };
      const auto is_of_test = [](const std::string& name) {
        return starts_with_test_word(name_of_symbol(name));
      };
      const bool is_doubtful = !may_have_tests && defines_any(*object, is_of_test);
      if (!may_have_tests && !is_doubtful && !defines_any(*object, is_of_mock)) continue;
      CompiledFile file = read_compiled_file(*object);
      may_have_tests |= is_doubtful && evidence().holds_tests(*object, file, file.source);
      if (is_doubtful || may_have_tests) may_have_tests |= find_included_tests(*object, file, may_have_tests);
      take_mocks(file, may_have_tests);
      // Ceedling does not look for tests in the files that a test file includes.
      for (CompiledFunction& function : file.functions)
        function.is_under_test |= object == only_own_tests && function.is_included;
      if (may_have_tests && (test_file == nullptr || object == test_file)) take_tests(*object, file);
      program_.runs.insert(program_.runs.end(), file.runs.begin(), file.runs.end());
      if (object == runner_) program_.runner_source = file.source.empty() ? object->path : file.source;
    }
    program_.has_exceptions = used_.contains("CExceptionFrames") || used_.contains("Throw");
    program_.leaves_exceptions = find_mark("manx_leaves_exceptions") != nullptr;
    std::ranges::stable_sort(program_.tests, {}, [](const CompiledTest& test) {
      return std::tie(test.function.file, test.function.line);
    });
    refuse_what_cannot_run();
    return std::move(program_);
  }

 private:
  const ObjectFile* find(const std::function<bool(const ObjectFile&)>& is_wanted) const {
    const auto found = std::ranges::find_if(objects_, [&](const ObjectFile* any) { return is_wanted(*any); });
    return found != objects_.end() ? *found : nullptr;
  }

  [[nodiscard]] const ObjectFile* find_mark(std::string_view name) const {
    return find([&](const ObjectFile& any) {
      return std::ranges::count(any.symbols, name, &ObjectSymbol::name) != 0;
    });
  }

  // Most programs never need it.
  const TestEvidence& evidence() { return evidence_ ? *evidence_ : evidence_.emplace(objects_); }

  // Marks the functions of each included file as tests or as code under test. Returns whether it found tests.
  bool find_included_tests(const ObjectFile& object, CompiledFile& file, bool is_of_suite) {
    std::map<std::string, bool> holds_tests;
    for (CompiledFunction& function : file.functions) {
      const bool is_doubtful = function.is_under_test || (!is_of_suite && function.is_included);
      if (is_doubtful && function.has_test_name() && !holds_tests.contains(function.file))
        holds_tests[function.file] = evidence().holds_tests(object, file, function.file);
    }
    for (CompiledFunction& function : file.functions) {
      const auto found = holds_tests.find(function.file);
      function.is_under_test =
          found != holds_tests.end() ? !found->second : function.is_under_test || !is_of_suite;
    }
    return std::ranges::any_of(holds_tests, [](const auto& any) { return any.second; });
  }

  // In C or in C++.
  [[nodiscard]] std::string symbol_for(const std::string& name) const {
    for (const std::string& symbol : {name, fmt::format("_Z{}{}v", name.size(), name)}) {
      if (find([&](const ObjectFile& object) { return defines(object, symbol); }) != nullptr) return symbol;
    }
    return "";
  }

  // Whether the function is defined, and no definition of it refers to anything.
  [[nodiscard]] bool is_empty(const std::string& symbol) const {
    const auto has_work_in_it = [&](const ObjectFile& object) {
      if (!defines(object, symbol)) return false;
      const ObjectSymbol& function = *std::ranges::find(object.symbols, symbol, &ObjectSymbol::name);
      return object.kind != ObjectFile::Kind::object || !ReferenceGraph({&object}).used_by(&function).empty();
    };
    return !symbol.empty() && find(has_work_in_it) == nullptr;
  }

  void find_runner() {
    main_ = find([](const ObjectFile& object) { return defines(object, "main"); });
    program_.has_main = main_ != nullptr;
    is_served_ =
        find([](const ObjectFile& object) {
          const auto is_of_manx = [](const std::string& name) { return name.starts_with("manx_"); };
          return uses(object, "manx_main") && (defines(object, "main") || !defines_any(object, is_of_manx));
        }) != nullptr;
    const auto begins = [](const ObjectFile& object) {
      return uses(object, "UnityBegin") || uses(object, "UnityMain");
    };
    const auto runs = [](const ObjectFile& object) {
      return std::ranges::any_of(
          object.symbols, [](const ObjectSymbol& any) { return !any.is_defined() && runs_a_test(any.name); });
    };
    runner_ = main_ != nullptr && begins(*main_) ? main_ : find(begins);
    if (runner_ == nullptr && main_ != nullptr) runner_ = find(runs);
    if (is_served_) runner_ = nullptr;
    program_.has_own_runner = runner_ != nullptr;
    if (runner_ == nullptr) return;
    program_.has_empty_loop = is_empty(symbol_for("loop"));
    if (main_ != nullptr) return;
    program_.loop_symbol = symbol_for("loop");
    program_.setup_symbol = symbol_for(program_.loop_symbol.empty() ? "app_main" : "setup");
  }

  // With Unity's own header, assertions call functions that the layer has as macros.
  void refuse_other_header(const ObjectFile& object) const {
    const auto is_wanted = [&](const std::string& name) {
      return used_.contains(name) || name_of_symbol(name).starts_with("test");
    };
    if (!object.member.empty() && !defines_any(object, is_wanted)) return;
    for (const ObjectSymbol& symbol : object.symbols) {
      const std::string& name = symbol.name;
      if (symbol.is_defined() ||
          !(name.starts_with("UnityAssert") || name == "UnityFail" || name == "UnityIgnore") ||
          find([&](const ObjectFile& any) { return defines(any, name); }) != nullptr)
        continue;
      throw InputError(
          {name_of_object(object)},
          fmt::format("it calls {}, so it was compiled with Unity's own unity.h", printable(name)),
          "list its source among the suite's SOURCES, or compile it through 'manx collect --'");
    }
  }

  // Its tests may leave all assertions to other files. The code under test can have names like test_mode
  // too, so it takes more than one name.
  [[nodiscard]] bool looks_like_test_file(const ObjectFile& object) const {
    if (!object.member.empty()) return false;
    if (defines(object, "setUp") || defines(object, "tearDown")) return true;
    if (defines_any(object, [&](const std::string& symbol) { return used_.contains(symbol); })) return false;
    const auto is_other_function = [](const ObjectSymbol& symbol) {
      return symbol.is_function && symbol.is_defined() && !symbol.is_local && !symbol.is_inline &&
             !name_of_symbol(symbol.name).starts_with("test_");
    };
    return is_named_like_test_file(object.path) || std::ranges::none_of(object.symbols, is_other_function);
  }

  // CMock gives each mock NAME_Init, NAME_Verify and NAME_Destroy.
  void take_mocks(const CompiledFile& file, bool has_assertions) {
    std::map<std::string, std::string> symbols;
    for (const CompiledFunction& function : file.functions) {
      if (!function.is_static && function.is_plain() && !(function.is_under_test && function.is_included))
        symbols.emplace(function.name, function.symbol);
    }
    for (const auto& [name, symbol] : symbols) {
      if (!name.ends_with("_Verify") || (!has_assertions && !contains(lower_case(name), "mock"))) continue;
      const std::string stem = name.substr(0, name.rfind('_'));
      const auto init = symbols.find(stem + "_Init");
      const auto destroy = symbols.find(stem + "_Destroy");
      if (init != symbols.end() && destroy != symbols.end() && mock_names_.insert(stem).second)
        program_.mocks.push_back({init->second, symbol, destroy->second});
    }
  }

  void take_tests(const ObjectFile& object, const CompiledFile& file) {
    std::unordered_set<std::string> names;
    for (const CompiledFunction& function : file.functions) names.insert(function.name);
    std::unordered_map<std::string, std::vector<CompiledRow>> rows;
    for (const CompiledRow& row : file.rows) rows[row.test_symbol].push_back(row);

    std::vector<CompiledTest> lookalikes;
    bool is_test_file = &object == runner_;
    // Unity's generator would run every test of such a file, whoever else calls it.
    const bool has_uncalled_test = std::ranges::any_of(file.functions, [&](const CompiledFunction& any) {
      return !any.is_static && any.is_plain() && !any.is_under_test && any.has_test_name() &&
             !used_.contains(any.symbol);
    });
    for (CompiledFunction function : file.functions) {
      const bool is_of_fixture = is_fixture_test(function, names);
      if ((!function.has_test_name() || function.is_under_test) && !is_of_fixture) continue;
      if (file.source.empty() && !function.is_static && !used_.contains(function.symbol)) {
        throw InputError(
            {name_of_object(object)},
            fmt::format("cannot tell whether {} is a test, without debug information", function.name),
            "compile this file with -g and -fno-lto");
      }
      const std::vector<CompiledRow>& its_rows = rows[function.symbol];
      if (its_rows.empty() && (!function.is_plain() || function.is_static)) {
        if (!function.is_included || function.name.starts_with("test"))
          lookalikes.push_back({function, file.source});
        continue;
      }
      // In any other file, one that another file calls is that file's helper, unless it has rows.
      const bool is_called = its_rows.empty() && used_.contains(function.symbol) && !has_uncalled_test;
      is_test_file |= !is_called || program_.has_own_runner;
      if (program_.has_own_runner || is_of_fixture || is_called) {
        // The functions of its rows may have inlined it.
        function.was_inlined &= its_rows.empty();
        leave_to_suite(object, {function, file.source});
      } else if (its_rows.empty()) {
        program_.tests.push_back({function, file.source});
      } else {
        for (const CompiledRow& row : its_rows) program_.tests.push_back({function, file.source, row});
      }
    }
    // A file of helpers, or a header, may well offer more than this program needs.
    for (const CompiledTest& test : lookalikes) {
      const CompiledFunction& function = test.function;
      if (function.is_plain() || (is_test_file && !function.is_included && !function.is_static))
        leave_to_suite(object, test);
    }
  }

  void leave_to_suite(const ObjectFile& object, const CompiledTest& test) {
    program_.left_to_suite.push_back(test);
    const CompiledFunction& function = test.function;
    if (program_.has_own_runner && function.is_plain() && function.has_test_name() &&
        evidence().is_offered_to_main(object, function))
      program_.offered.push_back(test);
  }

  void refuse_what_cannot_run() const {
    if (!has_layer_ &&
        find([](const ObjectFile& any) { return any.kind == ObjectFile::Kind::intermediate; }) == nullptr) {
      throw InputError({}, "the link command lacks Manx's Unity layer",
                       "add $(MANX_UNITY_OBJECTS), or the objects of share/manx/src/compat");
    }
    const auto is_manx_test = [](const std::string& name) { return parse_test_symbol(name).has_value(); };
    const ObjectFile* mixed =
        find([&](const ObjectFile& object) { return defines_any(object, is_manx_test); });
    if (runner_ != nullptr && mixed != nullptr) {
      throw InputError({name_of_object(*mixed)},
                       "its Manx tests would not run under a Unity suite's own main",
                       "build them as an image of their own");
    }
    if (runner_ != nullptr) return;
    if (main_ != nullptr && !is_served_) {
      throw InputError({name_of_object(*main_)},
                       "no test would run: this file's main does not call UNITY_BEGIN",
                       "leave its main out of the test build, or call manx_main() from it");
    }
    if (program_.tests.empty() && program_.left_to_suite.empty() && mixed == nullptr) {
      throw InputError(
          {}, "the program has no tests: nothing like void test_something(void) was compiled",
          "check its #if lines. If the file is a helper, set its property MANX_UNITY_PROGRAM to OFF");
    }
  }

  std::vector<const ObjectFile*> objects_;
  std::vector<const ObjectFile*> shared_libraries_;
  std::unordered_set<std::string> used_;
  std::set<std::string> mock_names_;
  const ObjectFile* main_ = nullptr;
  const ObjectFile* runner_ = nullptr;
  bool has_layer_ = false;
  bool is_served_ = false;  // something calls manx_main
  std::optional<TestEvidence> evidence_;
  Program program_;
};

InputError unreached(const Program& program, const CompiledFunction& function, size_t other_count) {
  std::string_view why = "no RUN_TEST that main reaches names it";
  std::string_view next = "run it from main, or put it under #if 0";
  if (function.name.starts_with("TEST_")) {
    why = "no RUN_TEST_CASE that main reaches names it";
  } else if (function.has_parameters || function.returns_value) {
    why = function.returns_value ? "it returns a value, and nothing calls it"
                                 : "it has parameters, and no TEST_CASE or call that is reached";
    next = "make it void, with (void) or a TEST_CASE. If it is an unused helper, remove or rename it";
  } else if (!program.has_own_runner) {
    why = function.is_static ? "it is static, and nothing calls it" : "the code that calls it never runs";
    next = function.is_static ? "remove 'static', or put it under #if 0" : "remove that call";
  }
  const std::string others = other_count != 0 ? fmt::format(". Nor would {} more", other_count) : "";
  return {{function.file, function.line},
          fmt::format("{} would not run: {}{}", function.name, why, others),
          next};
}

}  // namespace

Program read_program(const std::vector<ObjectFile>& objects) { return ProgramReader(objects).read(); }

void refuse_unreached_tests(const Program& program, const ElfFile& image) {
  // Static tests of several files may share a name.
  std::unordered_map<std::string_view, int> copies;
  for (const Symbol& function : image.functions()) {
    const std::string_view whole = function.name.substr(0, function.name.find('.'));
    if (!function.name.ends_with(".cold")) ++copies[whole];
  }
  const auto is_linked = [all = copies](const std::string& host) {
    return host.empty() || all.contains(host);
  };
  std::vector<const CompiledFunction*> missing;
  for (const CompiledTest& test : program.left_to_suite) {
    const std::set<std::string>& hosts = test.function.hosts;
    const bool runs_inlined =
        test.function.was_inlined && (hosts.empty() || std::ranges::any_of(hosts, std::cref(is_linked)));
    if (!runs_inlined && --copies[test.function.symbol] < 0) missing.push_back(&test.function);
  }
  // The runner refuses a stripped image.
  if (missing.empty() || image.functions().empty()) return;
  const auto place = [](const CompiledFunction* function) {
    return std::tie(function->file, function->line);
  };
  throw unreached(program, *std::ranges::min(missing, {}, place), missing.size() - 1);
}

}  // namespace manx::unity
