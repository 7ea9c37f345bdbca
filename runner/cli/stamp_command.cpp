// stamp_command.cpp: `manx stamp` records which sources an image was built from.
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "image/parts.hpp"
#include "image/stamp.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

struct StampOptions {
  std::string image;
  std::vector<std::string> inputs;
};

}  // namespace

Command stamp_command() {
  const auto options = std::make_shared<StampOptions>();
  const auto add_inputs = [options](const std::string& file) {
    const std::string text = read_file(file);
    for (const std::string_view line : split(text, "\n")) options->inputs.emplace_back(line);
  };
  return {"stamp",
          "Record the sources' checksums in a newly linked image",
          "manx stamp tests.elf led_test.c led_test.o",
          {text_option("IMAGE", "", "The image", options->image),
           {"[FILE...]", "", "Its sources and objects",
            [options](const std::string& file) { options->inputs.push_back(file); }},
           {"--inputs", "FILE", "More of those, one a line", add_inputs}},
          [options] {
            stamp_image(options->image, options->inputs);
            for (unsigned part = 2; std::filesystem::exists(path_of_part(options->image, part)); ++part)
              stamp_image(path_of_part(options->image, part), options->inputs);
            return exit_passed;
          }};
}

}  // namespace manx
