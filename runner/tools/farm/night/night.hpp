// night.hpp: the one loop of `manx farm run`. It starts jobs, hears what they say, and is the history's only
// writer.
#pragma once
#include "tools/farm/boards/site.hpp"
#include "tools/farm/night/running_job.hpp"
#include "tools/farm/night/test_work.hpp"

namespace manx::farm {

// The ledger's results point into it, so it must outlive the reports.
class Night {
 public:
  Night(const Farm& farm, const Site& site, history::Database& database, Ledger& ledger,
        std::string run_folder);

  // Returns when every build and test has its result. `show_news` is called now and then. Throws RigError.
  void run(const std::function<void()>& show_news);

 private:
  struct BuildJob {
    size_t build;
    std::unique_ptr<RunningJob> job;
  };

  struct BoardJob {
    TestWork::Shift shift;
    std::unique_ptr<RunningJob> job;
    std::optional<Note> cancellation;  // why it was taken out of Slurm's queue
  };

  // What a board's lasting record holds.
  struct KeptHealth {
    std::optional<Health> health;
    std::string since;  // of the fault that this run found
    std::string earlier_fault;
  };

  [[nodiscard]] Order blank_order() const;
  void step();
  // Returns false if it must wait.
  bool start_build(size_t build);
  void start_builds();
  void hear_builds();
  void look_for_obstacles();
  void start_board_jobs();
  void hear_board_jobs();
  void wind_down();
  void keep_health(size_t board);
  void show_boards();

  const Farm& farm_;
  const Site& site_;
  history::Database& database_;
  Ledger& ledger_;
  std::string run_folder_;
  size_t max_jobs_;  // of builds, and of emulated boards
  Dispatcher dispatcher_;
  TestWork work_;
  std::list<size_t> waiting_builds_;
  std::vector<KeptHealth> health_;  // by board
  Instant next_look_;
  std::list<BuildJob> builds_;
  std::list<BoardJob> board_jobs_;
  std::set<std::string> tests_without_baseline_;
};

}  // namespace manx::farm
