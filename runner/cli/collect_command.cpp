// collect_command.cpp: `manx collect` writes the file that enters a Unity program's tests in the table.
#include "cli/command.hpp"
#include "support/error.hpp"
#include "support/output_file.hpp"
#include "support/text_file.hpp"
#include "unity/collector.hpp"

#include <filesystem>
#include <memory>

namespace manx {
namespace {

struct CollectOptions {
  std::string output;
  std::vector<std::string> files;
  bool has_own_main = false;
};

ExitCode collect(const CollectOptions& options) {
  if (options.output.empty()) throw InputError({}, "there is no file to write", "name it with -o FILE");
  std::error_code missing;
  if (std::filesystem::exists(options.output, missing) &&
      !read_file(options.output).starts_with("/* Written by `manx collect`")) {
    throw InputError({options.output}, "the file is already there, and this command did not write it",
                     "choose another name");
  }
  const std::string text = write_unity_entries(
      {options.files.front(), {options.files.begin() + 1, options.files.end()}, options.has_own_main});
  WholeFile file(options.output);
  file.write(text);
  file.commit();
  return exit_passed;
}

}  // namespace

Command collect_command() {
  const auto options = std::make_shared<CollectOptions>();
  return {"collect",
          "Write the source that enters a Unity file's tests, for a build without CMake",
          "manx collect test_led.c Mockgpio.c -o test_led_entries.c",
          {{"FILE...", "", "The test file, and then any mocks",
            [options](const std::string& file) { options->files.push_back(file); }},
           text_option("-o,--output", "FILE", "The source file to write", options->output),
           flag_option("--own-main", "The program has its own main, with RUN_TEST", options->has_own_main)},
          [options] { return collect(*options); }};
}

}  // namespace manx
