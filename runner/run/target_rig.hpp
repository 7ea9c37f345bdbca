// target_rig.hpp: the real Rig: a launcher, its link, and the means to examine what it runs.
#pragma once
#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include "crash/analyzer.hpp"
#include "format/failure_formatter.hpp"
#include "run/observer.hpp"
#include "session/rig.hpp"

namespace manx {

class TargetRig : public Rig {
 public:
  TargetRig(const Image& image, const Board& board, std::span<const MakeObserver> inspectors = {});

  Launcher& launcher() { return *launcher_; }
  Link& link() { return link_; }
  Judge& judge() { return judge_; }
  Crash examine_death(const Death& death);
  std::span<const std::unique_ptr<AttemptObserver>> inspectors() { return inspectors_; }

  void send(std::string_view bytes) override { link_.send(bytes); }
  [[nodiscard]] bool has_unread_bytes() const override { return launcher_->has_unread_bytes(); }
  bool restart() override { return launcher_->restart(); }
  std::string format_note(const CheckEvent& note) override { return judge_.format_note(note); }
  void on_connected(Address load_offset) override;
  Crash examine(const std::optional<Halt>& halt, const Capture& output) override;
  void on_rerun(const Job& job, const Attempt& run) override;
  void on_left_at_work(const Job& job) override;
  RigError silence(Duration waited, const Capture& heard) override;

 private:
  const Image& image_;
  std::unique_ptr<Launcher> launcher_;
  Link link_;
  DebugInfo debug_info_;
  Judge judge_;
  CrashAnalyzer examiner_;
  std::vector<std::unique_ptr<AttemptObserver>> inspectors_;
  Address load_offset_ = 0;
  bool has_connected_ = false;
  std::set<std::string> left_at_work_;  // the jobs that have been warned of
};

}  // namespace manx
