// The tree is as docs/architecture.md says.
#include <algorithm>
#include <set>

#include "tests/support/builds.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// The folders that the sources below `folder` include from, as paths below `parent`.
std::set<std::string> folders_used(const Path& folder, const std::string& parent) {
  const std::string opening = "#include \"" + parent;
  std::set<std::string> used;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    const std::string text = file_text(entry.path());
    for (std::string_view line : manx::split(text, "\n")) {
      if (!line.starts_with(opening)) continue;
      line.remove_prefix(opening.size());
      if (manx::contains(line, "/")) used.emplace(line.substr(0, line.find('/')));
    }
  }
  return used;
}

// Each folder of `parent` must be in `order`, and use only those before it.
void check_order(const std::string& parent, const Words& order) {
  for (const auto& entry : fs::directory_iterator(source_folder() / "runner" / parent)) {
    if (!entry.is_directory()) continue;
    const std::string name = entry.path().filename();
    const auto place = std::ranges::find(order, name);
    if (place == order.end()) CHECK_EQ(parent + name, "a folder that architecture.md lists");
    for (const std::string& used : folders_used(entry.path(), parent)) {
      if (used != name && std::find(order.begin(), place, used) == place)
        CHECK_EQ(parent + name + " uses " + used, "only folders that are listed before it");
    }
  }
}

// Each `name/` in the text.
Words folders_named(std::string_view text) {
  Words names;
  for (const std::string_view word : manx::split(text, "`")) {
    if (word.ends_with('/')) names.emplace_back(word.substr(0, word.size() - 1));
  }
  return names;
}

// Fails for each line of the runner outside `home` that matches.
void check_only_in(const std::string& home, const std::string& pattern) {
  const Outcome found = run({"grep", "-rnE", "--exclude-dir=" + home, pattern, source_folder() / "runner"});
  CHECK_EQ(found.output, "");
  CHECK_EQ(run({"grep", "-rqE", pattern, source_folder() / "runner" / home}).status, 0);
}

}  // namespace

TEST(layout, one_folder_makes_system_calls) {
  check_only_in("system",
                "#include <((sys|asm|arpa|netinet)/[a-z]+|unistd|fcntl|poll|termios|pwd|grp|glob)\\.h>");
}

TEST(layout, one_folder_sets_verdicts) { check_only_in("verdict", "(\\.|->)verdict = [^;]*Verdict::"); }

TEST(layout, dependencies_run_one_way) {
  const std::string page = file_text(source_folder() / "docs/architecture.md");
  const auto rows_under = [&](const std::string& heading) {
    const size_t start = page.find("\n| `", page.find(heading));
    return manx::split(std::string_view(page).substr(start, page.find("\n\n", start) - start), "\n");
  };
  Words runner;
  for (const std::string_view row : rows_under("## The runner")) runner.push_back(folders_named(row).at(0));
  check_order("", runner);
  Words tools;
  for (const std::string_view row : rows_under("## The tools")) {
    const Words names = folders_named(row);
    tools.push_back(names.at(0));
    check_order("tools/" + names[0] + '/', {names.begin() + 1, names.end()});
  }
  check_order("tools/", tools);
}
