// step_library.hpp: an image's GIVENs, WHENs, THENs and hooks, and the calls that a story makes of them.
#pragma once
#include <functional>
#include <map>
#include <set>
#include <unordered_map>

#include "image/image.hpp"
#include "tools/story/design/case.hpp"
#include "tools/story/design/story_files.hpp"
#include "tools/story/gherkin/tag_expression.hpp"
#include "tools/story/steps/enum_names.hpp"
#include "tools/story/steps/expression.hpp"

namespace manx::story {

// Lines of a test list: one, or one for each row of the step's table.
using Calls = std::vector<std::string>;

class StepLibrary {
 public:
  explicit StepLibrary(const std::string& image_path);  // throws InputError

  [[nodiscard]] const Image& image() const { return image_; }

  bool has_code_for(const std::string& text) { return !matching(text).empty(); }

  // Empty if no code matches. Throws InputError if several do, or if the values do not fit the parameters.
  Calls calls_for(const Sentence& sentence, Place place);

  // The hooks that the case's tags ask for. Those after it go in reverse order.
  [[nodiscard]] Calls hook_calls(const Case& test, TagHook when) const;

  // Throws InputError for a hook that misses one of these tags by a slip, and so would never run.
  void check_hook_tags(const Backlog& backlog) const;

  // Throws InputError for a hook that none of the cases would run, unless a nearby story might.
  void refuse_idle_hooks(const std::vector<Case>& cases,
                         const std::function<const NearbyTags&()>& tags_nearby) const;

 private:
  struct Definition {
    const Test* test;
    Expression expression;
    std::set<size_t> named_values;  // those whose {type} is their enum
  };
  struct Hook {
    const Test* test;
    TagExpression tags;
  };

  void add_definition(const Test& test, const std::string& sentence);
  void add_hook(const Test& test, const std::string& tags);
  // Null unless the parameter is an enum.
  const EnumNames* names_of(const Test& test, size_t index);
  const std::vector<const Definition*>& matching(const std::string& text);

  Image image_;
  std::vector<Definition> definitions_;
  std::vector<Hook> hooks_;
  std::map<const Parameter*, EnumNames> enum_names_;
  std::unordered_map<std::string, std::vector<const Definition*>> matches_;
};

}  // namespace manx::story
