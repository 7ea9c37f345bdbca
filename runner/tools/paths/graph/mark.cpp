#include "tools/paths/graph/mark.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "support/nearest.hpp"
#include "support/text.hpp"
#include "tools/paths/graph/basis.hpp"
#include "tools/paths/graph/route.hpp"

namespace manx::paths {
namespace {

constexpr std::string_view no_break_space = "\xc2\xa0";

// A mark may go on over several lines, each with its own slashes or star.
std::string words_of_comment(std::string_view comment) {
  if (comment.ends_with("*/")) comment.remove_suffix(2);
  std::vector<std::string_view> words;
  for (std::string_view line : split(comment, "\r\n")) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t/*"), line.size()));
    std::ranges::copy(split(line, " \t"), std::back_inserter(words));
  }
  std::string text = fmt::format("{} ", fmt::join(words, " "));
  for (size_t at = 0; (at = text.find(no_break_space, at)) != npos;)
    text.replace(at, no_break_space.size(), " ");
  return text;
}

// A mark may name a branch by its condition or by its line.
std::multimap<std::string, const Branch*> branches_by_name(const FlowGraph& graph) {
  std::multimap<std::string, const Branch*> named;
  for (size_t branch = 0; branch < graph.branches.size(); ++branch) {
    const Path step{{0}, {branch}};
    for (const auto tell : {told_by_condition, told_by_line})
      named.emplace(tell(graph, {step}), &graph.branches[branch]);
  }
  return named;
}

void skip_separators(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of("., "), text.size()));
}

struct NamedStep {
  std::string name;
  std::set<const Branch*> branches;
  int64_t times = 1;
};

// Takes one step from the front of `text`.
NamedStep take_step(std::string_view& text, const std::multimap<std::string, const Branch*>& named,
                    Place place) {
  std::string step;
  for (const auto& [name, branch] : named) {
    if (name.size() > step.size() && text.starts_with(name) && contains(", ", text.substr(name.size(), 1)))
      step = name;
  }
  if (step.empty()) {
    Nearest nearest(text.substr(0, std::min(text.find(", "), text.find(" because "))));
    for (const auto& [name, branch] : named) nearest.consider(name);
    throw InputError(place, fmt::format("the function has no such branch: {}", abridge(trim(text))),
                     nearest.advice(""));
  }
  text.remove_prefix(step.size());
  NamedStep taken{step};
  for (auto [next, end] = named.equal_range(step); next != end; ++next) taken.branches.insert(next->second);
  skip_separators(text);
  int64_t times = 0;
  const std::string_view rest(std::from_chars(text.begin(), text.end(), times).ptr, text.end());
  if (constexpr std::string_view unit = " times";
      times > 0 && times <= INT64_MAX / 2 && rest.starts_with(unit)) {
    taken.times = times;
    text = rest.substr(unit.size());
    skip_separators(text);
  }
  return taken;
}

// A path with laps is told with each branch once, where it is first taken. Several branches may have one
// name, so this tries each that leaves a node already reached, the latest node first.
class LapReader {
 public:
  explicit LapReader(const FlowGraph& graph)
      : graph_(graph),
        leaving_(edges_by_node(graph.nodes.size(), graph.edges(), &Edge::from)),
        flow_(flow_of(graph, {{0}})),
        reached_{graph.branches.front().to} {}

  std::optional<Route> read(std::span<const NamedStep> steps) {
    if (steps.empty()) return route_of(graph_, flow_);
    std::set<size_t> seen;
    for (size_t place = reached_.size(); place-- != 0;) {
      if (!seen.insert(reached_[place]).second) continue;
      for (const size_t branch : leaving_[reached_[place]]) {
        if (flow_[branch] != 0 || !steps.front().branches.contains(&graph_.branches[branch]) ||
            --tries_left_ < 0)
          continue;
        flow_[branch] = steps.front().times;
        reached_.push_back(graph_.branches[branch].to);
        if (std::optional<Route> route = read(steps.subspan(1))) return route;
        reached_.pop_back();
        flow_[branch] = 0;
      }
    }
    return std::nullopt;
  }

 private:
  const FlowGraph& graph_;
  EdgeLists leaving_;
  Flow flow_;
  std::vector<size_t> reached_;
  int64_t tries_left_ = 20'000;
};

Path path_with_laps(std::span<const NamedStep> steps, const FlowGraph& graph, Place place) {
  if (const std::optional<Route> route = LapReader(graph).read(steps)) return path_of(*route);
  throw InputError(place, "the counts of the steps fit no path", "give the whole path, as it was printed");
}

Path shortest_path_through(std::span<const NamedStep> steps, const FlowGraph& graph, Place place) {
  const Ways ways(graph);
  Path path{{0}};
  for (const NamedStep& step : steps) {
    if (!step.branches.contains(graph.branches.data()) && !ways.extend(path, step.branches)) {
      throw InputError(place, fmt::format("no path comes to {} after the steps before it", step.name),
                       "give the steps in the order in which they would run");
    }
  }
  ways.complete(path);
  return path;
}

}  // namespace

size_t end_of_mark_opening(std::string_view text) {
  const std::string lower = lower_case(text);
  for (size_t at = 0; (at = lower.find("manx:", at)) != npos;) {
    at = std::min(lower.find_first_not_of(" \t\xc2\xa0", at + 5), lower.size());
    const std::string_view word = word_at(lower, at);
    if (word.starts_with("infeas") || word.starts_with("unfeas")) return at + word.size();
  }
  return npos;
}

Mark read_mark(std::string_view comment, const FlowGraph& graph, Place place) {
  const std::string words = printable(words_of_comment(comment.substr(end_of_mark_opening(comment))));
  std::string_view text = words;
  skip_separators(text);
  const auto named = branches_by_name(graph);
  constexpr std::string_view because = "because ";
  std::vector<NamedStep> steps;
  do {
    steps.push_back(take_step(text, named, place));
  } while (!text.empty() && lower_case(text.substr(0, because.size())) != because);
  const bool has_laps = std::ranges::count(steps, 1, &NamedStep::times) != std::ssize(steps);
  Mark mark{place.line,
            has_laps ? path_with_laps(steps, graph, place) : shortest_path_through(steps, graph, place),
            std::string(trim(text.substr(std::min(because.size(), text.size()))))};
  if (mark.reason.empty())
    throw InputError(place, "the mark gives no reason", "end it with: because WHY NO TEST CAN TAKE THE PATH");
  return mark;
}

}  // namespace manx::paths
