// file_watch.hpp: tells when a project's files have been saved.
//
// It compares their dates, since inotify sees nothing on the mounts of WSL, virtual machines and networks.
#pragma once
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace manx {

class FileWatch {
 public:
  // It watches all below the `folders`, but for hidden files and build folders.
  FileWatch(std::vector<std::string> folders, std::string build_root)
      : folders_(std::move(folders)), build_root_(std::move(build_root)) {}

  void begin_run();

  // `inputs` are files or folders that the run read, wherever they lie. What else changed while it ran, but
  // for source files, is taken to be its output, which must not start another.
  void end_run(std::set<std::string> inputs);

  // Returns at once if an input changed during the run, and returns false after an interruption.
  bool wait_for_change();

 private:
  using Dates = std::map<std::string, int64_t>;

  void scan_folder(const std::string& folder, Dates& dates) const;
  [[nodiscard]] Dates scan() const;
  [[nodiscard]] bool is_input(const std::string& path) const;

  std::vector<std::string> folders_;
  std::string build_root_;
  std::set<std::string> inputs_;
  std::set<std::string> outputs_;
  Dates dates_;
  int64_t began_ns_ = 0;
  bool has_changed_ = false;
};

}  // namespace manx
