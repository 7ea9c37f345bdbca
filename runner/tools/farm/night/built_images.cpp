#include "tools/farm/night/built_images.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "board/board.hpp"
#include "cli/image_warnings.hpp"
#include "plan/board_names.hpp"
#include "plan/pattern.hpp"
#include "plan/plan_builder.hpp"
#include "plan/selection.hpp"
#include "run/left_out.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "system/port_names.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/jobs/run_settings.hpp"

namespace manx::farm {
namespace {

namespace fs = std::filesystem;

std::set<std::string> paths_of_images(const FarmBuild& build) {
  std::set<std::string> paths;
  for (const std::string& pattern : build.images) {
    std::vector<std::string> matches = matching_ports(pattern);
    std::erase_if(matches, [](const std::string& path) { return !fs::is_regular_file(path); });
    if (matches.empty()) {
      throw InputError(
          {}, fmt::format("the build left no image at '{}'", pattern),
          "correct the build's command, or 'images', which is relative to the farm file's folder");
    }
    for (const std::string& path : matches) paths.insert(fs::path(path).lexically_normal());
  }
  return paths;
}

void check_platform(const Image& image, const FarmBuild& build) {
  const std::string& board = image.board();
  if (board == build.platform || !is_shipped_board(board) || !is_shipped_board(build.platform)) return;
  throw InputError({image.path()},
                   fmt::format("the image is built for {}, and not for {}", board, build.platform),
                   "correct the build's platform, or its MANX_BOARD");
}

std::vector<std::string> platforms_of(const Farm& farm, const Image& image) {
  std::vector<std::string> platforms = declared_boards(image);
  platforms.push_back(own_board(image));
  for (const FarmBuild& build : farm.builds) platforms.push_back(build.platform);
  return platforms;
}

// A test's `on=` may name the platform, or the image's own board.
void plan_images(std::deque<BuiltImage>& images, const Farm& farm, const FarmBuild& build,
                 LimitAudit& audit) {
  Selection selection;
  if (!build.list.empty()) selection.sources.push_back({build.list});
  std::vector<BuiltImage*> listed;
  std::deque<std::string> names;
  std::vector<PlanSubject> by_platform;
  std::vector<PlanSubject> by_board;
  for (BuiltImage& built : images) {
    if (built.image.dispatcher()) continue;
    listed.push_back(&built);
    by_platform.push_back({&built.image, build.platform});
    by_board.push_back({&built.image, names.emplace_back(own_board(built.image))});
  }
  if (listed.empty()) return;
  // Alone first, since a mistake in the list has a line of its own.
  if (!build.list.empty()) make_plans(by_platform, selection);
  selection.patterns = build.tests;
  std::vector<Plan> plans;
  at_line(farm, build.tests_line, [&] { plans = make_plans(by_platform, selection); });
  std::vector<Plan> others =
      make_plans(by_board, selection, [&](const PlanSubject& subject, const Plan& plan) {
        audit.add_image(*subject.image, {build.platform, std::string(subject.board)}, plan);
        listed[static_cast<size_t>(&subject - by_board.data())]->left_out =
            possible_tests(*subject.image, subject.board, plan);
      });
  for (size_t index = 0; index < listed.size(); ++index) {
    Plan& plan = listed[index]->plan = std::move(plans[index]);
    for (size_t at = 0; at < plan.size() && plan.size() == others[index].size(); ++at) {
      if (plan[at].skip == Job::Skip::other_board) plan[at].skip = others[index][at].skip;
    }
    skip_manual_tests(plan);
    keep_left_out(listed[index]->left_out, plan);
  }
}

}  // namespace

std::deque<BuiltImage> collect_images(const Farm& farm, const FarmBuild& build, const std::string& run_folder,
                                      LimitAudit& audit) {
  const fs::path copies = run_folder + "images/" + folder::build_key(build.name, build.platform);
  std::deque<BuiltImage> images;
  std::set<std::string> paths;
  at_line(farm, build.images_line, [&] { paths = paths_of_images(build); });
  for (const std::string& path : paths) {
    // A message about it should name the user's file.
    std::optional<Image> original;
    at_line(farm, build.images_line, [&] { check_platform(original.emplace(path), build); });
    const Limits limits = limits_for(farm, *original, build.platform);
    check_platforms(limits, platforms_of(farm, *original));
    check_board_names(*original, platforms_of(farm, *original));
    refuse_unmeasurable({limits}, false, *original, build.platform);
    fs::path copy = copies / fs::path(path).filename();
    if (fs::exists(copy)) copy = copies / std::to_string(images.size() + 1) / copy.filename();
    fs::create_directories(copy.parent_path());
    fs::copy_file(path, copy);
    images.emplace_back(path, copy);
  }
  // A build with no tests at all is told of as such.
  const auto lacks_tests = [](const BuiltImage& built) { return is_without_tests(built.image); };
  const auto lacking = std::ranges::find_if(images, lacks_tests);
  if (lacking != images.end() && !std::ranges::all_of(images, lacks_tests))
    at_line(farm, build.images_line, [&] { throw no_tests_error({lacking->path}); });
  plan_images(images, farm, build, audit);
  return images;
}

const BuiltImage& image_of_role(const Farm& farm, const Role& role, const std::deque<BuiltImage>& images) {
  Nearest nearest(role.image);
  for (const BuiltImage& built : images) {
    if (fs::absolute(built.path).lexically_normal() == fs::absolute(role.image).lexically_normal())
      return built;
    nearest.consider(built.path);
  }
  throw InputError(
      {farm.file, role.line},
      fmt::format("'{}' is not among the images of {}", role.image, farm.builds[role.build].title()),
      nearest.advice("add it to that build's images"));
}

Job plan_role(const Farm& farm, const FarmPair& pair, size_t role, const Image& image) {
  ListEntry scenario{.kind = ListEntry::Kind::scenario, .line = pair.steps[0].line, .name = pair.name};
  const std::string& platform = farm.builds[pair.roles[role].build].platform;
  const PlanSubject subject{&image, platform};
  for (const FarmPair::Step& step : pair.steps) {
    if (step.entries[role].empty()) continue;
    // The empty lines give a message the farm file's line.
    const auto entries = parse_test_list(
        std::string(static_cast<size_t>(step.line - 1), '\n') + step.entries[role], farm.file);
    if (entries.size() != 1)
      throw InputError({farm.file, step.line}, "a role takes one step at a time", "name one STEP");
    if (PlanBuilder(image, platform).find(entries[0].name) == nullptr)
      throw no_test_matches(entries[0].name, {farm.file, step.line}, {&subject, 1});
    scenario.steps.push_back(entries[0]);
  }
  const auto job_on = [&](const std::string& board) {
    PlanBuilder builder(image, board);
    builder.add_entry(scenario, farm.file);
    Plan plan = builder.take();
    skip_manual_tests(plan);
    return plan.at(0);
  };
  const Job job = job_on(platform);
  return job.skip == Job::Skip::other_board ? job_on(own_board(image)) : job;
}

}  // namespace manx::farm
