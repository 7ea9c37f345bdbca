#include "debug/debugger.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <thread>

#include <system_error>
#include "debug/debugged_process.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"
#include "wire/messages.hpp"

namespace manx {

// The control that the session sees. Whenever the session waits, the debugger is served.
class Debugger::Driver : public Control {
 public:
  Driver(Debugger& debugger, std::unique_ptr<Control> inner, const Image& image, const Board& board)
      : debugger_(debugger), inner_(std::move(inner)), image_(image), board_(board) {}

  // A core is asked to reset itself, and so keeps its debugger.
  bool reset() override {
    if (phase_ == Phase::locked_up)
      throw RigError("the core locked up, which ends QEMU, so the rest cannot be debugged",
                     "run it with 'manx run'");
    if (phase_ == Phase::ended) debugger_.leave();
    return phase_ == Phase::unstarted || image_.processor().is_host;
  }

  void run() override {
    if (std::exchange(phase_, Phase::running) != Phase::unstarted) return inner_->run();
    debugger_.start(*inner_->gdb_server(), image_, board_);
  }

  void watch(Poller& poller) override {
    inner_->watch(poller);
    const std::optional<GdbRelay>& relay = debugger_.for_gdb_ ? debugger_.for_gdb_ : debugger_.for_ide_;
    if (relay) relay->watch(poller);
    // Nothing signals that gdb has ended, or that a second packet has been read along with the first.
    poller.wake_by(Clock::now() + std::chrono::milliseconds(relay ? 5 : 50));
  }

  bool poll(const Poller& poller) override {
    const bool has_ended = inner_->poll(poller);
    debugger_.attend(*inner_->gdb_server());
    return has_ended;
  }

  Termination explain_end() override {
    Termination end = inner_->explain_end();
    phase_ = end.registers.empty() ? Phase::ended : Phase::locked_up;
    return end;
  }

  void on_sent() override { inner_->on_sent(); }

 private:
  enum class Phase : uint8_t { unstarted, running, ended, locked_up };

  Debugger& debugger_;
  std::unique_ptr<Control> inner_;
  const Image& image_;
  const Board& board_;
  Phase phase_ = Phase::unstarted;
};

Debugger::Debugger(const DebugSettings& settings, const Test& test, bool repeats)
    : settings_(settings), route_{"", "continue", test, repeats} {}

void Debugger::adapt(TargetParts& parts, const Image& image, const Board& board) {
  if (image.processor().is_host) {
    parts.channels.clear();
    auto process = std::make_unique<DebuggedProcess>(image, parts.add_channel<PipeChannel>());
    route_.connect = "set args " + process->redirection();
    variables_ = process->debugger_variables();
    parts.control = std::move(process);
  }
  parts.control = std::make_unique<Driver>(*this, std::move(parts.control), image, board);
}

void Debugger::start(GdbServer& target, const Image& image, const Board& board) {
  if (settings_.serves) for_ide_.emplace(settings_.server_port);
  if (settings_.serves || !image.processor().is_host) {
    target.start_for_debugger();
    route_.connect = fmt::format("target remote 127.0.0.1:{}", for_gdb_.emplace(0).port());
  } else {
    route_.go = "run";
  }
  start_gdb(image,
            settings_.serves ? approach_script(route_, image) : interactive_script(route_, image, board));
}

void Debugger::start_gdb(const Image& image, const std::string& script) {
  const std::string usual(image.processor().gdb);
  std::vector<std::string> words{settings_.gdb.empty() ? usual : settings_.gdb, "-q", "-x", "/proc/self/fd/3",
                                 std::filesystem::absolute(image.path())};
  const Descriptor file = memory_file(script);
  try {
    if (settings_.serves) {
      words.insert(words.end(), {"-batch", "-nx"});
      Pipe messages = Pipe::from_child();
      const Descriptor nothing = open_to_read("/dev/null");
      gdb_.emplace(words,
                   std::vector{nothing.get(), messages.theirs.get(), messages.theirs.get(), file.get()});
      gdb_messages_ = std::move(messages.ours);
    } else {
      // Ctrl-C is now for gdb, which stops the target.
      ignore_control_c();
      gdb_.emplace(words, std::vector{stdin_fd, stdout_fd, stderr_fd, file.get()}, variables_,
                   ChildProcess::Group::shared);
    }
  } catch (const std::system_error& error) {
    throw RigError(
        fmt::format("cannot start {}: {}", words[0], error.what()),
        fmt::format("install it (on Debian: sudo apt install {}), or name another with --gdb", usual));
  }
}

void Debugger::attend(GdbServer& target) {
  std::optional<GdbRelay>& relay = for_gdb_ ? for_gdb_ : for_ide_;
  if (relay) relay->pass_packets(target);
  if (!settings_.serves || !gdb_) {
    if (gdb_ && gdb_->has_ended() && gdb_->wait() != 0)
      throw RigError(fmt::format("gdb ended with the status {}", gdb_->wait()),
                     "see what it printed, or name another with --gdb");
    if ((relay && relay->has_left()) || (gdb_ && gdb_->has_ended())) leave();
    return;
  }
  const bool has_ended = gdb_->has_ended();
  read_messages(gdb_messages_, gdb_messages_text_);
  if (!has_ended) return;
  if (gdb_->stop() != 0) {
    throw RigError(trim("gdb did not reach the test's first line\n" + indent(gdb_messages_text_, "    | ")),
                   "try without --server");
  }
  gdb_.reset();
  for_gdb_.reset();
  write_all(stdout_fd,
            fmt::format("{} is stopped at its first line. Waiting for a debugger on 127.0.0.1:{}\n",
                        route_.test.base_name, for_ide_->port()));
}

// The run ends as at any interruption.
void Debugger::leave() {
  has_left_ = true;
  interrupt_self();
}

void Debugger::finish(int status) {
  if (for_gdb_) for_gdb_->finish(status);
  if (for_ide_) for_ide_->finish(status);
  if (!gdb_ || settings_.serves) return;
  while (!gdb_->has_ended() && (has_left_ || !was_interrupted()))
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  // This lets gdb put the terminal back as it was.
  gdb_->ask_to_end();
}

}  // namespace manx
