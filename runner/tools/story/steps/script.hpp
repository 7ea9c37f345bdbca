// script.hpp: splits the chosen cases into those that the images run, those that need a person and those that
// lack code, and writes the test list for the first.
#pragma once
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "support/error.hpp"
#include "tools/story/design/case.hpp"
#include "tools/story/steps/step_library.hpp"

namespace manx::story {

class Script {
 public:
  // A case with an undefined step goes to the person, if there is one. Throws InputError.
  Script(const Backlog& backlog, const Cases& cases, const std::vector<std::string>& images, bool has_person);

  // A case that cannot run, and its first step that has no code.
  struct Undefined {
    const Case* test;
    Case::Step step;
  };

  [[nodiscard]] const std::string& test_list() const { return test_list_; }
  [[nodiscard]] const Cases& by_hand() const { return by_hand_; }
  [[nodiscard]] const std::vector<Undefined>& undefined() const { return undefined_; }

  [[nodiscard]] const std::deque<StepLibrary>& libraries() const { return libraries_; }

  // An error for each undefined step, and C to paste. Empty if there are none.
  [[nodiscard]] std::string undefined_text() const;

  // For each call of a case in the test list, the number of its step, from 1. A hook has 0.
  [[nodiscard]] std::vector<size_t> steps_of_calls(const Case& test) const;

 private:
  struct Binding {
    Calls calls;
    bool is_for_person = false;
  };

  const Binding& bind(const Case::Step& step);
  [[nodiscard]] Calls hook_calls(const Case& test, TagHook when) const;
  void add(const Case& test);

  bool has_person_;
  std::deque<StepLibrary> libraries_;
  std::unordered_map<const Sentence*, Binding> bindings_;
  std::string test_list_;
  size_t line_count_ = 0;
  Cases by_hand_;
  std::vector<Undefined> undefined_;
  std::vector<InputError> errors_;
  std::vector<InputError> undefined_steps_;
  std::set<std::pair<const Story*, int>> faulty_lines_;
  std::set<std::pair<const Story*, int>> undefined_lines_;
  std::map<std::string, std::string> snippets_;
};

}  // namespace manx::story
