#include "project/board_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <set>
#include <thread>

#include "board/board.hpp"
#include "project/dependencies.hpp"
#include "project/header_search.hpp"
#include "project/watched_variables.hpp"
#include "shipped_boards.hpp"
#include "support/ci_log.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"
#include "system/streamed_program.hpp"
#include "system/text_file.hpp"
#include "system/waiting.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

// Says how the folder was configured, and that `manx test` made it.
constexpr const char* settings_file = "/manx_test_settings.txt";

std::string full_path(const std::string& path) { return fs::weakly_canonical(fs::absolute(path)); }

std::string package_file(std::string_view name) {
  const fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/manx" / name;
  if (fs::exists(path)) return path;
  throw InputError({}, fmt::format("'manx test' needs {}, which is not there", path.string()),
                   "run the manx that 'cmake --install' or a package has installed");
}

bool has_ninja() {
  return std::ranges::any_of(split(environment_value("PATH"), ":"), [](std::string_view folder) {
    std::error_code missing;
    return fs::is_regular_file(fs::path(folder) / "ninja", missing);
  });
}

bool is_progress(std::string_view line) {
  const size_t end = line.find_first_not_of(" 0123456789/%", 1);
  return (line.starts_with('[') && end != npos && end > 1 && line[end] == ']') || line.starts_with("-- ") ||
         line.starts_with("loading initial cache file") ||
         line.starts_with("Consolidate compiler generated") || line.starts_with("Scanning dependencies of") ||
         trim(line) == "ninja: no work to do.";
}

// For a project that forces the compiler's colours on.
std::string without_colours(std::string_view line) {
  std::string plain(line);
  for (size_t at = 0; (at = plain.find("\x1b[", at)) != npos;) {
    const size_t last = plain.find_first_not_of("0123456789;", at + 2);
    plain.erase(at, last == npos ? npos : last + 1 - at);
  }
  return plain;
}

// CMake keeps its first compiler and every option that it was ever given. Other files may be the user's.
void forget_configuration(const fs::path& folder) {
  fs::remove(folder / "CMakeCache.txt");
  std::vector<fs::path> made;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != end(entry); ++entry) {
    if (entry->path().filename() != "CMakeFiles") continue;
    made.push_back(entry->path());
    entry.disable_recursion_pending();
  }
  for (const fs::path& path : made) fs::remove_all(path);
}

}  // namespace

std::string ProjectOptions::build_root() const {
  return full_path(build.empty() ? source + "/build" : build);
}

std::vector<std::string> ProjectOptions::words() const {
  std::vector<std::string> all;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) all.insert(all.end(), {option, value});
  };
  for (const std::string& board : boards) add("--on", board);
  add("--source", source == "." ? "" : source);
  add("--build", build);
  add("--toolchain", toolchain);
  for (const std::string& option : cmake_options)
    all.push_back(option.starts_with("-D") && option.size() > 2 ? option : "--cmake=" + option);
  return all;
}

BoardBuild::BoardBuild(const ProjectOptions& project, const std::string& board) : project_(project) {
  if (board.empty()) {
    name_ = fs::path(project.toolchain).stem();
  } else if (is_shipped_board(board)) {
    name_ = board_ = board;
    if (board != "pc") toolchain_ = package_file("toolchains/auto.cmake");
  } else {
    take_own_board(board);
  }
  if (board != "pc" && !project.toolchain.empty()) toolchain_ = full_path(project.toolchain);
  folder_ = project.build_root() + '/' + name_;
}

void BoardBuild::take_own_board(const std::string& board) {
  const fs::path path =
      fs::is_directory(board) ? fs::canonical(board) / "board.toml" : fs::path(full_path(board));
  if (!fs::is_regular_file(path) || lower_case(path.extension().native()) != ".toml") {
    Nearest nearest(board);
    for (const ShippedBoard& shipped : shipped_boards) nearest.consider(shipped.name);
    throw InputError({}, fmt::format("there is no board '{}'", abridge(board)),
                     nearest.advice("give a shipped board's name, a board.toml, or a folder that holds one"));
  }
  load_board(path);
  const bool has_recipe = fs::exists(path.parent_path() / "board.cmake");
  const bool is_usual = path.filename() == "board.toml";
  name_ = is_usual ? path.parent_path().filename() : path.stem();
  if (is_usual || has_recipe) board_ = board_folder_ = path.parent_path();
  if (!is_usual) launch_file_ = path;
  if (has_recipe) toolchain_ = package_file("toolchains/auto.cmake");
}

std::vector<std::string> BoardBuild::configure_command() const {
  std::vector<std::string> command{"cmake", "-S", full_path(project_.source), "-B", folder_};
  if (!board_.empty() && board_ != "pc") command.push_back("-DMANX_BOARD=" + board_);
  if (!toolchain_.empty()) command.push_back("-DCMAKE_TOOLCHAIN_FILE=" + toolchain_);
  command.insert(command.end(), {"-C", package_file("ManxTestDefaults.cmake")});
  command.insert(command.end(), project_.cmake_options.begin(), project_.cmake_options.end());
  return command;
}

// All that CMake reads only in a fresh folder.
std::string BoardBuild::settings(const std::vector<std::string>& command) const {
  std::string text = fmt::format("manx {}\n{}\n", MANX_VERSION, fmt::join(command, "\n"));
  for (const char* name : {"CC", "CXX", "ASM", "CFLAGS", "CXXFLAGS", "ASMFLAGS", "LDFLAGS",
                           "CMAKE_BUILD_TYPE", "CMAKE_GENERATOR", "CMAKE_TOOLCHAIN_FILE"})
    text += fmt::format("{}={}\n", name, environment_value(name));
  std::set<std::string> files;
  if (!toolchain_.empty()) files.insert(toolchain_);
  if (!board_folder_.empty()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(board_folder_)) {
      if (entry.path().extension() == ".cmake") files.insert(entry.path());
    }
  }
  for (const std::string& file : files) text += read_file(file);
  return text;
}

// A folder that someone else configured keeps its cache. CMake then checks that it is this project's.
void BoardBuild::configure() const {
  const std::vector<std::string> command = configure_command();
  const std::string path = folder_ + settings_file;
  const bool is_ours = fs::exists(path) || !fs::exists(folder_ + "/CMakeCache.txt");
  const std::string wanted = settings(command);
  const bool is_as_wanted =
      fs::exists(path) && read_file(path) == wanted && fs::exists(folder_ + "/CMakeCache.txt");
  if (is_as_wanted && read_image_list(folder_) && !has_changed_cmake_files(folder_) &&
      !has_changed_variables(folder_))
    return;
  if (is_ours && !is_as_wanted) {
    write_whole_file(path, "");
    forget_configuration(folder_);
  }
  fs::remove(image_list_path(folder_));
  ask_for_cmake_files(folder_);
  run_cmake(command, "configuring");
  if (is_ours) write_whole_file(path, wanted);
}

ImageList BoardBuild::images() const {
  std::optional<ImageList> list = read_image_list(folder_);
  if (!list) {
    throw InputError({}, fmt::format("the project has no tests for {}", name_),
                     "add some with manx_add_tests, or start with 'manx init'");
  }
  if (std::error_code missing;
      !board_.empty() && list->board != board_ && !fs::equivalent(list->board, board_, missing)) {
    throw InputError({}, fmt::format("the build for {} is set to the board '{}'", name_, list->board),
                     "let the project set MANX_BOARD only if it is not set yet");
  }
  return std::move(*list);
}

// Returns false if it is known that nothing was built.
bool BoardBuild::run_cmake(const std::vector<std::string>& command, std::string_view activity) const {
  constexpr size_t max_kept_bytes = 16384;
  const std::string what = fmt::format("{} for {}", activity, name_);
  Waiting waiting(what);
  std::string said;
  bool was_idle = false;
  StreamOptions options{.variables = {"NINJA_STATUS=[%f/%t] "}, .on_tick = [&] { waiting.show(); }};
  if (environment_value("CMAKE_GENERATOR").empty() && has_ninja())
    options.variables.emplace_back("CMAKE_GENERATOR=Ninja");
  options.on_line = [&](std::string_view raw) {
    const std::string line = without_colours(raw) + '\n';
    was_idle |= line == "ninja: no work to do.\n";
    if (is_progress(line)) return;
    notify(line);
    if (said.size() < max_kept_bytes) said += line;
  };
  const int status = run_streamed(command, options);
  if (was_interrupted()) throw RigError(what + " was interrupted", "");
  if (status != 0)
    throw BuildError(diagnostic({}, "error", what + " failed, so no test was run", ""), printable(said));
  return !was_idle;
}

// Returns whether a file was saved while it was being compiled.
bool BoardBuild::compile(unsigned jobs) const {
  const ImageList list = images();
  std::vector<std::string> command{"cmake", "--build", folder_, "--target", "manx_images"};
  // There the rest is the tests' own executables again, and programs that may not link for this board.
  if (!list.has_adopted_all) command.emplace_back("all");
  if (!list.configuration.empty()) command.insert(command.end(), {"--config", list.configuration});
  if (jobs == 0 && environment_value("CMAKE_BUILD_PARALLEL_LEVEL").empty())
    jobs = std::thread::hardware_concurrency();
  if (jobs != 0) command.insert(command.end(), {"--parallel", std::to_string(jobs)});
  remove_objects_with_other_headers(list, full_path(project_.source));
  const auto began = std::chrono::system_clock::now();
  remove_outdated_objects(list, began);
  try {
    return run_cmake(command, "building") && remove_outdated_objects(list, began);
  } catch (const std::runtime_error&) {
    remove_outdated_objects(list, began);
    throw;
  }
}

// A project that gives some images COVERAGE has chosen which are to count.
void BoardBuild::choose_counted_images(bool wants_coverage) const {
  const ImageList list = images();
  const bool counts_all = wants_coverage && !list.asks_for_coverage;
  if (counts_all != list.counts_every_image)
    run_cmake({"cmake", folder_, fmt::format("-DMANX_COUNT_EVERY_IMAGE:INTERNAL={}", counts_all)},
              "configuring");
}

ImageList BoardBuild::build(unsigned jobs, bool wants_coverage) const try {
  fs::create_directories(folder_);
  const Descriptor turn = lock_file(folder_ + "/manx_test.lock");
  configure();
  choose_counted_images(wants_coverage);
  if (compile(jobs)) compile(jobs);
  // The build may have configured the project again.
  return images();
} catch (const fs::filesystem_error& error) {
  throw InputError({error.path1().native()}, "cannot build there: " + error.code().message(),
                   "give --build a folder that you may write to");
}

std::vector<BoardBuild> builds_of(const ProjectOptions& project) {
  if (!fs::exists(project.source + "/CMakeLists.txt")) {
    throw InputError({}, fmt::format("there is no CMakeLists.txt in {}", full_path(project.source)),
                     "go to the project's top folder, give it with --source, or start one with 'manx init'");
  }
  if (!project.toolchain.empty()) read_file(project.toolchain);
  std::vector<BoardBuild> builds;
  if (project.boards.empty()) builds.emplace_back(project, project.toolchain.empty() ? "pc" : "");
  for (const std::string& board : project.boards) {
    const BoardBuild& added = builds.emplace_back(project, board);
    if (std::ranges::count(builds, added.name(), &BoardBuild::name) > 1)
      throw InputError({}, fmt::format("--on names the board '{}' twice", added.name()), "leave one out");
  }
  if (!project.toolchain.empty() && project.boards == std::vector<std::string>{"pc"})
    throw InputError({}, "--toolchain is for boards other than the PC",
                     "choose the PC's compiler with CC and CXX");
  return builds;
}

}  // namespace manx
