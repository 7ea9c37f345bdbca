// process_control.hpp: runs a PC image, and restarts it through its fork server. It also serves an image
// that was started by hand, and that started this runner.
#pragma once
#include <memory>

#include "channel/pipe_channel.hpp"
#include "control/control.hpp"

namespace manx {

// To execute and link an image costs more than to restart it. So the first control that has this restarts its
// image as it ends, and the second takes that over.
struct SpareProcess {
  bool is_wanted = true;
  std::unique_ptr<ChildProcess> server;
  Descriptor control;
  Pipe input;
  Pipe output;
};

class ProcessControl : public Control {
 public:
  ProcessControl(const Image& image, const Board& board, PipeChannel& pipes);
  ProcessControl(const ProcessControl&) = delete;
  ~ProcessControl() override;

  bool reset() override;
  void run() override;
  void watch(Poller& poller) override;
  bool poll(const Poller& poller) override;
  Termination explain_end() override;
  std::optional<std::string> read_memory(Address address, size_t size) override;
  [[nodiscard]] std::optional<ProcessId> process() const override;

 private:
  void start_server();
  [[nodiscard]] bool started_by_image() const;
  void attach();
  void leave_spare();
  void take_spare();
  void read_news();

  const Image& image_;
  PipeChannel& pipes_;
  std::string folder_;  // to run it in, if not the runner's own
  bool may_attach_;
  Descriptor control_;
  std::shared_ptr<SpareProcess> spare_;
  std::unique_ptr<ChildProcess> server_;
  std::optional<ProcessId> child_;
  std::optional<int> status_;  // or the negated signal, once the child or the server has ended
  bool has_forked_ = false;    // the server has
  bool is_attached_ = false;
};

}  // namespace manx
