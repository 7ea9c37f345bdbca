// The tree is as docs/architecture.md says.
#include <fmt/format.h>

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

// No file below `folder` holds one of `names`, in any case, unless its path starts with one of `homes`.
void check_named_only_in(const std::string& folder, const Words& names, const Words& homes) {
  for (const auto& entry : fs::recursive_directory_iterator(source_folder() / folder)) {
    const std::string path = entry.path().lexically_relative(source_folder());
    const auto is_home = [&](const std::string& home) { return path.starts_with(home); };
    if (!entry.is_regular_file() || std::ranges::any_of(homes, is_home)) continue;
    const std::string text = manx::lower_case(file_text(entry.path()));
    for (const std::string& name : names) {
      if (manx::contains(text, name)) CHECK_EQ(fmt::format("{} names {}", path, name), "no processor");
    }
  }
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

TEST(layout, only_its_own_folders_name_risc_v) {
  for (const char* folder : {"runner", "src", "include", "cmake"}) {
    check_named_only_in(folder, {"riscv", "risc-v", "rv32"},
                        {"runner/processor/riscv/", "src/arch/riscv/", "src/board/qemu-rv32/",
                         "cmake/toolchains/riscv.cmake"});
  }
}

// elf_file.cpp comes before the processors, and must know ARM's flag in the address of a function.
TEST(layout, the_runner_asks_a_processor_about_objects_and_emulators) {
  check_named_only_in("runner",
                      {"em_arm", "em_x86", "em_aarch64", " r_arm_", " r_x86_", "\".arm.", "\"qemu-system-"},
                      {"runner/processor/", "runner/elf/elf_file.cpp"});
}
