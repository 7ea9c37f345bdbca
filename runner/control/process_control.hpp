// process_control.hpp: runs a PC image, and restarts it through its fork server. It also serves an image
// that was started by hand, and that started this runner.
#pragma once
#include "channel/pipe_channel.hpp"
#include "control/control.hpp"

namespace manx {

class ProcessControl : public Control {
 public:
  ProcessControl(const Image& image, PipeChannel& pipes, std::string folder, bool may_attach)
      : image_(image), pipes_(pipes), folder_(std::move(folder)), may_attach_(may_attach) {}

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
  void read_news();

  const Image& image_;
  PipeChannel& pipes_;
  std::string folder_;  // to run it in, if not the runner's own
  bool may_attach_;
  Descriptor control_;
  std::optional<ChildProcess> server_;
  std::optional<ProcessId> child_;
  std::optional<int> status_;  // or the negated signal, once the child or the server has ended
  bool has_forked_ = false;    // the server has
  bool is_attached_ = false;
};

}  // namespace manx
