#include "tools/paths/probes/probed_unit.hpp"

#include <algorithm>
#include <charconv>

#include "support/text.hpp"
#include "tools/clang/real_path.hpp"
#include "tools/paths/probes/probe_text.hpp"
#include "tools/paths/source/program_reader.hpp"

namespace manx::paths {
namespace {

// Of each line, without its line feed.
std::vector<instrument::Range> line_ranges_of(std::string_view text) {
  std::vector<instrument::Range> lines;
  for (size_t begin = 0; begin <= text.size(); begin = lines.back().end + 1)
    lines.push_back({begin, std::min(text.find('\n', begin), text.size())});
  return lines;
}

}  // namespace

ProbedUnit::ProbedUnit(const instrument::WantedUnit& wanted, std::span<const Layout> layouts,
                       instrument::Instrumenter& tool) {
  clang::Parsing parsing;
  MacroUses uses;
  {
    const instrument::ParsedUnit parsed(*wanted.entry);
    parsing = parsed.parsing();
    files_ = parsed.files();
    match(read_unit(parsed.unit(), parsing, wanted.files).functions, layouts);
    const MacroUses all = find_macro_uses(parsed.unit(), wanted.files);
    for (const auto& [layout, function] : probed_) {
      for (const instrument::Range use : uses_at_sites(function, all)) uses[function.file].push_back(use);
    }
  }
  if (uses.empty()) return;
  for (auto& [file, ranges] : uses) {
    std::ranges::sort(ranges);
    ranges.erase(std::unique(ranges.begin(), ranges.end()), ranges.end());
  }
  expanded_ = expand(uses, files_, tool);
  read_expanded(parsing, wanted.files, layouts);
}

// Functions of one line and one signature, as lambdas may be, are paired in their order.
void ProbedUnit::match(std::vector<Function> functions, std::span<const Layout> layouts) {
  const auto key_of = [](const Function& it) { return std::tuple(it.file, it.line, it.signature); };
  std::multimap<std::tuple<std::string, int, std::string>, const Layout*> waiting;
  for (const Layout& layout : layouts) {
    // The expanded text has the forms that were found before.
    if (obstacles_.empty() || obstacles_.contains(&layout))
      waiting.emplace(key_of(*layout.function), &layout);
  }
  std::ranges::stable_sort(functions, {}, [](const Function& it) { return std::pair(it.line, it.column); });
  probed_.clear();
  for (Function& function : functions) {
    auto key = key_of(function);
    // C++ may include a header of C, where a signature is only the name.
    if (!waiting.contains(key)) std::get<2>(key) = function.name;
    const auto [first, end] = waiting.equal_range(key);
    if (first == end) continue;
    const auto alike = std::find_if(
        first, end, [&](const auto& it) { return has_same_form(function, *it.second->function); });
    const Layout* layout = waiting.extract(alike != end && expanded_.empty() ? alike : first).mapped();
    if (!obstacles_[layout].empty()) continue;
    if (!function.obstacle.empty()) {
      refuse(layout, function.obstacle);
    } else if (!has_same_shape(function, *layout->function)) {
      refuse(layout, "the compiler's flags or macros give it other decisions");
    } else {
      probed_.emplace(layout, std::move(function));
    }
  }
}

void ProbedUnit::read_expanded(const clang::Parsing& parsing, const std::set<std::string>& files,
                               std::span<const Layout> layouts) {
  const clang::Unit unit = parse_expanded(parsing, expanded_);
  match(read_unit(unit, parsing, files).functions, layouts);
  const MacroUses left = find_macro_uses(unit, files);
  for (auto& [layout, obstacle] : obstacles_) {
    const auto found = probed_.find(layout);
    if (obstacle.empty() && (found == probed_.end() || !uses_at_sites(found->second, left).empty()))
      refuse(layout, "a macro in it cannot be spelt out");
  }
  // A macro with no arguments that names itself would be expanded a second time.
  for (const auto& [file, uses] : left) {
    const auto expanded = expanded_.find(file);
    for (const instrument::Range use :
         expanded != expanded_.end() ? uses : std::vector<instrument::Range>()) {
      const std::vector<instrument::Range>& expansions = expanded->second.expansions;
      const auto around = std::ranges::upper_bound(expansions, use.begin, {}, &instrument::Range::end);
      if (around == expansions.end() || around->begin > use.begin) continue;
      const auto line = static_cast<int>(std::ranges::count(
                            instrument::Range{0, use.begin}.in(expanded->second.text), '\n')) +
                        1;
      for (const auto& [layout, obstacle] : obstacles_) {
        if (obstacle.empty() && layout->function->file == file && layout->function->lines.holds(line))
          refuse(layout, "a macro in it names itself");
      }
    }
  }
}

void ProbedUnit::refuse(const Layout* layout, std::string obstacle) {
  probed_.erase(layout);
  obstacles_[layout] = std::move(obstacle);
}

// A message starts with FILE:LINE: and may be about a lambda, which comes after the function around it.
bool ProbedUnit::refuse_those_named_in(std::string_view messages, bool needs_error) {
  std::map<const Layout*, std::string> causes;
  constexpr std::string_view error = "error: ";
  std::string_view cause;
  for (const std::string_view message : split(messages, "\n")) {
    const size_t start = message.find(error);
    if (start != npos) cause = message.substr(start + error.size());
    const size_t colon = message.find(':');
    if (colon == npos || (needs_error && start == npos)) continue;
    int line = 0;
    std::from_chars(message.begin() + colon + 1, message.end(), line);
    const std::string file = clang::real_path(entry().folder / message.substr(0, colon));
    const auto named = std::find_if(probed_.rbegin(), probed_.rend(), [&](const auto& it) {
      return it.first->function->file == file && it.first->function->lines.holds(line);
    });
    if (named != probed_.rend()) causes.try_emplace(named->first, cause);
  }
  for (const auto& [layout, text] : causes)
    refuse(layout, printable("the compiler refuses its probes: " + abridge(text)));
  return !causes.empty();
}

// The expansions and the probes leave each line in its place, so whole lines of the original can be replaced.
instrument::FileEdits ProbedUnit::edits() const {
  instrument::FileEdits probes;
  std::map<std::string, std::set<size_t>> changed_lines;
  for (const auto& [layout, function] : probed_) {
    add_probes(function, *layout, probes[function.file]);
    for (int line = layout->function->lines.first; line <= layout->function->lines.last; ++line)
      changed_lines[function.file].insert(static_cast<size_t>(line) - 1);
  }
  instrument::FileEdits edits;
  for (const auto& [file, own] : probes) {
    const auto expanded = expanded_.find(file);
    if (expanded == expanded_.end()) {
      edits[file] = own;
      continue;
    }
    const std::string original = clang::read_source(file);
    const std::string text = own.apply(expanded->second.text);
    const std::vector<instrument::Range> old_lines = line_ranges_of(original);
    const std::vector<instrument::Range> new_lines = line_ranges_of(text);
    for (const size_t line : changed_lines[file]) {
      if (line < old_lines.size() && old_lines[line].in(original) != new_lines[line].in(text))
        edits[file].replace(old_lines[line], std::string(new_lines[line].in(text)));
    }
  }
  return edits;
}

std::optional<instrument::InstrumentedUnit> ProbedUnit::compile(instrument::Instrumenter& tool,
                                                                std::string_view prelude) {
  // A file that is included twice has two functions in one text.
  std::map<std::pair<std::string, size_t>, const Layout*> bodies;
  std::vector<const Layout*> twins;
  for (const auto& [layout, function] : probed_) {
    const auto [earlier, is_new] = bodies.try_emplace({function.file, function.sites.front().begin}, layout);
    if (!is_new) twins.insert(twins.end(), {earlier->second, layout});
  }
  for (const Layout* twin : twins) refuse(twin, "its file is included more than once");
  while (!probed_.empty()) {
    std::vector<std::string> options{"-fdiagnostics-color=never", option_for_expansions};
    // An instantiation is known by the symbol around its probe.
    if (std::ranges::any_of(probed_, [](const auto& it) { return it.second.is_template; }))
      options.emplace_back("-fno-inline");
    instrument::InstrumentedUnit unit = tool.compile(files_, edits(), prelude, options);
    if (unit.has_compiled()) return unit;
    const std::string& messages = unit.compiler.output;
    if (refuse_those_named_in(messages, true) || refuse_those_named_in(messages, false)) continue;
    const std::string_view first =
        std::string_view(messages).substr(std::min(messages.find("error"), messages.size()));
    while (!probed_.empty())
      refuse(probed_.begin()->first, printable("its file does not compile with probes: " +
                                               abridge(first.substr(0, first.find('\n')))));
  }
  return std::nullopt;
}

}  // namespace manx::paths
