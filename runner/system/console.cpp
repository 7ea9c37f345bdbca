#include "system/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "support/ci_log.hpp"
#include "support/error.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

constexpr std::string_view erase_row = "\r\x1b[K";

size_t width_of(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

Console::Console(int descriptor)
    : descriptor_(descriptor), is_terminal_(isatty(descriptor) != 0 && environment_value("TERM") != "dumb") {}

void Console::print(std::string_view lines) {
  unwritten_ += lines;
  if (unwritten_.size() >= write_size) flush();
}

void Console::erase_progress() {
  if (std::exchange(shows_progress_, false)) write_all(descriptor_, erase_row);
}

// A closed pipe must not stop the run: the other reports and the exit code still count.
void Console::flush() {
  if (unwritten_.empty()) return;
  erase_progress();
  defuse_commands(unwritten_);
  const bool is_full =
      !write_all(descriptor_, unwritten_) && (errno == ENOSPC || errno == EFBIG || errno == EDQUOT);
  unwritten_.clear();
  if (!is_full || descriptor_ == STDERR_FILENO) return;
  const std::string cause = "cannot write the output: " + system_reason();
  // The report that would have told of this is the one that has failed.
  write_all(STDERR_FILENO, diagnostic({}, "error", cause, "free some space, or send it elsewhere") + '\n');
  throw RigError(cause, "");
}

void Console::complain(std::string message) {
  flush();
  erase_progress();
  message += '\n';
  defuse_commands(message);
  write_all(STDERR_FILENO, message);
}

bool Console::is_progress_due() const {
  using namespace std::chrono_literals;
  return std::chrono::steady_clock::now() - last_progress_ >= (is_terminal_ ? 50ms : 10s);
}

void Console::show_progress(size_t done, size_t total, std::string_view what) {
  last_progress_ = std::chrono::steady_clock::now();
  std::string line = total == 0 ? fmt::format("[{}] {}", done, what)
                                : fmt::format("[{}/{}] {}", done, std::max(done, total), what);
  if (!is_terminal_) {
    print(line + '\n');
    flush();
    return;
  }
  // Cut before any character that is not one column wide.
  line.erase(std::ranges::find_if(line, [](char c) { return c < ' ' || c > '~'; }), line.end());
  defuse_commands(line);
  write_all(descriptor_, std::string(erase_row) + line.substr(0, width_of(descriptor_) - 1));
  shows_progress_ = true;
}

}  // namespace manx
