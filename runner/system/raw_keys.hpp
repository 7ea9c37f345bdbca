// raw_keys.hpp: while it lives, the terminal passes each key on at once, Ctrl-C too.
#pragma once
#include <termios.h>

#include "system/descriptor.hpp"

namespace manx {

class RawKeys {
 public:
  RawKeys() : is_terminal_(tcgetattr(stdin_fd, &earlier_) == 0) {
    termios raw = earlier_;
    cfmakeraw(&raw);
    raw.c_oflag = earlier_.c_oflag;
    if (is_terminal_) tcsetattr(stdin_fd, TCSANOW, &raw);
  }
  RawKeys(const RawKeys&) = delete;
  ~RawKeys() {
    if (is_terminal_) tcsetattr(stdin_fd, TCSANOW, &earlier_);
  }

 private:
  termios earlier_{};
  bool is_terminal_;
};

}  // namespace manx
