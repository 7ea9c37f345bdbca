#include "linker/object_source.hpp"

#include <set>

#include "support/text.hpp"

namespace manx::linking {
namespace {

std::set<std::string> global_names(const ObjectFile& object) {
  std::set<std::string> names;
  // GCC makes up a name with a dot for link-time optimisation.
  for (const auto& global : object.globals) {
    if (!contains(global.first, ".")) names.insert(global.first);
  }
  return names;
}

}  // namespace

ObjectSource::ObjectSource(const ObjectFile& original, const ObjectFile& code, CompileCommands& commands,
                           Recompiler& recompiler, const Words& options)
    : original_(original),
      code_(code),
      commands_(commands),
      recompiler_(recompiler),
      name_(display_name(original)),
      units_(read_units(code)),
      command_(commands.find(original, units_)) {
  add_options(options);
}

void ObjectSource::add_options(const Words& options) {
  if (!command_) return;
  is_verified_.reset();
  command_->words = joined(command_->words, options);
  for (CompileCommand& alternative : command_->alternatives)
    alternative.words = joined(alternative.words, options);
}

bool ObjectSource::is_from_clang() const {
  return units_.empty() ? contains(code_.compiler, "clang") : units_.front().is_from_clang;
}

bool ObjectSource::has_verified_command() {
  if (!command_ || command_->is_from_the_build) return command_.has_value();
  if (!is_verified_) {
    const std::optional<ObjectFile> rebuilt = compile({});
    is_verified_ = rebuilt && is_reproduced_by(*rebuilt);
  }
  return *is_verified_;
}

bool ObjectSource::is_reproduced_by(const ObjectFile& object) const {
  if (object.loaded_hash != code_.loaded_hash || global_names(object) != global_names(code_)) return false;
  const std::vector<CompiledUnit> units = read_units(object);
  return units.size() == 1 && units_.size() == 1 && units.front().lines_hash == units_.front().lines_hash;
}

bool ObjectSource::has_source() { return command_ || commands_.guess(code_, units_); }

std::optional<ObjectFile> ObjectSource::compile(const Words& options) {
  if (!command_) return std::nullopt;
  std::optional<ObjectFile> copy = recompiler_.compile_with(options, *command_, original_);
  for (const CompileCommand& alternative : command_->alternatives) {
    const std::optional<ObjectFile> other = recompiler_.compile_with(options, alternative, original_);
    if (!copy || !other || other->loaded_hash != copy->loaded_hash) return std::nullopt;
  }
  return copy;
}

std::optional<std::string> ObjectSource::output(const Words& options) {
  if (command_) {
    std::optional<std::string> text = recompiler_.output_with(options, *command_, original_);
    if (text || command_->is_from_the_build) return text;
  }
  const std::optional<CompileCommand> guess = commands_.guess(code_, units_);
  return guess ? recompiler_.output_with(options, *guess, original_) : std::nullopt;
}

Words with_debug_information(const Words& more) {
  return joined({"-g", "-grecord-gcc-switches", "-gno-split-dwarf", "-fno-lto"}, more);
}

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace manx::linking
