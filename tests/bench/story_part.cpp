// `manx story`: from feature files to cases and documents in each form, to a run on the PC, and to its
// dashboard.
#include <fmt/format.h>

#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

constexpr size_t cases_in_story = 10;

// Five scenarios, and an outline with five rows.
std::string story_text(size_t number) {
  std::string text = fmt::format(
      "@should @lamp{0}\nFeature: Lamp {0}\n  As a reader, I want to dim the lamp, so that it does not "
      "dazzle me.\n\n"
      "  Background:\n    Given the lamp is off\n",
      number);
  const auto steps = [](const std::string& level) {
    return fmt::format("    When I dim the lamp to {0} percent\n    Then the level of the lamp is {0}\n",
                       level);
  };
  for (size_t level = 0; level < cases_in_story / 2; ++level)
    text += fmt::format("\n  Scenario: level {}\n{}{}", level, steps(std::to_string(level)), steps("9"));
  text += "\n  Scenario Outline: any level\n" + steps("<level>") + "\n    Examples:\n      | level |\n";
  for (size_t row = 0; row < cases_in_story / 2; ++row)
    text += fmt::format("      | {} |\n", (number + row) % 100);
  return text;
}

Path stories(size_t count) {
  Path folder = scratch_file(fmt::format("stories_{}", count));
  for (size_t number = 0; number < count; ++number)
    write_if_changed(folder / fmt::format("lamp_{}.feature", number), story_text(number));
  return folder;
}

Job exporting(const Path& folder, size_t cases, const std::string& option) {
  return {{runner(), "story", "cases", folder, option, scratch_file("story_cases")},
          {{fmt::format(" {} physical cases", cases)}}};
}

// A chain of stories, each with ten cases.
Job end_to_end(size_t cases) {
  const Path folder = scratch_file(fmt::format("epic_{}", cases));
  std::string flow = "digraph { start";
  for (size_t count = 1; count < cases; count *= cases_in_story) {
    write_if_changed(folder / fmt::format("lamp_{}.feature", count), story_text(count));
    flow += fmt::format(" -> lamp_{}", count);
  }
  write_if_changed(folder / "epic.dot", flow + " }");
  return exporting(folder, cases, "--json");
}

Job running(size_t files) {
  const Path image = build_manx_source(own_file("story_steps.c"), "pc");
  return {{runner(), "story", "run", stories(files), "--image", image},
          {{fmt::format("{} passed, 0 failed", files * cases_in_story)}}};
}

// The history of a run in which every case has passed.
Path story_history(size_t files) {
  Path history = scratch_file(fmt::format("stories_{}.db", files));
  std::filesystem::remove(history);
  Job job = running(files);
  job.command.insert(job.command.end(), {"--history", history});
  measure(job);
  return history;
}

// Stories that each lead to all, which gives too many paths to count.
Job dense_story_flow(size_t files) {
  std::string nodes;
  for (size_t number = 0; number < files; ++number) nodes += fmt::format("lamp_{} ", number);
  const Path flow = write_if_changed(scratch_file(fmt::format("dense_{}.dot", files)),
                                     fmt::format("digraph {{ {{{0}}} -> {{{0}}} }}", nodes));
  return {{runner(), "story", "cases", stories(files), flow}, {{"too many paths"}}, 2};
}

void measure_stories(Scoreboard& scores) {
  for (const std::string option : {"--json", "--html", "--xlsx", "--testlink"}) {
    const auto prepare = [&](size_t files) {
      return exporting(stories(files), files * cases_in_story, option);
    };
    if (measure_growth({"story cases " + option, "feature files", 100, prepare}, scores).second >= 1)
      scores.misses.push_back("1,000 feature files in 1 s, with " + option);
  }
  // The page takes the most memory.
  const Cost most = measure(exporting(stories(10'000), 10'000 * cases_in_story, "--html"));
  fmt::print("story cases --html  10000 feature files  {:9.1f} ms {:6.1f} MB\n", most.seconds * 1000,
             most.peak_bytes / 1e6);
  if (most.peak_bytes > 400e6) scores.misses.push_back("10,000 feature files in 400 MB");
  measure_growth({"story epic", "cases", 1000, end_to_end}, scores);
  measure_growth({"story dense flow", "stories", 10, dense_story_flow}, scores);
  measure_growth({"story run", "feature files", 100, running}, scores);

  const Path out = scratch_file("story_output");
  const std::map<size_t, Path> histories{{100, story_history(100)}, {1000, story_history(1000)}};
  const auto documenting = [&](size_t files, const std::string& option) {
    return Job{{runner(), "story", "docs", stories(files), option, out}, {{"1 concept, 2 attributes"}}};
  };
  for (const std::string option : {"--html", "--uml", "--xmi"}) {
    const auto prepare = [&](size_t files) {
      Job job = documenting(files, option);
      if (option == "--html") job.command.insert(job.command.end(), {"--history", histories.at(files)});
      return job;
    };
    measure_growth({"story docs " + option, "feature files", 100, prepare}, scores);
  }
  // LibreOffice takes seconds, so each is timed once.
  for (const std::string option : {"--pdf", "--odt"}) {
    const double usual = measure(documenting(10, option)).seconds;
    fmt::print("story docs {}       10 feature files  {:9.1f} ms            ten times that:{:9.1f} ms\n",
               option, usual * 1000, measure(documenting(100, option)).seconds * 1000);
  }
  for (const std::string option : {"--html", "--testlink"}) {
    const auto prepare = [&](size_t files) {
      return Job{{runner(), "story", "dashboard", histories.at(files), option, out},
                 {{fmt::format("pass {},", files * cases_in_story)}}};
    };
    measure_growth({"story dashboard " + option, "feature files", 100, prepare}, scores);
  }
}

const Part story_part("story", measure_stories);

}  // namespace
}  // namespace bench
