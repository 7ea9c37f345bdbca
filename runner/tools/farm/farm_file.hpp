// farm_file.hpp: what a farm.toml says. docs/farm.md describes the keys.
//
// Its paths are relative to its own folder, which is the working folder of everything that a farm starts.
#pragma once
#include <array>
#include <functional>
#include <string>
#include <vector>

#include "support/duration.hpp"

namespace manx::farm {

using namespace std::chrono_literals;

using Words = std::vector<std::string>;
using Indexes = std::vector<size_t>;

// A build, and a pair, may override the file's.
struct TestSettings {
  unsigned iterations = 1;
  Duration timeout = 10s;
  bool isolate = false;
};

struct FarmBoard {
  std::string name;
  std::string platform;
  std::string board;  // a board file, or a shipped board's name
  std::string port;
  std::string probe;
  unsigned baud = 0;
  Words power_on;
  Words power_off;
  Duration power_delay = 1s;
  std::string node;  // of Slurm
  int line = 0;
};

struct FarmBuild {
  std::string name;
  std::string platform;
  Words command;
  Indexes needs;  // the builds that must succeed before it starts
  Words images;
  Indexes boards;  // that may run its tests
  std::string list;
  Words tests;
  TestSettings settings;
  Words slurm_arguments;
  int line = 0;
  int images_line = 0;
  int tests_line = 0;

  [[nodiscard]] std::string title() const;  // "m3 for qemu-m3"
};

struct Role {
  std::string name;
  size_t build = 0;
  std::string image;
  Indexes boards;
  int line = 0;
};

struct FarmPair {
  struct Step {
    std::array<std::string, 2> entries;  // by role; empty for one that waits
    int line = 0;
  };

  std::string name;
  std::array<Role, 2> roles;
  std::vector<Step> steps;
  TestSettings settings;
};

struct Farm {
  std::string file;  // as the user named it
  std::string text;
  std::vector<FarmBuild> builds;
  std::vector<FarmBoard> boards;
  std::vector<FarmPair> pairs;
  std::string limits_file;
  std::string limits_text;  // as it was when the run began
  Words publish;
  unsigned keep = 30;
  unsigned jobs = 0;  // 0 for the default
  Duration build_timeout = 2h;
  Duration board_wait = 30min;
  std::string leases = "/tmp";
  std::string health = "/var/tmp";  // which outlasts a reboot; `leases` if that is given
  bool uses_slurm = false;
  Words slurm_arguments;
};

// Reads no other file. Throws InputError.
Farm parse_farm(std::string text, const std::string& file);

// Reads the file, and makes its folder the working folder. With no `file` it is $MANX_FARM, or else
// farm.toml. Throws InputError.
Farm enter_farm(std::string file);

// Does `work`, and gives any InputError of it that line of the farm file.
void at_line(const Farm& farm, int line, const std::function<void()>& work);

// The board of that name, or else those of that platform. Throws InputError if there is none.
Indexes boards_called(const Farm& farm, const std::string& name, Place place);

// "m3-a", or for a pair "m3-a and m3-b".
std::string names_of_boards(const Farm& farm, const Indexes& boards);

// Any name, as one that suits a file, an address and a Slurm licence. No two names give the same.
std::string plain_name(std::string_view name);

}  // namespace manx::farm
