#include "frameworks/unity/test_evidence.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "support/text.hpp"

namespace manx::unity {
namespace {

bool is_test_symbol(std::string_view symbol) { return starts_with_test_word(name_of_symbol(symbol)); }

// CMock's function_CMockExpect and the like are for tests alone.
bool is_assertion(std::string_view symbol) {
  return symbol == "manx_unity_stop" || symbol == "manx_unity_say" || symbol == "manx_unity_ignore" ||
         is_stopping_check(symbol) || contains(symbol, "_CMock");
}

bool is_c_assertion(const ReferenceGraph::Reference& reference) {
  return reference.other->name.starts_with("__assert");
}

bool concludes_test(const ReferenceGraph::Reference& reference) {
  return reference.other->name == "UnityConcludeTest";
}

bool is_in_test_folder(const std::string& path) {
  const std::string folder = lower_case(std::filesystem::path(path).parent_path().filename().string());
  return folder == "test" || folder == "tests";
}

}  // namespace

bool starts_with_test_word(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  return std::ranges::any_of(
      std::array<std::string_view, 3>{"test", "spec", "should"}, [&](std::string_view word) {
        return name.starts_with(word) &&
               (name == word || std::islower(static_cast<unsigned char>(name[word.size()])) == 0);
      });
}

bool is_named_like_test_file(const std::string& path) {
  const std::string name = lower_case(std::filesystem::path(path).filename().string());
  return name.starts_with("test") || contains(name, "_test.") || contains(name, "_tests.");
}

TestEvidence::TestEvidence(const std::vector<const linking::ObjectFile*>& objects)
    : graph_(objects),
      asserting_(
          graph_.reaching(is_assertion, [this](Node any) { return !is_mocked(any) && !is_stub(any); })),
      running_(graph_.reaching(runs_a_test, [](Node /*any*/) { return true; })) {}

bool TestEvidence::is_mocked(Node function) const {
  return !function->is_local && graph_.has_global_starting(function->name + "_CMock");
}

// The suite defines it for code under test: a file that has neither unity.h nor the name of a test calls it.
bool TestEvidence::is_stub(Node function) const {
  const linking::ObjectFile* home = graph_.object_of(function);
  return !function->is_local && std::ranges::any_of(graph_.users_of(function), [&](const auto& user) {
    const linking::ObjectFile* object = graph_.object_of(user.other);
    return object != home && !includes_unity(*object) &&
           std::ranges::none_of(object->symbols, [](const auto& any) {
             return any.is_function && any.is_defined() && is_test_symbol(any.name);
           });
  });
}

bool TestEvidence::holds_tests(const linking::ObjectFile& object, const CompiledFile& file,
                               const std::string& path) const {
  Node const first = object.symbols.data();
  ReferenceGraph::Nodes own;
  for (const CompiledFunction& function : file.functions) {
    if (function.file == path) own.insert(first + function.index);
  }
  bool has_checking_test = false;
  bool is_tested = false;
  bool is_tested_through_stub = false;
  for (const CompiledFunction& function : file.functions) {
    if (function.file != path) continue;
    const Node node = first + function.index;
    const auto is_outside_test = [&](const CompiledFunction& any) {
      return any.file != path && any.has_test_name() && function.hosts.contains(any.symbol);
    };
    const bool is_called_by_test =
        std::ranges::any_of(graph_.users_of(node),
                            [&](const auto& user) {
                              return !own.contains(user.other) && !running_.contains(user.other) &&
                                     is_test_symbol(user.other->name);
                            }) ||
        (!function.hosts.empty() && std::ranges::any_of(file.functions, is_outside_test));
    is_tested |= is_called_by_test;
    is_tested_through_stub |= is_called_by_test && asserting_.contains(node);
    if (is_called_by_test || !function.is_plain() || !starts_with_test_word(function.name)) continue;
    if (graph_.users_of(node).empty() && std::ranges::any_of(graph_.used_by(node), is_c_assertion))
      return true;
    has_checking_test |= asserting_.contains(node);
  }
  const bool is_named = is_named_like_test_file(path);
  // If the tests of another file come to an assertion through this one, that assertion is probably a stub's.
  if (has_checking_test) return !is_tested_through_stub || is_named || is_in_test_folder(path);
  return is_named && !is_tested && path != file.source;
}

bool TestEvidence::is_table_of_main(Node data, int depth) const {
  return !data->is_function && depth != 0 &&
         std::ranges::any_of(graph_.users_of(data), [&](const auto& user) {
           return running_.contains(user.other) || is_table_of_main(user.other, depth - 1);
         });
}

bool TestEvidence::is_offered_to_main(const linking::ObjectFile& object, const CompiledFunction& test) const {
  constexpr int max_table_depth = 4;
  const Node node = &object.symbols[test.index];
  // One that runs tests is a group.
  if (running_.contains(node)) return false;
  const auto has_own_run_test = [&](Node caller) {
    return std::ranges::any_of(graph_.used_by(caller), concludes_test);
  };
  for (const auto& [user, is_call] : graph_.users_of(node)) {
    if (is_table_of_main(user, max_table_depth)) return true;
    // Main may also install a handler that has such a name.
    if (running_.contains(user) && asserting_.contains(node) && (!is_call || has_own_run_test(user)))
      return true;
  }
  return !test.hosts.empty() && asserting_.contains(node) && std::ranges::any_of(running_, [&](Node any) {
    return test.hosts.contains(any->name) && has_own_run_test(any);
  });
}

}  // namespace manx::unity
