#include "cli/project_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>

#include "cli/failed_reports.hpp"
#include "cli/run.hpp"
#include "coverage/counter_map.hpp"
#include "project/story_part.hpp"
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

std::shared_ptr<RunOptions> options_of_image(const ListedImage& image, const BoardBuild& build,
                                             const GivenOptions& given) {
  auto own = std::make_shared<RunOptions>();
  own->launch.board = build.launch_file();
  if (!image.list.empty()) own->plan.selection.sources.push_back({image.list, ""});
  Command command;
  add_run_options(command, *own);
  std::vector<Option> arguments;
  for (const Option& option : command.options) {
    if (option.is_positional() || is_among(option, "--step --failed") || option.help.empty()) continue;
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

std::vector<std::string> story_command(const ListedImage& image, const BoardBuild& build,
                                       const GivenOptions& given) {
  std::vector<std::string> words{std::filesystem::read_symlink("/proc/self/exe"), "story", "run"};
  words.insert(words.end(), image.stories.begin(), image.stories.end());
  words.insert(words.end(), {"--image", image.path});
  if (!build.launch_file().empty()) words.insert(words.end(), {"--board", build.launch_file()});
  words.insert(words.end(), image.arguments.begin(), image.arguments.end());
  for (const auto& [option, text] : given) {
    if (option.heading == "Reports" || is_among(option, "--test --shard --generate --failed --jobs"))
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

class ProjectRun {
 public:
  explicit ProjectRun(ProjectRunOptions& options)
      : options_(options), run_(options.run), builds_(builds_of(options.project)) {}

  ExitCode run() {
    std::vector<std::pair<ListedImage, const BoardBuild*>> images;
    for (const BoardBuild& build : builds_) {
      for (ListedImage& image : build.build(run_.jobs).images) images.emplace_back(std::move(image), &build);
    }
    // --coverage is for the images that count it. If none does, the run says so.
    const bool some_count = !run_.coverage.empty() && std::ranges::any_of(images, [](const auto& it) {
      return has_counters(it.first);
    });
    for (const auto& [image, build] : images) {
      GivenOptions given = options_.given;
      if (some_count && !has_counters(image))
        std::erase_if(given, [](const auto& it) { return it.first.names == "--coverage"; });
      add_image(image, *build, given);
    }
    run_.extension.command = options_.project.words();
    run_.extension.command.insert(run_.extension.command.begin(), "test");
    run_.extension.after_images = [this](EventStream& events) { run_stories(events); };
    return run_tests(run_);
  }

 private:
  void add_image(const ListedImage& image, const BoardBuild& build, const GivenOptions& given) {
    run_.plan.images.emplace_back(shown_path(image.path));
    ProjectImage& added = run_.project.emplace_back(options_of_image(image, build, given), image.folder);
    const std::vector<std::string> inputs = added.options->inputs();
    run_.extension.inputs.insert(run_.extension.inputs.end(), inputs.begin(), inputs.end());
    // A list or a table on the command line takes the place of LIST and STORIES.
    Selection& selection = run_.plan.selection;
    if (image.stories.empty() || !selection.sources.empty()) return;
    StoryPart& stories = stories_
                             .try_emplace(run_.project.size() - 1, story_command(image, build, given),
                                          image.folder, run_.plan.images.back())
                             .first->second;
    added.has_stories = true;
    added.story_titles = stories.titles();
    for (std::string& pattern : stories.keep_matching(selection.patterns))
      selection.matched_elsewhere.insert(std::move(pattern));
    if (run_.only_failed) stories.keep_failed(read_last_failures(image.path));
    added.selected_stories = stories.titles().size();
    stories.keep_shard(run_.shard, run_.shard_count);
    added.planned_stories = stories.titles().size();
  }

  void run_stories(EventStream& events) {
    for (auto& [image, stories] : stories_)
      stories.run(image, run_.seed,
                  was_interrupted() ? "the run was interrupted" : run_.settings.repetition.reason_to_stop(),
                  events);
  }

  ProjectRunOptions& options_;
  RunOptions& run_;
  std::vector<BoardBuild> builds_;
  std::map<size_t, StoryPart> stories_;  // by image
};

}  // namespace

ExitCode build_and_run(ProjectRunOptions& options) try {
  withdraw_reports(options.run.reports, options.run.inputs());
  handle_signals();
  return ProjectRun(options).run();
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
      add(options_of_image(image, build, {})->inputs());
    } catch (const InputError&) {
      // The run has reported it.
      add({image.list});
    }
  }
  return files;
}

}  // namespace manx
