// target_rig.hpp: the real Rig: a target, and the means to find out what has happened to it.
#pragma once
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "format/failure_formatter.hpp"
#include "run/observer.hpp"
#include "session/rig.hpp"
#include "target/target.hpp"

namespace manx {

class TargetRig : public Rig {
 public:
  TargetRig(const Image& image, const Board& board, std::span<const MakeObserver> observers = {});

  void set_observers(std::span<const MakeObserver> observers);

  [[nodiscard]] const Image& image() const { return image_; }
  Target& target() { return target_; }
  FailureFormatter& formatter() { return formatter_; }
  std::span<const std::unique_ptr<AttemptObserver>> observers() { return observers_; }
  Crash analyze(const Termination& termination);

  void send(std::string_view bytes) override { target_.send(bytes); }
  bool write_memory(Address address, std::string_view bytes) override {
    return target_.control().write_while_running(address, bytes);
  }
  [[nodiscard]] bool has_unread_bytes() const override { return target_.link().has_unread_bytes(); }
  [[nodiscard]] std::optional<unsigned> port_baud() const override {
    const std::optional<Channel::Port> port = target_.link().port();
    return port ? std::optional(port->baud) : std::nullopt;
  }
  bool restart() override { return target_.restart(); }
  void forget_memory() override { target_.control().clear_at_next_reset(); }
  std::string format_note(const CheckEvent& note) override { return formatter_.format_note(note); }
  std::optional<std::string> read_memory(Address address, size_t size) override;
  bool on_connected(Address load_offset) override;
  Crash analyze(const std::optional<Halt>& halt, const Capture& output) override;
  void on_rerun(const Job& job, const Attempt& run) override;
  void on_left_at_work(const Job& job) override;
  void on_tests_in_task() override;
  void on_witness_overwritten(Address address) override;
  RigError silence(Duration waited, const Capture& heard) override;

 private:
  StoppedTarget seen_from_outside(Registers registers);

  const Image& image_;
  const Board& board_;
  Target target_;
  DebugInfo debug_info_;
  FailureFormatter formatter_;
  CrashAnalyzer analyzer_;
  std::vector<std::unique_ptr<AttemptObserver>> observers_;
  Address load_offset_ = 0;
  bool has_connected_ = false;
  bool has_checked_kernel_ = false;
  bool has_warned_of_witness_ = false;
  std::set<std::string> left_at_work_;  // the jobs that have been warned of
};

}  // namespace manx
