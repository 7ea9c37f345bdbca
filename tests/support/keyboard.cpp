#include "tests/support/keyboard.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "system/output_file.hpp"

namespace tests {

Keyboard::Keyboard(const Words& words) {
  int terminal = -1;
  const winsize size{50, 200, 0, 0};
  id_ = forkpty(&terminal, nullptr, nullptr, &size);
  if (id_ == 0) exec_child(Words{"env", "TERM=xterm", "NO_COLOR=1"} + words);
  terminal_ = manx::Descriptor(terminal);
}

Keyboard::~Keyboard() {
  if (id_ <= 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Keyboard::read_more() {
  pollfd ready{terminal_.get(), POLLIN, 0};
  std::array<char, 4096> block{};
  const ssize_t count = poll(&ready, 1, 60'000) == 1 ? read(terminal_.get(), block.data(), block.size()) : 0;
  if (count > 0) screen_.append(block.data(), static_cast<size_t>(count));
  return count > 0;
}

void Keyboard::answer(std::string_view prompt, std::string_view keys) {
  while (screen_.find(prompt, seen_) == std::string::npos) {
    if (!read_more()) REQUIRE(has(screen_.substr(seen_), prompt) && false);
  }
  seen_ = screen_.find(prompt, seen_) + prompt.size();
  manx::write_all(terminal_.get(), keys);
}

Outcome Keyboard::finish() {
  while (read_more()) {
  }
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), screen_};
}

}  // namespace tests
