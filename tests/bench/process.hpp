// process.hpp: times a whole command, and refuses a time for work that was not done.
#pragma once
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

using Path = std::filesystem::path;
using Words = std::vector<std::string>;

// `mark` must stand in `file` exactly so many times. With no file, it is what the command printed.
struct Proof {
  std::string mark;
  size_t times = 1;
  Path file;
};

struct Job {
  Words command;
  std::vector<Proof> proofs;
  int status = 0;
  Words variables;                                     // NAME=VALUE
  std::function<std::shared_ptr<void>()> start_board;  // before each run, and not timed
};

struct Cost {
  double seconds = 0;
  double peak_bytes = 0;  // of its largest process
};

// Output goes to a file. Throws if the status or a proof is wrong.
Cost measure(const Job& job);

// Throws unless the status is 0.
std::string output_of(const Words& command);

// The median, and the quartiles around it.
struct Spread {
  double low = 0;
  double middle = 0;
  double high = 0;
};

Spread spread_of(std::vector<double> values);

std::string file_text(const Path& path);

// A file that already holds `text` keeps its time, so nothing is rebuilt for it.
Path write_if_changed(const Path& path, std::string_view text);

}  // namespace bench
