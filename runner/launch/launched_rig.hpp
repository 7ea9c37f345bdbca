// launched_rig.hpp: the real Rig: a launcher, its link, and the means to examine what it runs.
#pragma once
#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include "judge/judge.hpp"
#include "launch/examiner.hpp"
#include "launch/inspector.hpp"
#include "session/rig.hpp"

namespace manx {

class LaunchedRig : public Rig {
 public:
  LaunchedRig(const Image& image, const Board& board, std::span<const MakeInspector> inspectors = {});

  Launcher& launcher() { return *launcher_; }
  Link& link() { return link_; }
  Judge& judge() { return judge_; }
  Crash examine_death(const Death& death);
  std::span<const std::unique_ptr<Inspector>> inspectors() { return inspectors_; }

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
  Examiner examiner_;
  std::vector<std::unique_ptr<Inspector>> inspectors_;
  Address load_offset_ = 0;
  bool has_connected_ = false;
  std::set<std::string> left_at_work_;  // the jobs that have been warned of
};

}  // namespace manx
