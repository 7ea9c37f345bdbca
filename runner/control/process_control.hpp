// process_control.hpp: runs a PC image, and restarts it through its fork server. It also serves an
// image that was started by hand, and that started this runner.
#pragma once
#include "system/child_process.hpp"
#include "target/target.hpp"

namespace manx {

class ProcessLauncher : public Launcher {
 public:
  explicit ProcessLauncher(const Image& image) : image_(image) {}

  bool start() override;
  bool restart() override;
  void send(std::string_view bytes) override;
  std::optional<Death> receive(std::string& bytes, Instant deadline) override;
  [[nodiscard]] std::string advice_on_silence() const override;
  [[nodiscard]] std::optional<pid_t> process() const override;

 private:
  // The exit status or negated signal, once the child or the server has ended.
  std::optional<int> read_news();
  [[nodiscard]] bool started_by_image() const;
  void attach();
  bool restart_attached();
  void drop_unread_bytes();

  const Image& image_;
  Pipe commands_;  // both ends stay open, so that unread commands can be dropped
  Descriptor output_;
  Descriptor control_;
  std::optional<ChildProcess> server_;
  std::optional<pid_t> child_;
  bool child_has_ended_ = false;
  bool has_forked_ = false;  // the server has
  bool is_attached_ = false;
};

}  // namespace manx
