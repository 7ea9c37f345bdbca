#include "tools/paths/source/image_reader.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/clang/real_path.hpp"
#include "tools/instrument/skipped_code.hpp"
#include "tools/paths/source/macro_check.hpp"
#include "tools/paths/source/program_reader.hpp"

namespace manx::paths {
namespace {

// Returns those of the files that have code under an #if that libclang does not take.
std::set<std::string> add_hidden_lines(const instrument::ParsedUnit& unit, const std::set<std::string>& files,
                                       instrument::Instrumenter& tool, LinesByFile& hidden) {
  instrument::SkippedCode skipped;
  for (const std::string& path : files) skipped.add_file(path, unit);
  std::set<std::string> conditional;
  for (const auto& [path, lines] : skipped.sort_out(unit.files(), tool)) {
    for (const instrument::SkippedCode::Line& line : lines.unread) hidden[path].insert(line.number);
    if (!lines.unread.empty() || !lines.unused.empty()) conditional.insert(path);
  }
  return conditional;
}

void add_unread_code(const LinesByFile& unread, const char* reason, Program& program) {
  for (const auto& [file, lines] : unread) {
    for (const int line : lines) {
      const auto around = std::ranges::find_if(program.functions, [&, &path = file](const Function& it) {
        return it.file == path && it.lines.holds(line);
      });
      UnreadCode code{file, line, 1, around != program.functions.end() ? around->name : "", reason};
      UnreadCode* last = line == *lines.begin() ? nullptr : &program.unread.back();
      if (last != nullptr && last->function == code.function) {
        ++last->line_count;
      } else {
        program.unread.push_back(std::move(code));
      }
    }
  }
}

// Each form of a function that the images have takes the place of the one that was read first.
void merge_forms(std::vector<Function> compiled, Program& program) {
  std::multimap<decltype(Function().place()), Function> forms;
  const auto add = [&](Function& function) {
    auto place = function.place();
    forms.emplace(std::move(place), std::move(function));
  };
  const auto forms_like = [&](const Function& function) {
    // C++ may include a header of C, where a signature is only the name.
    const auto in_c = forms.equal_range({function.file, function.line, function.column, function.name});
    const auto own = forms.equal_range(function.place());
    return std::array{std::ranges::subrange(own.first, own.second),
                      std::ranges::subrange(in_c.first, in_c.second)};
  };
  std::ranges::stable_partition(compiled, [](const Function& it) { return !it.call_form.is_cpp; });
  for (Function& function : compiled) {
    const auto is_same = [&](const auto& form) { return has_same_form(form.second, function); };
    const auto [own, in_c] = forms_like(function);
    if (std::ranges::none_of(own, is_same) && std::ranges::none_of(in_c, is_same)) add(function);
  }
  for (Function& function : program.functions) {
    if (const auto [own, in_c] = forms_like(function); own.empty() && in_c.empty()) add(function);
  }
  program.functions.clear();
  for (auto& [place, function] : forms) {
    if (forms.count(place) == 1) function.object.clear();
    program.functions.push_back(std::move(function));
  }
}

}  // namespace

void add_from_images(Program& program, const std::set<std::string>& files,
                     const std::deque<instrument::BuiltImage>& images) {
  std::vector<instrument::WantedUnit> units = instrument::units_with(files, images);
  std::ranges::stable_partition(units, [&](const instrument::WantedUnit& unit) {
    return files.contains(clang::real_path(unit.entry->source));
  });
  instrument::Instrumenter tool;
  Progress progress(units.size());
  std::vector<Function> compiled;
  LinesByFile hidden;
  LinesByFile changed;
  // Most headers only declare, and to read each unit that includes one would be slow.
  std::set<std::string> declaring;
  for (size_t index = 0; index < units.size(); ++index) {
    const instrument::WantedUnit& wanted = units[index];
    if (std::ranges::includes(declaring, wanted.files)) continue;
    progress.show(index, shown_path(wanted.entry->source.native()));
    const instrument::ParsedUnit unit(*wanted.entry);
    Program part = read_marked_unit(unit.unit(), unit.parsing(), wanted.files);
    add_lines_that_macros_change(unit, wanted.files, part, tool, changed);
    std::set<std::string> with_code = add_hidden_lines(unit, wanted.files, tool, hidden);
    for (Function& function : part.functions) {
      with_code.insert(function.file);
      function.object = printable(shown_path(wanted.entry->object.lexically_normal().native()));
      compiled.push_back(std::move(function));
    }
    std::ranges::move(part.unread, std::back_inserter(program.unread));
    for (const std::string& file : wanted.files) {
      if (clang::is_header(file) && !with_code.contains(file)) declaring.insert(file);
    }
    program.files.insert(wanted.files.begin(), wanted.files.end());
  }
  merge_forms(std::move(compiled), program);
  add_unread_code(hidden, "the compiler takes this code, but an #if hides it from libclang", program);
  add_unread_code(changed, "a macro gives the compiler other code here than it gives libclang", program);
}

}  // namespace manx::paths
