#include "coverage/tracefile.hpp"

#include <fmt/format.h>

#include <set>

#include <algorithm>
#include <cctype>
#include <map>
#include "support/text.hpp"

namespace manx::coverage {
namespace {

struct FileCounts {
  std::map<std::string_view, std::pair<int, int64_t>> functions;  // the first line, and the calls
  std::map<int, int64_t> lines;
};

// The arcs between the blocks that end on one line.
class LineLoops {
 public:
  void add(const Arc& arc, int64_t count) { left_[arc.from][arc.to] += count; }

  // How often control went round without leaving the line.
  int64_t take_rounds() {
    int64_t rounds = 0;
    for (const auto& block : left_) {
      while (const int64_t more = take_cycle(block.first)) rounds = wrapping_sum(rounds, more);
    }
    return rounds;
  }

 private:
  int64_t take_cycle(size_t start) {
    std::map<size_t, size_t> came_from;
    for (std::vector waiting{start}; !waiting.empty() && !came_from.contains(start);) {
      const auto block = left_.find(waiting.back());
      waiting.pop_back();
      if (block == left_.end()) continue;
      for (const auto& [to, count] : block->second) {
        if (count > 0 && came_from.try_emplace(to, block->first).second) waiting.push_back(to);
      }
    }
    if (!came_from.contains(start)) return 0;
    std::vector<int64_t*> cycle;
    for (size_t to = start; cycle.empty() || to != start; to = came_from[to])
      cycle.push_back(&left_[came_from[to]][to]);
    const int64_t least = *std::ranges::min(cycle, {}, [](const int64_t* count) { return *count; });
    for (int64_t* count : cycle) *count -= least;
    return least;
  }

  std::map<size_t, std::map<size_t, int64_t>> left_;
};

// gcov's rule: a line on which blocks end counts the arrivals from other lines and the loops within it.
// Any other line counts the runs of its blocks.
std::map<SourceLine, int64_t> count_lines(const FunctionNotes& function, const Flow& flow) {
  const auto last_line = [&](size_t block) {
    const bool has_one = !function.lines[block].empty() && block + 1 != function.lines.size();
    return has_one ? std::optional(function.lines[block].back()) : std::nullopt;
  };
  std::map<SourceLine, int64_t> runs;
  std::map<SourceLine, int64_t> arrivals;
  std::map<SourceLine, LineLoops> loops;
  for (size_t index = 0; index < flow.size(); ++index) {
    const Arc& arc = function.arcs[index];
    for (const SourceLine& line : function.lines[arc.to]) runs[line] = wrapping_sum(runs[line], flow[index]);
    const std::optional<SourceLine> line = last_line(arc.to);
    if (!line) continue;
    const bool is_within = line == last_line(arc.from);
    if (is_within) loops[*line].add(arc, flow[index]);
    arrivals[*line] = wrapping_sum(arrivals[*line], is_within ? 0 : flow[index]);
  }
  for (const auto& [line, count] : arrivals) runs[line] = wrapping_sum(count, loops[line].take_rounds());
  return runs;
}

std::map<std::string_view, FileCounts> count_files(const CounterMap& map, const Counts& counts) {
  std::set<size_t> units;
  for (const CountedFunction* function : map.functions_in(counts)) units.insert(function->unit);
  std::map<std::string_view, FileCounts> files;
  for (const size_t unit : units) {
    const std::vector<std::string>& names = map.units()[unit].notes.files;
    for (const CountedFunction& function : map.functions_of(unit)) {
      const FunctionNotes& notes = *function.notes;
      if (notes.is_artificial || notes.arcs.empty()) continue;
      const Flow flow = function.flow_in(counts);
      auto& [first_line, calls] = files[names[notes.first_line.file]].functions[notes.symbol];
      first_line = notes.first_line.number;
      calls = wrapping_sum(calls, flow.front());
      for (const auto& [line, count] : count_lines(notes, flow)) {
        int64_t& sum = files[names[line.file]].lines[line.number];
        // A task that an earlier test left in a call comes back by an arc with a negative count.
        sum = wrapping_sum(sum, std::max<int64_t>(count, 0));
      }
    }
  }
  return files;
}

std::string on_one_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

}  // namespace

std::string tracefile(const CounterMap& map, std::string_view test, const Counts& counts) {
  std::string name(test);
  std::ranges::replace_if(name, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; }, '_');
  std::string text;
  for (const auto& [path, file] : count_files(map, counts)) {
    const auto hit = std::ranges::count_if(file.lines, [](const auto& line) { return line.second != 0; });
    if (hit == 0) continue;
    text += fmt::format("TN:{}\nSF:{}\n", name, on_one_line(path));
    for (const auto& [symbol, about] : file.functions)
      text += fmt::format("FN:{0},{1}\nFNDA:{2},{1}\n", about.first, on_one_line(symbol), about.second);
    for (const auto& [number, count] : file.lines) text += fmt::format("DA:{},{}\n", number, count);
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", file.lines.size(), hit);
  }
  return text;
}

}  // namespace manx::coverage
