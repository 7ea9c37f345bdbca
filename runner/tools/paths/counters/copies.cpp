#include "tools/paths/counters/copies.hpp"

#include "elf/debug_info.hpp"
#include "support/text.hpp"
#include "tools/paths/source/real_path.hpp"

namespace manx::paths {
namespace {

// These stand at a function's line, and only call it: a thunk, a deleting destructor, a lambda as a pointer.
bool is_wrapper(const coverage::FunctionNotes& notes, std::string_view name) {
  return notes.is_artificial || notes.symbol.starts_with("_ZT") ||
         (contains(name, "::~") && notes.symbol.ends_with("D0Ev")) || contains(name, "::_FUN(") ||
         contains(name, "}::operator ");
}

bool is_name_of(const Function& function, const std::string& name) {
  if (function.is_lambda) return contains(name, "{lambda");
  for (size_t at = 0; (at = name.find(function.short_name, at)) != std::string::npos; ++at) {
    const size_t end = at + function.short_name.size();
    const bool starts_word = at == 0 || name[at - 1] == ':' || name[at - 1] == ' ';
    if (starts_word && (end == name.size() || contains("(<[", name.substr(end, 1)))) return true;
  }
  return false;
}

}  // namespace

void find_originals(const Program& program, const coverage::CounterMap& map,
                    std::map<const coverage::CountedFunction*, size_t>& originals) {
  std::map<std::pair<std::string_view, int>, std::vector<size_t>> by_line;
  for (size_t index = 0; index < program.functions.size(); ++index) {
    const Function& function = program.functions[index];
    for (int line = function.lines.first; line <= function.line; ++line)
      by_line[{function.file, line}].push_back(index);
  }
  std::map<std::string_view, std::string> real_paths;
  for (const coverage::CountedFunction& copy : map.functions()) {
    const coverage::FunctionNotes& notes = *copy.notes;
    const std::string& file = map.units()[copy.unit].notes.files[notes.first_line.file];
    if (!real_paths.contains(file)) real_paths[file] = real_path(file);
    const auto found = by_line.find({real_paths[file], notes.first_line.number});
    if (found == by_line.end()) continue;
    const std::string name = demangle(notes.symbol);
    if (is_wrapper(notes, name)) continue;
    // Of several on one line, it is the last to begin by its column. A macro gives them all one column.
    originals[&copy] = std::ranges::max(found->second, {}, [&](size_t index) {
      const Function& function = program.functions[index];
      const bool has_begun =
          function.lines.first < notes.first_line.number || function.column <= notes.column;
      return std::tuple(has_begun, is_name_of(function, name), function.lines.first, function.column);
    });
  }
}

}  // namespace manx::paths
