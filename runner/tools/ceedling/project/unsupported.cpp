#include "tools/ceedling/project/unsupported.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "support/text.hpp"
#include "tools/ceedling/project/expansion.hpp"

namespace manx::ceedling {
namespace {

bool is_listed(std::string_view name, std::string_view list) {
  return contains(fmt::format(" {} ", list), fmt::format(" {} ", name));
}

// Each is carried out, or only concerns how Ceedling does what CMake and Manx now do.
constexpr std::string_view known_sections =
    "project paths files defines flags libraries environment extension cmock unity cexception test_runner "
    "tools "
    "tools_test_compiler tools_test_linker tools_test_fixture plugins mixins import test_build";

// They report, or add tasks beside the test run.
constexpr std::string_view harmless_plugins =
    "beep bullseye colour_report compile_commands_json compile_commands_json_db cppcheck gcov "
    "module_generator "
    "valgrind command_hooks";

void refuse_features(const Setting& settings) {
  const auto refuse_if_set = [](const Setting& setting, std::string_view next) {
    if (setting.is_true()) setting.refuse(fmt::format(":{} is not supported", setting.key), next);
  };
  refuse_if_set(settings["project"]["use_partials"],
                "include the module's .c file in the test to reach its static functions");
  refuse_if_set(settings["project"]["auto_link_deep_dependencies"],
                "name the other modules in each test, with #include or TEST_SOURCE_FILE");
  refuse_if_set(settings["test_build"]["use_assembly"],
                "put the assembly code in a library, under :libraries");
  refuse_if_set(settings["cmock"]["skeleton"], "remove it");

  const auto refuse_unless = [](const Setting& setting, std::string_view usual, std::string_view next) {
    if (setting && setting.name() != usual)
      setting.refuse(fmt::format(":{} is not supported, except as '{}'", setting.key, usual), next);
  };
  // Before 1.0, the runner's generator was also given CMock's options.
  for (const Setting* runner : {&settings["test_runner"], &settings["cmock"]}) {
    refuse_unless((*runner)["framework"], "unity", "remove it");
    refuse_unless((*runner)["test_prefix"], "test|spec|should", "start each test's name with one of these");
    refuse_unless((*runner)["setup_name"], "setUp", "rename the function, or add NAME=setUp to :defines");
    refuse_unless((*runner)["teardown_name"], "tearDown",
                  "rename the function, or add NAME=tearDown to :defines");
    refuse_unless((*runner)["main_name"], "main", "remove it, and the main that calls the runner");
    refuse_unless((*runner)["suite_setup"], "", "move the code to a function suiteSetUp");
    refuse_unless((*runner)["suite_teardown"], "", "move the code to a function suiteTearDown");
  }
}

void refuse_other_tools(const Setting& settings) {
  static const std::regex like_gcc(R"((gcc|cc|clang)(-[\d.]+)?(\.exe)?)");
  for (const std::string tool : {"test_compiler", "test_linker", "test_fixture"}) {
    for (const Setting* setting : {&settings["tools"][tool], &settings["tools_" + tool]}) {
      const Setting& executable = (*setting)["executable"];
      if (!executable) continue;
      const std::string name = std::filesystem::path(replaced(expanded(executable), "\\", "/")).filename();
      if (tool == "test_fixture" ? name == "${1}" : std::regex_match(abridge(name), like_gcc)) continue;
      executable.refuse(
          fmt::format("Manx cannot use {} as :{}", abridge(name), tool),
          "remove this tool: CMake chooses the compiler, and the board says how a program runs");
    }
  }
}

// 0.31 has its hooks among the tools.
void refuse_hooks(const Setting& settings) {
  for (const char* section : {"command_hooks", "tools"}) {
    for (const Setting& hook : settings[section].entries()) {
      const bool prepares = hook.key.starts_with("pre_") ||
                            is_listed(hook.key,
                                      "post_mock_preprocess "
                                      "post_test_preprocess post_mock_generate post_runner_generate "
                                      "post_compile_execute post_link_execute");
      if (prepares && hook.key != "pre_release")
        hook.refuse(fmt::format("Manx does not run the hook :{}", hook.key),
                    "do that step in CMakeLists.txt");
    }
  }
}

}  // namespace

std::string check_support(const Project& project) {
  const Setting& settings = project.settings;
  refuse_features(settings);
  refuse_other_tools(settings);
  Words unused;
  for (const Setting* plugin : settings["plugins"]["enabled"].leaves()) {
    const std::string name = plugin->name();
    if (name == "command_hooks") refuse_hooks(settings);
    if (!name.starts_with("report_") && !name.ends_with("_report") && !is_listed(name, harmless_plugins)) {
      plugin->refuse(
          fmt::format("the plugin {} is not supported, and may change how tests are built", abridge(name)),
          "remove it from :enabled, and do its work in CMakeLists.txt");
    }
    unused.push_back(name);
  }
  for (const Setting& section : settings.entries()) {
    if (!is_listed(section.key, known_sections)) unused.push_back(':' + section.key);
  }
  if (unused.empty()) return "";
  return diagnostic(
      {settings.file}, "note",
      fmt::format("these do not change the tests, and Manx passes over them: {}", fmt::join(unused, ", ")),
      "for reports and coverage, see ceedling.md in the manual");
}

}  // namespace manx::ceedling
