#include "tools/model/commands/model_choice.hpp"

#include <fmt/format.h>

#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/model/graphwalker/drawing.hpp"
#include "tools/model/spec/usage.hpp"
#include "tools/model/tml/flatten.hpp"

namespace manx::model {

Command ModelChoice::added_to(Command command) {
  command.options.insert(
      command.options.begin(),
      {text_option("MODEL", "", "A TML file, a GraphWalker JSON file or a specification", path),
       text_option("--key", "NAME", "TML: use the probabilities that have this key", options.key),
       {"--end", "NAME", "GraphWalker: a case ends at this vertex; may be repeated",
        [this](const std::string& name) { options.ends.push_back(name); }},
       count_option("--length", "Stop cases by chance, after N steps on average", 1, options.length)});
  return command;
}

Model ModelChoice::load() const {
  const std::string text = read_text_file(path);
  const std::string start = lower_case(trim(text).substr(0, 13));
  const std::string name = lower_case(path);
  const bool is_json = name.ends_with(".json") || start.starts_with('{');
  const bool is_specification =
      name.ends_with(".spec") ||
      (!name.ends_with(".tml") && (start.starts_with('#') || start == "specification"));
  if (!options.ends.empty() && !is_json)
    throw InputError({path}, "--end is for GraphWalker models", "leave it out: this format names its end");
  if (!options.key.empty() && (is_json || is_specification))
    throw InputError({path}, "--key is for TML models", "leave it out");
  Model model = (is_json            ? read_graphwalker
                 : is_specification ? derive_model
                                    : read_tml)(text, path, options);
  if (model.cut_chance > noticeable_cut_chance) {
    warn({path},
         fmt::format(
             "the variables have more values than can be explored, so {:.2g}% of random cases end early",
             model.cut_chance * 100),
         "bound the counters, or lower --length");
  }
  return model;
}

std::string length_remark(const Model& model) {
  return model.mean_length == 0
             ? ""
             : fmt::format("; each step ends its case with the chance 1/{}", model.mean_length);
}

}  // namespace manx::model
