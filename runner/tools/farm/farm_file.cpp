#include "tools/farm/farm_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "board/board.hpp"
#include "support/ci_log.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/toml_section.hpp"
#include "system/tcp.hpp"
#include "system/text_file.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_name_bytes = 100;
constexpr size_t max_sections = 1000;

void require_key(const TomlSection& section, std::string_view key, std::string_view owner,
                 std::string_view example) {
  if (section.has(key)) return;
  // A misspelt key is the likelier mistake.
  section.refuse_other_keys();
  throw InputError(section.place_of(key), fmt::format("this {} has no '{}'", owner, key),
                   fmt::format("add a line like {} = {}", key, example));
}

// A line that is added at the end of the file falls into the last section.
void refuse_other_settings(const TomlSection& section, const Words& misplaced = {}) {
  Words of_the_farm{"limits", "publish", "keep", "jobs", "build_timeout", "board_wait", "leases"};
  of_the_farm.insert(of_the_farm.end(), misplaced.begin(), misplaced.end());
  for (const std::string& key : of_the_farm) {
    if (!section.has(key)) continue;
    throw InputError(section.place_of(key), fmt::format("'{}' is a setting of the whole farm", key),
                     "move it to the top of the file, above every section");
  }
  section.refuse_other_keys();
}

std::string read_name(TomlSection& section, std::string_view key) {
  std::string name;
  section.read(key, name);
  const bool is_plain = printable(name) == name && name.find_first_of("\n\t") == std::string::npos;
  if (section.has(key) && (name.empty() || !is_plain || plain_name(name).size() > max_name_bytes)) {
    throw InputError(section.place_of(key), fmt::format("'{}' cannot be '{}'", key, abridge(name)),
                     "give it a short name on one line");
  }
  return name;
}

// One word, or a list of them.
Words read_words(TomlSection& section, std::string_view key) {
  Words words(section.is_text(key) ? 1 : 0);
  words.empty() ? section.read(key, words) : section.read(key, words[0]);
  return words;
}

// Text is for the shell, and a list is a program and its arguments.
Words read_command(TomlSection& section, std::string_view key) {
  Words words = read_words(section, key);
  if (section.has(key) && (words.empty() || trim(words[0]).empty()))
    throw InputError(section.place_of(key), fmt::format("'{}' is empty", key), "give it a command");
  return section.is_text(key) ? Words{"sh", "-c", words[0]} : words;
}

std::vector<TomlSection> read_sections(TomlSection& section, std::string_view key) {
  std::vector<TomlSection> all = section.sections(key);
  if (all.size() <= max_sections) return all;
  throw InputError(all[max_sections].place_of(""),
                   fmt::format("'{}' is over the limit of {} entries", key, max_sections),
                   "split the farm or the pair");
}

TestSettings read_settings(TomlSection& section, TestSettings settings) {
  section.read("iterations", 1, 1'000'000, settings.iterations);
  section.read("timeout", settings.timeout);
  section.read("isolate", settings.isolate);
  return settings;
}

// Those that `boards` names, or else all of the platform.
Indexes choose_boards(const Words& names, const std::string& platform, const Farm& farm,
                      const TomlSection& section) {
  std::set<size_t> chosen;
  for (const std::string& name : names) {
    for (const size_t board : boards_called(farm, name, section.place_of("boards"))) chosen.insert(board);
  }
  for (size_t board = 0; names.empty() && board < farm.boards.size(); ++board) {
    if (farm.boards[board].platform == platform) chosen.insert(board);
  }
  if (chosen.empty()) {
    Nearest nearest(platform);
    for (const FarmBoard& board : farm.boards) nearest.consider(board.platform);
    throw InputError(section.place_of("platform"), fmt::format("no board has the platform '{}'", platform),
                     nearest.advice("add a [[board]] that has it"));
  }
  return {chosen.begin(), chosen.end()};
}

FarmBoard read_board(TomlSection& section, const Farm& farm) {
  FarmBoard board{.name = read_name(section, "name"),
                  .platform = read_name(section, "platform"),
                  .power_on = read_command(section, "power_on"),
                  .power_off = read_command(section, "power_off"),
                  .line = section.place_of("").line};
  section.read("board", board.board);
  section.read("port", board.port);
  if (is_network_port(board.port)) parse_tcp_address(board.port, section.place_of("port"));
  section.read("probe", board.probe);
  section.read("baud", SerialSettings::min_baud, SerialSettings::max_baud, board.baud);
  section.read("power_delay", board.power_delay);
  section.read("node", board.node);
  refuse_other_settings(section, {"iterations", "timeout", "isolate"});
  require_key(section, "name", "board", R"("m3-a")");
  require_key(section, "platform", "board", R"("qemu-m3")");
  if (!board.power_off.empty()) require_key(section, "power_on", "board", R"("relay 3 on")");
  for (const FarmBoard& other : farm.boards) {
    if (other.name == board.name)
      throw InputError(section.place_of("name"),
                       fmt::format("line {} has a board '{}' too", other.line, board.name), "rename one");
    const bool shares = (!board.port.empty() && board.port == other.port) ||
                        (!board.probe.empty() && board.probe == other.probe);
    if (shares && board.node == other.node) {
      throw InputError(
          section.place_of("name"),
          fmt::format("the boards '{}' and '{}' have the same port or probe", other.name, board.name),
          "give each its own; a build for another platform can name one board with boards = [...]");
    }
  }
  return board;
}

FarmBuild read_build(TomlSection& section, const Farm& farm, const TestSettings& settings) {
  FarmBuild build{.name = read_name(section, "name"),
                  .platform = read_name(section, "platform"),
                  .command = read_command(section, "command"),
                  .images = read_words(section, "images"),
                  .tests = read_words(section, "tests"),
                  .settings = read_settings(section, settings),
                  .slurm_arguments = read_words(section, "slurm"),
                  .line = section.place_of("").line,
                  .images_line = section.place_of("images").line,
                  .tests_line = section.place_of("tests").line};
  section.read("list", build.list);
  const Words boards = read_words(section, "boards");
  read_words(section, "needs");
  refuse_other_settings(section);
  require_key(section, "name", "build", R"("m3")");
  require_key(section, "platform", "build", R"("qemu-m3")");
  if (build.images.empty()) require_key(section, "command", "build", R"("cmake --build build/m3")");
  if (!build.images.empty()) build.boards = choose_boards(boards, build.platform, farm, section);
  for (const FarmBuild& other : farm.builds) {
    if (other.name == build.name && other.platform == build.platform)
      throw InputError(section.place_of("name"),
                       fmt::format("line {} has a build {} too", other.line, build.title()), "rename one");
  }
  return build;
}

// A name stands for the build of the same platform, if there is one, and otherwise for all that have it.
Indexes read_needs(TomlSection& section, const Farm& farm, const FarmBuild& build) {
  std::set<size_t> needs;
  for (const std::string& name : read_words(section, "needs")) {
    Indexes named;
    for (size_t index = 0; index < farm.builds.size(); ++index) {
      const FarmBuild& other = farm.builds[index];
      if (other.name == name || (name.starts_with(other.name) && other.title() == name))
        named.push_back(index);
    }
    if (named.empty()) {
      Nearest nearest(name);
      for (const FarmBuild& other : farm.builds) nearest.consider(other.name);
      throw InputError(section.place_of("needs"), fmt::format("no build is called '{}'", abridge(name)),
                       nearest.advice("add it"));
    }
    const auto own =
        std::ranges::find(named, build.platform, [&](size_t at) { return farm.builds[at].platform; });
    own != named.end() ? void(needs.insert(*own)) : needs.insert(named.begin(), named.end());
  }
  return {needs.begin(), needs.end()};
}

void refuse_cycles(const Farm& farm, const std::vector<TomlSection>& sections) {
  std::vector<bool> is_sound(farm.builds.size());
  Indexes path;
  const std::function<void(size_t)> visit = [&](size_t build) {
    if (is_sound[build]) return;
    if (const auto first = std::ranges::find(path, build); first != path.end()) {
      std::string cycle;
      for (auto step = first; step != path.end(); ++step) cycle += farm.builds[*step].title() + " needs ";
      throw InputError(sections[path.back()].place_of("needs"),
                       "the builds form a cycle: " + cycle + farm.builds[build].title(),
                       "remove one of these needs");
    }
    path.push_back(build);
    std::ranges::for_each(farm.builds[build].needs, std::cref(visit));
    path.pop_back();
    is_sound[build] = true;
  };
  for (size_t build = 0; build < farm.builds.size(); ++build) visit(build);
}

Role read_role(TomlSection& section, const Farm& farm) {
  Role role{.name = read_name(section, "name"), .line = section.place_of("image").line};
  const std::string build = read_name(section, "build");
  const std::string platform = read_name(section, "platform");
  const Words boards = read_words(section, "boards");
  section.read("image", role.image);
  section.refuse_other_keys();
  require_key(section, "name", "role", R"("sender")");
  require_key(section, "build", "role", R"("m3")");
  require_key(section, "image", "role", R"("build/m3/link_tests.elf")");
  size_t matches = 0;
  for (size_t index = 0; index < farm.builds.size(); ++index) {
    if (farm.builds[index].name != build || (!platform.empty() && farm.builds[index].platform != platform))
      continue;
    role.build = index;
    ++matches;
  }
  if (matches != 1) {
    Nearest nearest(build);
    for (const FarmBuild& other : farm.builds) nearest.consider(other.name);
    throw InputError(
        section.place_of("build"), fmt::format("{} builds are called '{}'", matches, build),
        nearest.best() == build ? "give the role the platform of one" : nearest.advice("add it"));
  }
  const FarmBuild& built = farm.builds[role.build];
  role.boards = boards.empty() && !built.boards.empty()
                    ? built.boards
                    : choose_boards(boards, built.platform, farm, section);
  return role;
}

FarmPair read_pair(TomlSection& section, const Farm& farm, const TestSettings& settings) {
  FarmPair pair{.name = read_name(section, "name"), .settings = read_settings(section, settings)};
  std::vector<TomlSection> roles = section.sections("roles");
  std::vector<TomlSection> steps = read_sections(section, "steps");
  refuse_other_settings(section);
  require_key(section, "name", "pair", R"("link.echo")");
  require_key(section, "steps", "pair", R"([{ sender = "link.send", echoer = "link.echo" }])");
  if (roles.size() == 2) pair.roles = {read_role(roles[0], farm), read_role(roles[1], farm)};
  if (pair.roles[0].name == pair.roles[1].name)
    throw InputError(section.place_of("roles"), "a pair needs two roles with different names",
                     "list them in roles = [...]");
  if (pair.roles[0].boards.size() == 1 && pair.roles[0].boards == pair.roles[1].boards)
    throw InputError(section.place_of("roles"), "both roles can use only the same board",
                     "add another [[board]]");
  if (std::ranges::count(farm.pairs, pair.name, &FarmPair::name) != 0)
    throw InputError(section.place_of("name"), fmt::format("another pair is called '{}'", pair.name),
                     "rename one");
  for (TomlSection& step : steps) {
    FarmPair::Step& read = pair.steps.emplace_back(FarmPair::Step{.line = step.place_of("").line});
    for (size_t role = 0; role < 2; ++role) step.read(pair.roles[role].name, read.entries[role]);
    step.refuse_other_keys();
  }
  if (pair.steps[0].entries[0].empty() || pair.steps[0].entries[1].empty()) {
    throw InputError(steps[0].place_of(""),
                     "the first step must name both roles, since it starts their boards",
                     "begin with a step in which each opens its end of the line");
  }
  return pair;
}

}  // namespace

std::string FarmBuild::title() const { return fmt::format("{} for {}", name, platform); }

Farm parse_farm(std::string text, const std::string& file) {
  Farm farm{.file = file, .text = std::move(text)};
  TomlSection top(farm.text, file);
  const TestSettings settings = read_settings(top, {});
  top.read("limits", farm.limits_file);
  farm.publish = read_command(top, "publish");
  top.read("keep", 1, 1'000'000, farm.keep);
  top.read("jobs", 1, max_sections, farm.jobs);
  top.read("build_timeout", farm.build_timeout);
  top.read("board_wait", farm.board_wait);
  top.read("leases", farm.leases);
  top.read("leases", farm.health);
  farm.uses_slurm = top.has("slurm");
  TomlSection slurm = top.section("slurm");
  farm.slurm_arguments = read_words(slurm, "arguments");
  slurm.refuse_other_keys();
  std::vector<TomlSection> boards = read_sections(top, "board");
  std::vector<TomlSection> builds = read_sections(top, "build");
  std::vector<TomlSection> pairs = read_sections(top, "pair");
  top.refuse_other_keys();
  for (TomlSection& section : boards) farm.boards.push_back(read_board(section, farm));
  for (TomlSection& section : builds) farm.builds.push_back(read_build(section, farm, settings));
  for (size_t index = 0; index < builds.size(); ++index)
    farm.builds[index].needs = read_needs(builds[index], farm, farm.builds[index]);
  refuse_cycles(farm, builds);
  for (TomlSection& section : pairs) farm.pairs.push_back(read_pair(section, farm, settings));
  return farm;
}

Farm enter_farm(std::string file) {
  if (file.empty()) file = environment_value("MANX_FARM");
  if (file.empty()) file = "farm.toml";
  Farm farm = parse_farm(read_text_file(file), file);
  std::filesystem::current_path(std::filesystem::absolute(file).parent_path());
  return farm;
}

void at_line(const Farm& farm, int line, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError({farm.file, line}, cause_of(error), "");
  }
}

Indexes boards_called(const Farm& farm, const std::string& name, Place place) {
  Indexes found;
  for (size_t index = 0; index < farm.boards.size(); ++index) {
    if (farm.boards[index].name == name) return {index};
    if (farm.boards[index].platform == name) found.push_back(index);
  }
  if (!found.empty()) return found;
  Nearest nearest(name);
  for (const FarmBoard& board : farm.boards) {
    nearest.consider(board.name);
    nearest.consider(board.platform);
  }
  throw InputError(place, fmt::format("the farm has no board or platform '{}'", abridge(name)),
                   nearest.advice("add a [[board]]"));
}

std::string names_of_boards(const Farm& farm, const Indexes& boards) {
  std::string names;
  for (const size_t board : boards)
    names.append(names.empty() ? "" : " and ").append(farm.boards[board].name);
  return names;
}

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    const bool is_plain = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' ||
                          (!plain.empty() && (c == '-' || c == '.'));
    plain += is_plain ? std::string(1, c) : fmt::format("~{:02x}", static_cast<unsigned char>(c));
  }
  return plain;
}

}  // namespace manx::farm
