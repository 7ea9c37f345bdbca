// model_choice.hpp: the usage model that a command line names, in any format.
#pragma once
#include "cli/command.hpp"
#include "tools/model/spec/specification.hpp"

namespace manx::model {

enum class ModelFormat : uint8_t { specification, tml, graphwalker };

ModelFormat format_of(const std::string& path, std::string_view text);

// Where a specification is expected, a file is taken for one unless it is plainly something else.
bool is_usage_model(const std::string& path, std::string_view text);

// Throws InputError, also for a usage model.
Specification read_specification(const std::string& path);

struct ModelChoice {
  std::string path;
  ModelOptions options;

  // Puts the model and its options before those that `command` has.
  Command added_to(Command command);

  // Warns if its variables could not all be explored. Throws InputError.
  [[nodiscard]] Model load() const;
  [[nodiscard]] Model load(std::string_view text) const;

  // Throws InputError if an option is for another format.
  void refuse_foreign_options(ModelFormat format) const;
};

// "lamp: 3 states, 3 arcs"
std::string size_remark(const Model& model);

// For the end of a summary, if cases stop by chance.
std::string length_remark(const Model& model);

}  // namespace manx::model
