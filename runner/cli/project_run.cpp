#include "cli/project_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <list>
#include <map>
#include <memory>

#include "cli/failed_reports.hpp"
#include "cli/run.hpp"
#include "coverage/counter_map.hpp"
#include "history/recorder.hpp"
#include "project/story_part.hpp"
#include "run/left_out.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

using GivenOptions = std::vector<std::pair<Option, std::string>>;

bool is_among(const Option& option, std::string_view names) {
  return std::ranges::count(split(names, " "), long_name(option.names)) != 0;
}

// The value of an option, with any path in it made to start from `folder`.
std::string rooted_value(const Option& option, const std::string& text, const std::filesystem::path& folder) {
  const auto rooted = [&](const std::string& path) { return (folder / path).lexically_normal().string(); };
  if (option.value == "TEST=FILE" && contains(text, "=")) {
    const size_t file = text.find('=') + 1;
    return text.substr(0, file) + rooted(text.substr(file));
  }
  const bool is_path = option.value == "FILE" || option.value == "DIR" ||
                       (option.value == "DEVICE" && !contains(text, "://")) ||
                       (option.value == "NAME|FILE" && !is_shipped_board(text));
  return is_path && text != "-" ? rooted(text) : text;
}

std::shared_ptr<RunOptions> options_of_image(const ListedImage& image, const std::string& launch_file,
                                             const GivenOptions& given) {
  auto own = std::make_shared<RunOptions>();
  own->launch.board = launch_file;
  if (!image.list.empty()) own->plan.selection.sources.push_back({image.list, ""});
  Command command;
  add_run_options(command, *own);
  std::vector<Option> arguments;
  for (const Option& option : command.options) {
    if (option.is_positional() || is_among(option, "--step --failed --failed-in-order") ||
        option.help.empty())
      continue;
    arguments.push_back(option);
    arguments.back().take = [&](const std::string& text) {
      option.take(rooted_value(option, text, image.folder));
    };
  }
  try {
    parse_options(arguments, image.arguments);
  } catch (const InputError& error) {
    throw InputError({shown_path(image.path)},
                     "its ARGS are refused\n" + indent(error.what(), "    | ") + "  no test was run", "");
  }
  // The others hold for the run as a whole.
  for (const auto& [option, text] : given) {
    if (option.heading != "Reports" &&
        !is_among(option, "--test --list --table --shard --limits --manual --answers"))
      std::ranges::find(command.options, option.names, &Option::names)->take(text);
  }
  return own;
}

std::vector<std::string> story_command(const ListedImage& image, const std::string& launch_file,
                                       const GivenOptions& given) {
  std::vector<std::string> words{std::filesystem::read_symlink("/proc/self/exe"), "story", "run"};
  words.insert(words.end(), image.stories.begin(), image.stories.end());
  words.insert(words.end(), {"--image", image.path});
  if (!launch_file.empty()) words.insert(words.end(), {"--board", launch_file});
  words.insert(words.end(), image.arguments.begin(), image.arguments.end());
  for (const auto& [option, text] : given) {
    if (option.heading == "Reports" ||
        is_among(option, "--test --shard --generate --failed --failed-in-order --jobs --spread"))
      continue;
    const std::string name(long_name(option.names));
    const auto own_limits = std::ranges::find(words, "--limits");
    if (name == "--limits" && words.end() - own_limits >= 2) words.erase(own_limits, own_limits + 2);
    if (name == "--limits") words.emplace_back("--shared-limits");
    words.push_back(text.empty() ? name
                                 : name + '=' + rooted_value(option, text, std::filesystem::current_path()));
  }
  return words;
}

bool has_counters(const ListedImage& image) {
  return Image(image.path).hooks().contains(coverage::hook_name);
}

// As the folder was last configured, since this time the build may not come so far.
void note_histories(const BoardBuild& build, RunOptions& run) try {
  for (const ListedImage& image : read_image_list(build.folder()).value_or(ImageList()).images) {
    if (image.arguments.empty()) continue;
    const std::string path = options_of_image(image, "", {})->reports.history;
    if (!path.empty()) run.image_histories.insert(path);
  }
} catch (const InputError&) {
  // The run will report it, unless it has been corrected.
  return;
}

struct ProjectEntry {
  ListedImage image;
  std::string shown_path;
  std::string launch_file;  // as BoardBuild has it
};

class ProjectRun {
 public:
  explicit ProjectRun(ProjectRunOptions& options) : options_(options), run_(options.run) {}

  // `command` stands for the images in the command that repeats what failed.
  ExitCode run(const std::vector<ProjectEntry>& images, std::vector<std::string> command) {
    // --coverage is for the images that count it. If none does, the run says so.
    const bool some_count = !run_.coverage.empty() && std::ranges::any_of(images, [](const auto& it) {
      return has_counters(it.image);
    });
    for (const auto& [image, shown, launch_file] : images) {
      GivenOptions given = options_.given;
      if (some_count && !has_counters(image))
        std::erase_if(given, [](const auto& it) { return it.first.names == "--coverage"; });
      run_.plan.images.push_back(shown);
      add_image(image, launch_file, given);
    }
    run_.extension.command = std::move(command);
    run_.extension.before_start = [this](RunStart& start, EventStream& /*events*/) { name_left_out(start); };
    run_.extension.after_images = [this](EventStream& events) { run_stories(events); };
    return run_tests(run_);
  }

 private:
  void add_image(const ListedImage& image, const std::string& launch_file, const GivenOptions& given) {
    ProjectImage& added =
        run_.project.emplace_back(options_of_image(image, launch_file, given), image.folder);
    if (const std::string& path = added.options->reports.history; !path.empty())
      run_.image_histories.insert(path);
    const std::vector<std::string> inputs = added.options->inputs();
    run_.extension.inputs.insert(run_.extension.inputs.end(), inputs.begin(), inputs.end());
    // A list or a table on the command line takes the place of LIST and STORIES.
    Selection& selection = run_.plan.selection;
    if (image.stories.empty() || !selection.sources.empty()) return;
    StoryPart& stories = stories_
                             .try_emplace(run_.project.size() - 1, story_command(image, launch_file, given),
                                          image.folder, run_.plan.images.back())
                             .first->second;
    added.has_stories = true;
    added.story_titles = stories.titles();
    for (std::string& pattern : stories.keep_matching(selection.patterns))
      selection.matched_elsewhere.insert(std::move(pattern));
    if (run_.only_failed)
      stories.keep_failed(read_last_failures(image.path, FailureRecord::of_stories), run_.keeps_tests_before);
    added.story_jobs = [&stories] { return stories.jobs(); };
    added.selected_stories = stories.titles().size();
    stories.keep_shard(run_.shard, run_.shard_count);
    added.planned_stories = stories.titles().size();
  }

  void name_left_out(RunStart& start) const {
    for (const auto& [image, stories] : stories_) {
      for (const Result& test : stories.left_out())
        start.images[image].provenance.left_out.push_back(left_out_test(test));
    }
  }

  void run_stories(EventStream& events) {
    for (auto& [image, stories] : stories_)
      stories.run(image, run_.seed,
                  was_interrupted() ? "the run was interrupted" : run_.settings.repetition.reason_to_stop(),
                  events);
  }

  ProjectRunOptions& options_;
  RunOptions& run_;
  std::map<size_t, StoryPart> stories_;  // by image
};

}  // namespace

std::vector<Option> noted_run_options(ProjectRunOptions& options) {
  Command command;
  add_run_options(command, options.run);
  for (Option& option : command.options) {
    if (option.is_positional() || option.help.empty()) continue;
    option.take = [&options, option](const std::string& text) {
      option.take(text);
      options.given.emplace_back(option, text);
    };
  }
  return command.options;
}

ExitCode find_and_run(ProjectRunOptions& options) {
  RunOptions& run = options.run;
  std::vector<std::string> command{"run"};
  for (const std::string& path : run.plan.images)
    command.push_back(path.starts_with('-') ? "./" + path : path);
  FoundImages found = find_images(run.plan.images);
  run.missing_images = std::move(found.errors);
  run.plan.images = found.images;
  if (found.listed.empty()) return run_tests(run);
  withdraw_reports(run.reports, run.inputs());
  handle_signals();
  run.plan.images.clear();
  std::vector<ProjectEntry> images;
  for (const std::string& path : found.images) {
    const auto listed = found.listed.find(path);
    images.push_back({listed != found.listed.end() ? listed->second : ListedImage{path}, path});
  }
  return ProjectRun(options).run(images, command);
}

void find_project_images(ProjectRunOptions& options) {
  FoundImages found = find_images(options.run.plan.images);
  if (!found.errors.empty()) throw InputError({}, found.errors.front(), "");
  options.run.plan.images = found.images;
  if (found.listed.empty()) return;
  for (const std::string& path : found.images) {
    const ListedImage& image = found.listed.try_emplace(path, ListedImage{path}).first->second;
    options.run.project.emplace_back(options_of_image(image, "", options.given), image.folder);
  }
}

ExitCode build_and_run(ProjectRunOptions& options) try {
  withdraw_reports(options.run.reports, options.run.inputs());
  handle_signals();
  std::vector<ProjectEntry> images;
  const std::vector<BoardBuild> builds = builds_of(options.project);
  for (const BoardBuild& build : builds) note_histories(build, options.run);
  std::list<history::PendingRun> pending;
  for (const std::string& path : options.run.histories()) pending.emplace_back(path);
  for (const BoardBuild& build : builds) {
    const ImageList list = build.build(options.run.jobs, !options.run.coverage.empty());
    if (!list.not_adopted.empty()) {
      notify(printable(fmt::format(
          "note: not run on {}, since they do not seem to be GoogleTest or CppUTest programs: {}\n",
          build.name(), fmt::join(list.not_adopted, ", "))));
    }
    if (!list.other_tests.empty()) {
      notify(printable(fmt::format("note: only ctest runs the commands that add_test gave to: {}\n",
                                   fmt::join(list.other_tests, ", "))));
    }
    for (const ListedImage& image : list.images)
      images.push_back({image, std::string(shown_path(image.path)), build.launch_file()});
  }
  pending.clear();
  std::vector<std::string> command = options.project.words();
  command.insert(command.begin(), "test");
  return ProjectRun(options).run(images, command);
} catch (const BuildError& error) {
  notify(fmt::format("{}\n", error.what()));
  options.run.report_error(fmt::format("{}\n{}", error.what(), error.output), exit_failed);
  return exit_failed;
}

std::set<std::string> inputs_of_tests(const ProjectRunOptions& options, const BoardBuild& build) {
  std::set<std::string> files;
  const auto add = [&](const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      if (!path.empty()) files.insert(std::filesystem::absolute(path).lexically_normal());
    }
  };
  add(options.run.inputs());
  add({build.board_folder(), build.launch_file(), options.project.toolchain});
  for (const ListedImage& image : read_image_list(build.folder()).value_or(ImageList()).images) {
    add(image.stories);
    try {
      add(options_of_image(image, build.launch_file(), {})->inputs());
    } catch (const InputError&) {
      // The run has reported it.
      add({image.list});
    }
  }
  return files;
}

}  // namespace manx
