// hand_build.hpp: builds an image for the PC in the working folder with no CMake, as other build systems do.
#pragma once
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/builds.hpp"

namespace tests {

// The image's commands replace its earlier ones in compile_commands.json.
inline void build_by_hand(const std::string& image, const Words& sources, const Words& flags = {}) {
  const std::string database = "compile_commands.json";
  nlohmann::json commands;
  if (std::filesystem::exists(database)) {
    for (const nlohmann::json& command : nlohmann::json::parse(file_text(database))) {
      if (command.at("image") != image) commands.push_back(command);
    }
  }
  Words objects;
  for (const std::string& source : sources) {
    objects.push_back(image + '.' + Path(source).stem().string() + ".o");
    const Words words =
        Words{"gcc", "-g", "-I", installed_prefix() / "include", "-c", source, "-o", objects.back()} + flags;
    must_run(words);
    commands.push_back({{"directory", "."}, {"file", source}, {"arguments", words}, {"image", image}});
  }
  write_file(database, commands.dump());
  must_run(Words{runner_program(), "link", "--", "g++", "-o", image} + objects + target_objects() + flags);
}

}  // namespace tests
