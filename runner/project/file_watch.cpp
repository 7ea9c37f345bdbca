#include "project/file_watch.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iterator>
#include <utility>

#include "support/text.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

// An editor may save in several steps, and several files at once.
constexpr auto settling_time = std::chrono::milliseconds(100);

bool is_editors_own(std::string_view name) {
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~');
}

void pause_for(Duration time) { wait_readable({}, Clock::now() + time); }

std::set<std::string> changed_files(const std::map<std::string, int64_t>& before,
                                    const std::map<std::string, int64_t>& after) {
  std::vector<std::pair<std::string, int64_t>> differences;
  std::ranges::set_symmetric_difference(before, after, std::back_inserter(differences));
  std::set<std::string> paths;
  for (auto& [path, date] : differences) paths.insert(std::move(path));
  return paths;
}

}  // namespace

void FileWatch::scan_folder(const std::string& folder, Dates& dates) const {
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone); entry != end(entry); entry.increment(gone)) {
    const std::string& path = entry->path().native();
    const std::optional<FileStatus> status =
        is_editors_own(entry->path().filename().native()) ? std::nullopt : status_of(path);
    if (status && status->is_regular) dates[path] = status->changed_ns;
    if (status && status->is_folder && !entry->is_symlink(gone) && path != build_root_ &&
        !status_of(path + "/CMakeCache.txt"))
      scan_folder(path, dates);
  }
}

FileWatch::Dates FileWatch::scan() const {
  Dates dates;
  for (const std::string& folder : folders_) scan_folder(folder, dates);
  for (const std::string& path : inputs_) {
    const std::optional<FileStatus> status = dates.contains(path) ? std::nullopt : status_of(path);
    if (status && status->is_regular) dates[path] = status->changed_ns;
    if (status && status->is_folder) scan_folder(path, dates);
  }
  return dates;
}

bool FileWatch::is_input(const std::string& path) const {
  const fs::path file(path);
  constexpr std::string_view sources = " .c .h .cpp .hpp .cc .hh .cxx .inc .s .ld .cmake .toml .feature ";
  return inputs_.contains(path) || inputs_.contains(file.parent_path()) ||
         file.filename() == "CMakeLists.txt" ||
         contains(sources, ' ' + lower_case(file.extension().native()) + ' ');
}

void FileWatch::begin_run() {
  began_ns_ = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  dates_ = scan();
}

void FileWatch::end_run(std::set<std::string> inputs) {
  // A failed build knows fewer of them, so none is forgotten.
  inputs_.merge(inputs);
  pause_for(settling_time);
  const Dates before = std::exchange(dates_, scan());
  has_changed_ = false;
  outputs_.clear();
  for (const std::string& path : changed_files(before, dates_)) {
    const bool is_only_newly_known = !before.contains(path) && dates_[path] < began_ns_;
    if (is_only_newly_known) continue;
    if (is_input(path)) {
      has_changed_ = true;
    } else {
      outputs_.insert(path);
    }
  }
}

bool FileWatch::wait_for_change() {
  while (!has_changed_ && !was_interrupted()) {
    const Instant began = Clock::now();
    has_changed_ = !std::ranges::includes(outputs_, changed_files(dates_, scan()));
    // A large tree is looked at less often, so that watching takes at most a tenth of a core.
    pause_for(has_changed_ ? settling_time : std::max<Duration>(settling_time, 9 * (Clock::now() - began)));
  }
  return !was_interrupted();
}

}  // namespace manx
