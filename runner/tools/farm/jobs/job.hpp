// job.hpp: `manx farm job`, which carries out one order of a night, on this machine or under srun.
#pragma once
#include <deque>

#include "run/image_run.hpp"
#include "tools/farm/boards/rack_board.hpp"
#include "tools/farm/jobs/order.hpp"

namespace manx::farm {

// A part of an order, whose board is leased and switched on.
struct ReadyPart {
  ReadyPart(const FarmBoard& spec, const Part& part, const std::string& log_path)
      : rack(spec, log_path), image(part.image), plan(read_plan(part.plan, image)) {}

  RackBoard rack;
  Image image;
  Plan plan;
  std::string platform;  // of its build
  RunSettings settings;
};

// Gives `events` one result for all the iterations, and sends a note for a board that failed.
void run_pair(const FarmPair& pair, std::deque<ReadyPart>& parts, EventStream& events);

// Hears what one board's run gives.
class PartListener : public Listener {
 public:
  PartListener(std::function<void(const Result&)> on_result, std::function<void(const Problem&)> on_problem)
      : on_result_(std::move(on_result)), on_problem_(std::move(on_problem)) {}

  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& result) override { on_result_(result); }
  void on_problem(const Problem& problem) override { on_problem_(problem); }
  void on_finish(const Summary& /*summary*/) override {}

 private:
  std::function<void(const Result&)> on_result_;
  std::function<void(const Problem&)> on_problem_;
};

}  // namespace manx::farm
