// board_build.hpp: configures and builds a CMake project for one board, in a folder of its own.
#pragma once
#include <stdexcept>
#include <string>
#include <vector>

#include "project/image_list.hpp"

namespace manx {

struct ProjectOptions {
  std::string source = ".";
  std::string build;  // holds a folder for each board
  std::vector<std::string> boards;
  std::string toolchain;
  std::vector<std::string> cmake_options;

  [[nodiscard]] std::string build_root() const;

  // The same options, as words of a command line.
  [[nodiscard]] std::vector<std::string> words() const;
};

// The project is at fault. Its tools have said why on standard error.
class BuildError : public std::runtime_error {
 public:
  BuildError(const std::string& message, std::string last_output)
      : std::runtime_error(message), output(std::move(last_output)) {}

  std::string output;
};

class BoardBuild {
 public:
  // `board` is as --on takes it. If it is empty, the toolchain file or the project says. Throws InputError.
  BoardBuild(const ProjectOptions& project, const std::string& board);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& folder() const { return folder_; }
  // Both are empty for a shipped board. The second is for a file that an image cannot name itself.
  [[nodiscard]] const std::string& board_folder() const { return board_folder_; }
  [[nodiscard]] const std::string& launch_file() const { return launch_file_; }

  // Returns only if every image is up to date. Throws BuildError, InputError or RigError.
  [[nodiscard]] ImageList build(unsigned jobs, bool wants_coverage) const;

 private:
  void take_own_board(const std::string& board);
  [[nodiscard]] std::vector<std::string> configure_command() const;
  [[nodiscard]] std::string settings(const std::vector<std::string>& command) const;
  void configure() const;
  void choose_counted_images(bool wants_coverage) const;
  [[nodiscard]] ImageList images() const;
  bool compile(unsigned jobs) const;
  bool run_cmake(const std::vector<std::string>& command, std::string_view activity) const;

  const ProjectOptions& project_;
  std::string name_;
  std::string board_;  // MANX_BOARD
  std::string board_folder_;
  std::string launch_file_;
  std::string toolchain_;
  std::string folder_;
};

// One for each board. Throws InputError.
std::vector<BoardBuild> builds_of(const ProjectOptions& project);

}  // namespace manx
