// test_evidence.hpp: tells tests from functions that only have their names, by what calls what.
//
// The code under test may have a test_pattern_on(), and a test may leave all its assertions to helpers.
#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "frameworks/unity/compiled_file.hpp"
#include "frameworks/unity/reference_graph.hpp"

namespace manx::unity {

// Stricter than Unity's rule: "test_pin" and "shouldWork", but not "special".
bool starts_with_test_word(std::string_view name);

bool is_named_like_test_file(const std::string& path);

class TestEvidence {
 public:
  explicit TestEvidence(const std::vector<const linking::ObjectFile*>& objects);

  // Whether the source at `path`, which has no assertion of Unity's in it, is a file of tests.
  [[nodiscard]] bool holds_tests(const linking::ObjectFile& object, const CompiledFile& file,
                                 const std::string& path) const;

  // Whether a hand-written main would run it as a test: from a table, by its address, or with its own
  // RUN_TEST.
  [[nodiscard]] bool is_offered_to_main(const linking::ObjectFile& object,
                                        const CompiledFunction& test) const;

 private:
  using Node = ReferenceGraph::Node;

  [[nodiscard]] bool is_mocked(Node function) const;
  [[nodiscard]] bool is_stub(Node function) const;
  [[nodiscard]] bool is_table_of_main(Node data, int depth) const;

  ReferenceGraph graph_;
  // The functions that can come to an assertion, but not only through a stand-in for the code under test.
  ReferenceGraph::Nodes asserting_;
  ReferenceGraph::Nodes running_;  // those that can come to run a test
};

}  // namespace manx::unity
