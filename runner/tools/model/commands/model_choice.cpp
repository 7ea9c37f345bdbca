#include "tools/model/commands/model_choice.hpp"

#include <fmt/format.h>

#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/model/graphwalker/drawing.hpp"
#include "tools/model/spec/usage.hpp"
#include "tools/model/tml/flatten.hpp"

namespace manx::model {

ModelFormat format_of(const std::string& path, std::string_view text) {
  const std::string start = lower_case(trim(text).substr(0, 13));
  const std::string name = lower_case(path);
  if (name.ends_with(".json") || name.ends_with(".graphml") || start.starts_with('{') ||
      start.starts_with('<'))
    return ModelFormat::graphwalker;
  const bool is_specification =
      name.ends_with(".spec") ||
      (!name.ends_with(".tml") && (start.starts_with('#') || start == "specification"));
  return is_specification ? ModelFormat::specification : ModelFormat::tml;
}

bool is_usage_model(const std::string& path, std::string_view text) {
  return lower_case(path).ends_with(".tml") || format_of(path, text) == ModelFormat::graphwalker;
}

Specification read_specification(const std::string& path) {
  const std::string text = read_text_file(path);
  if (is_usage_model(path, text))
    throw InputError({path}, "this is a usage model, not a specification, so it has no responses",
                     "use 'manx model analyze', 'doc' or 'cover'");
  return parse_specification(text, path);
}

Command ModelChoice::added_to(Command command) {
  command.options.insert(
      command.options.begin(),
      {text_option("MODEL", "", "A specification, a TML file, or GraphWalker's JSON or GraphML", path),
       text_option("--key", "NAME", "TML: use the probabilities that have this key", options.key),
       {"--with", "FILE", "GraphWalker: a model that shares states with it; may be repeated",
        [this](const std::string& file) { options.others.push_back(file); }},
       text_option("--start", "NAME", "GraphWalker: a case starts at this vertex or edge", options.start),
       {"--end", "NAME", "GraphWalker: a case ends at this vertex; may be repeated",
        [this](const std::string& name) { options.ends.push_back(name); }},
       count_option("--length", "Stop cases by chance, after N steps on average", 1, options.length)});
  return command;
}

Model ModelChoice::load() const { return load(read_text_file(path)); }

void ModelChoice::refuse_foreign_options(ModelFormat format) const {
  if (format != ModelFormat::graphwalker &&
      !(options.ends.empty() && options.start.empty() && options.others.empty())) {
    throw InputError({path},
                     fmt::format("{} is for GraphWalker models", !options.ends.empty()    ? "--end"
                                                                 : !options.start.empty() ? "--start"
                                                                                          : "--with"),
                     "leave it out: in this format, the file says it all");
  }
  if (!options.key.empty() && format != ModelFormat::tml)
    throw InputError({path}, "--key is for TML models", "leave it out");
}

Model ModelChoice::load(std::string_view text) const {
  const ModelFormat format = format_of(path, text);
  refuse_foreign_options(format);
  Model model = (format == ModelFormat::graphwalker     ? read_graphwalker
                 : format == ModelFormat::specification ? derive_model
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

std::string size_remark(const Model& model) {
  return fmt::format("{}: {}, {}{}", printable(model.name), count_of(model.states.size(), "state"),
                     count_of(model.arcs.size(), "arc"), length_remark(model));
}

std::string length_remark(const Model& model) {
  return model.mean_length == 0
             ? ""
             : fmt::format("; each step ends its case with the chance 1/{}", model.mean_length);
}

}  // namespace manx::model
