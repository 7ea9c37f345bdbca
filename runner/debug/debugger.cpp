#include "debug/debugger.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include <system_error>
#include "debug/debugged_process.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"
#include "wire/messages.hpp"

namespace manx {

// The launcher that the session sees. Whenever the session waits, the debugger is served.
class Debugger::Driver : public Launcher {
 public:
  Driver(Debugger& debugger, std::unique_ptr<Launcher> target, const Image& image, const Board& board)
      : debugger_(debugger),
        owned_(std::move(target)),
        target_(dynamic_cast<DebuggableLauncher&>(*owned_)),
        image_(image),
        board_(board) {}

  bool start() override {
    debugger_.start(target_, image_, board_);
    return true;
  }

  // A target that resets itself keeps its debugger.
  bool restart() override {
    if (has_locked_up_)
      throw RigError("the core locked up, which ends QEMU, so the rest cannot be debugged",
                     "run it with 'manx run'");
    if (has_died_) debugger_.leave();
    if (board_.launcher != Board::Launcher::process) return false;
    const size_t word_bytes = image_.elf().word_bytes();
    send(command_padding(word_bytes) + encode({MANX_COMMAND_RESTART, 0, 0, MANX_RESTART_RELOAD}, word_bytes));
    return true;
  }

  void send(std::string_view bytes) override { target_.send(bytes); }

  std::optional<Death> receive(std::string& bytes, Instant deadline) override {
    std::optional<Death> death = target_.receive(bytes, Instant::min());
    has_died_ |= death.has_value();
    has_locked_up_ |= death && death->registers;
    debugger_.attend(target_);
    if (!bytes.empty() || death) return death;
    if (const std::optional<GdbRelay>& relay = debugger_.for_gdb_ ? debugger_.for_gdb_ : debugger_.for_ide_) {
      relay->wait(target_, deadline);
    } else {
      target_.receive(bytes, std::min(deadline, Clock::now() + std::chrono::milliseconds(50)));
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has_unread_bytes() const override { return target_.has_unread_bytes(); }
  [[nodiscard]] std::string advice_on_silence() const override { return target_.advice_on_silence(); }

 private:
  Debugger& debugger_;
  std::unique_ptr<Launcher> owned_;
  DebuggableLauncher& target_;
  const Image& image_;
  const Board& board_;
  bool has_died_ = false;
  bool has_locked_up_ = false;
};

Debugger::Debugger(const DebugSettings& settings, const Test& test, bool repeats)
    : settings_(settings), route_{"", "continue", test, repeats} {}

std::unique_ptr<Launcher> Debugger::wrap(std::unique_ptr<Launcher> launcher, const Image& image,
                                         const Board& board) {
  if (board.launcher == Board::Launcher::process) {
    auto process = std::make_unique<DebuggedProcess>(image);
    route_.connect = "set args " + process->redirection();
    variables_ = process->debugger_variables();
    launcher = std::move(process);
  }
  return std::make_unique<Driver>(*this, std::move(launcher), image, board);
}

void Debugger::start(DebuggableLauncher& target, const Image& image, const Board& board) {
  if (settings_.serves) for_ide_.emplace(settings_.server_port);
  if (settings_.serves || image.elf().is_arm()) {
    target.start_for_debugger();
    route_.connect = fmt::format("target remote 127.0.0.1:{}", for_gdb_.emplace(0).port());
  } else {
    route_.go = "run";
  }
  start_gdb(image, settings_.serves ? approach_script(route_) : interactive_script(route_, image, board));
}

void Debugger::start_gdb(const Image& image, const std::string& script) {
  const std::string usual = image.elf().is_arm() ? "gdb-multiarch" : "gdb";
  std::vector<std::string> words{settings_.gdb.empty() ? usual : settings_.gdb, "-q", "-x", "/proc/self/fd/3",
                                 std::filesystem::absolute(image.path())};
  const Descriptor file(memfd_create("gdb script", MFD_CLOEXEC));
  write_all(file.get(), script);
  try {
    if (settings_.serves) {
      words.insert(words.end(), {"-batch", "-nx"});
      Pipe messages = Pipe::from_child();
      const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
      gdb_.emplace(words,
                   std::vector{nothing.get(), messages.theirs.get(), messages.theirs.get(), file.get()});
      gdb_messages_ = std::move(messages.ours);
    } else {
      // Ctrl-C is now for gdb, which stops the target.
      signal(SIGINT, SIG_IGN);
      gdb_.emplace(words, std::vector{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, file.get()}, variables_,
                   ChildProcess::Group::shared);
    }
  } catch (const std::system_error& error) {
    throw RigError(
        fmt::format("cannot start {}: {}", words[0], error.what()),
        fmt::format("install it (on Debian: sudo apt install {}), or name another with --gdb", usual));
  }
}

void Debugger::attend(DebuggableLauncher& target) {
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
  write_all(STDOUT_FILENO,
            fmt::format("{} is stopped at its first line. Waiting for a debugger on 127.0.0.1:{}\n",
                        route_.test.base_name, for_ide_->port()));
}

// The run ends as at any interruption.
void Debugger::leave() {
  has_left_ = true;
  raise(SIGTERM);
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
