// main.cpp: the benchmark. It exits with 1 if a goal is missed, and with 2 if it could not measure.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "chart.hpp"
#include "part.hpp"
#include "wide.hpp"

namespace bench {
namespace {

using Comparison = std::pair<std::string_view, void (*)(Scoreboard&)>;

constexpr Comparison comparisons[] = {{"size", compare_sizes},        {"qemu", compare_under_qemu},
                                      {"pc", compare_on_pc},          {"isolate", compare_isolated},
                                      {"compile", compare_compiling}, {"googletest", compare_googletest}};

Words comparison_names() {
  Words names;
  for (const Comparison& comparison : comparisons) names.emplace_back(comparison.first);
  return names;
}

// The parts that a word stands for.
Words parts_named(const std::string& word) {
  const Words goals = comparison_names();
  const Words wide = wide_case_names();
  Words tools;
  for (const auto& part : Part::all()) tools.push_back(part.first);
  if (word == "tools") return tools;
  if (word == "goals" || word == "wide") return word == "goals" ? goals : wide;
  if (std::ranges::count(goals, word) + std::ranges::count(wide, word) != 0 || Part::all().contains(word))
    return {word};
  throw std::runtime_error(
      fmt::format("usage: ./dev bench [PART...] [--chart FILE.svg]\n"
                  "  goals, the default, is: {}\n  wide is: {}\n  tools is: {}",
                  fmt::join(goals, " "), fmt::join(wide, " "), fmt::join(tools, " ")));
}

int run(const Words& words) {
  Words parts;
  Path chart;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--chart" && word + 1 != words.end()) {
      chart = *++word;
    } else {
      std::ranges::copy(parts_named(*word), std::back_inserter(parts));
    }
  }
  fmt::print("The first run of a part builds its programs, which can take minutes.\n");
  Scoreboard scores;
  for (const std::string& part : parts.empty() ? comparison_names() : parts) {
    const Comparison* comparison = std::ranges::find(comparisons, part, &Comparison::first);
    if (comparison != std::end(comparisons)) {
      comparison->second(scores);
    } else if (Part::all().contains(part)) {
      Part::all()[part](scores);
    } else {
      measure_wide_case(part, scores);
    }
  }
  if (!chart.empty()) write_chart(scores.ratios, chart);
  if (!scores.misses.empty()) fmt::print("missed: {}\n", fmt::join(scores.misses, "; "));
  return scores.misses.empty() ? 0 : 1;
}

}  // namespace
}  // namespace bench

int main(int count, char** words) {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    return bench::run({words + 1, words + count});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
