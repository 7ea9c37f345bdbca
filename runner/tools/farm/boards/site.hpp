// site.hpp: where a farm's jobs run: on this machine, or wherever Slurm puts them.
//
// Under Slurm each board is a licence of its own name, so Slurm gives it to one job at a time, and takes it
// back when that job dies.
#pragma once
#include <map>

#include "system/processes.hpp"
#include "tools/farm/farm_file.hpp"

namespace manx::farm {

// Why a board cannot be had now.
struct Obstacle {
  std::string text;         // such as "leased by alice"
  bool is_offline = false;  // so it is not worth waiting for
  std::string node;         // of the Slurm job that has it
};

class Site {
 public:
  // Throws RigError if Slurm does not answer, and InputError if it lacks a board's licence or node.
  explicit Site(const Farm& farm);

  // The words that run this very program with `arguments`, where those boards are.
  [[nodiscard]] Words command(const Words& arguments, const Indexes& boards,
                              const Words& slurm_arguments) const;

  // By board. Under Slurm, this process's own jobs do not count. Throws RigError.
  [[nodiscard]] std::map<size_t, Obstacle> obstacles(bool counts_offline = true) const;

 private:
  const Farm& farm_;
  std::string program_;
  std::string job_name_;
};

// For srun: the job is given up if it has not begun by then.
std::string start_within(Duration wait);

}  // namespace manx::farm
