// run_words.cpp: a run's options as words again, for the command that repeats it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "cli/run_options.hpp"
#include "support/ci_log.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

// CTest and Make run a command in a folder of their own, and its output is read in another.
std::vector<std::string> words_for_folder(bool is_under_ctest) {
  const bool is_moved = is_under_ctest || !environment_value("CTEST_INTERACTIVE_DEBUG_MODE").empty() ||
                        !environment_value("MAKELEVEL").empty();
  std::error_code gone;
  const std::string folder = std::filesystem::current_path(gone);
  if (!is_moved || gone) return {};
  return {"env", "-C", folder};
}

}  // namespace

RunWords RunOptions::words() const {
  const bool is_of_tool = !extension.command.empty();
  const std::string& limits = settings.host_checks.limits.file;
  RunWords words{.command = words_for_folder(ctest.is_asked()),
                 .options = launch.words(),
                 .selection = extension.selection,
                 .needs_all_images = !plan.selection.sources.empty() || !limits.empty(),
                 // The answers are taken in order.
                 .needs_selection = !answers.empty(),
                 .is_isolated = settings.isolate};
  words.command.push_back(program_name());
  words.command.insert(words.command.end(), extension.command.begin(), extension.command.end());
  const auto add = [&](bool is_set, std::initializer_list<std::string> option) {
    if (is_set) words.options.insert(words.options.end(), option);
  };
  if (!is_of_tool) {
    words.command.emplace_back("run");
    words.images = plan.images;
  }
  if (!is_of_tool || !project.empty()) {
    for (const PlanSource& source : plan.selection.sources) {
      const std::string file = lasting_path(source.file);
      add(source.test.empty(), {"--list", file});
      add(!source.test.empty(), {"--table", source.test + '=' + file});
    }
  }
  add(settings.timeout != RunSettings().timeout,
      {"--timeout", fmt::format("{}s", to_seconds(settings.timeout))});
  add(manual && answers.empty(), {"--manual"});
  add(!answers.empty(), {"--answers", lasting_path(answers)});
  add(settings.isolate, {"--isolate"});
  add(settings.repetition.repeat > 1, {"--repeat", std::to_string(settings.repetition.repeat)});
  add(settings.repetition.retries > 0, {"--retries", std::to_string(settings.repetition.retries)});
  add(settings.repetition.no_skips, {"--no-skips"});
  add(shuffle, {"--shuffle"});
  add(plan.selection.generated != 0, {"--generate", std::to_string(plan.selection.generated)});
  add(seed.has_value(), {"--seed", std::to_string(seed.value_or(0))});
  add(jobs != 0 && (plan.images.size() > 1 || parallel), {"--jobs", std::to_string(jobs)});
  add(settings.hooks.contains("stack"), {"--stack"});
  add(!limits.empty(), {"--limits", lasting_path(limits)});
  const auto has_drift = [](const Limit& limit) { return limit.drift.has_value(); };
  if (!reports.history.empty() && std::ranges::any_of(settings.host_checks.limits.entries, has_drift))
    add(true, {"--history", lasting_path(reports.history)});
  add(!settings.host_checks.golden->folder.empty(), {"--golden", settings.host_checks.golden->folder});

  for (const std::string& pattern : plan.selection.patterns)
    words.selection.insert(words.selection.end(), {"-t", pattern});
  if (only_failed) words.selection.emplace_back(keeps_tests_before ? "--failed-in-order" : "--failed");
  if (shard_count > 1)
    words.selection.insert(words.selection.end(), {"--shard", fmt::format("{}/{}", shard, shard_count)});
  // A test may fail because of those that ran before it on its own target.
  constexpr size_t max_layout_bytes = 2000;
  const std::string layout = fmt::format("{}", fmt::join(layouts, "/"));
  if (layout.find_first_not_of('/') != std::string::npos && layout.size() <= max_layout_bytes) {
    words.selection.insert(words.selection.end(), {"--spread", layout});
  } else if (parallel && !keeps_tests_before) {
    words.selection.emplace_back("--parallel");
  }
  if (ctest.is_asked()) words.selection.push_back("--ctest-test=" + ctest.name());
  return words;
}

}  // namespace manx
