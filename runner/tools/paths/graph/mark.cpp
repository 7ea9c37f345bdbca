#include "tools/paths/graph/mark.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/nearest.hpp"
#include "support/text.hpp"
#include "tools/paths/graph/basis.hpp"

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

// Takes one step from the front of `text`.
std::string take_step(std::string_view& text, const std::multimap<std::string, const Branch*>& named,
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
  skip_separators(text);
  return step;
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
  const Ways ways(graph);
  Mark mark{place.line, {{0}}};
  constexpr std::string_view because = "because ";
  do {
    const std::string step = take_step(text, named, place);
    std::set<const Branch*> wanted;
    for (auto [next, end] = named.equal_range(step); next != end; ++next) wanted.insert(next->second);
    if (!wanted.contains(graph.branches.data()) && !ways.extend(mark.path, wanted)) {
      throw InputError(place, fmt::format("no path comes to {} after the steps before it", step),
                       "give the steps in the order in which they would run");
    }
  } while (!text.empty() && lower_case(text.substr(0, because.size())) != because);
  mark.reason = trim(text.substr(std::min(because.size(), text.size())));
  if (mark.reason.empty())
    throw InputError(place, "the mark gives no reason", "end it with: because WHY NO TEST CAN TAKE THE PATH");
  ways.complete(mark.path);
  return mark;
}

}  // namespace manx::paths
