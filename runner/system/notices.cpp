#include "system/notices.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <mutex>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/console.hpp"

namespace manx {
namespace {

std::mutex notice_turn;

Console& notice_console() {
  static Console console(STDERR_FILENO);
  return console;
}

}  // namespace

void notify(std::string_view lines) {
  const std::scoped_lock lock(notice_turn);
  notice_console().print(printable(lines));
  notice_console().flush();
}

void warn(Place place, std::string_view cause, std::string_view next) {
  notify(diagnostic(place, "warning", cause, next) + '\n');
}

void say_written(std::string_view path) { notify(fmt::format("wrote {}\n", shown_path(path))); }

Progress::~Progress() {
  const std::scoped_lock lock(notice_turn);
  notice_console().erase_progress();
}

void Progress::show(size_t done, std::string_view what) {
  if (std::chrono::steady_clock::now() - started_ < std::chrono::seconds(1)) return;
  const std::scoped_lock lock(notice_turn);
  if (notice_console().is_progress_due()) notice_console().show_progress(done, total_, printable(what));
}

}  // namespace manx
