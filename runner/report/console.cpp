#include "report/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "report/ci_log.hpp"
#include "report/result_text.hpp"
#include "support/output_file.hpp"

namespace manx {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

size_t width_of(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

bool Console::is_terminal() const { return isatty(descriptor_) != 0 && environment_value("TERM") != "dumb"; }

void Console::print(std::string_view lines) {
  unwritten_ += lines;
  if (unwritten_.size() >= write_size) flush();
}

void Console::erase_progress() {
  if (std::exchange(shows_progress_, false)) write_all(descriptor_, erase_line);
}

// A closed pipe must not stop the run: the other reports and the exit code still count.
void Console::flush() {
  if (unwritten_.empty()) return;
  erase_progress();
  defuse_commands(unwritten_);
  write_all(descriptor_, unwritten_);
  unwritten_.clear();
}

void Console::complain(const Problem& problem, const std::vector<ImageInfo>& images) {
  flush();
  erase_progress();
  std::string text = problem_text(problem, images) + '\n';
  defuse_commands(text);
  write_all(STDERR_FILENO, text);
}

void Console::show_progress(std::string line) {
  if (!is_terminal()) {
    print(line + '\n');
    flush();
    return;
  }
  // Cut before any character that is not one column wide.
  line.erase(std::ranges::find_if(line, [](char c) { return c < ' ' || c > '~'; }), line.end());
  defuse_commands(line);
  write_all(descriptor_, std::string(erase_line) + line.substr(0, width_of(descriptor_) - 1));
  shows_progress_ = true;
}

}  // namespace manx
