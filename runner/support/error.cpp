#include "support/error.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "support/text.hpp"

namespace manx {

std::string diagnostic(Place place, std::string_view kind, std::string_view cause, std::string_view next) {
  std::string text(place.file);
  if (place.line > 0) text += fmt::format(":{}", place.line);
  text += fmt::format("{}{}: {}", text.empty() ? "" : ": ", kind, cause);
  if (!next.empty()) text += fmt::format("\n  next: {}", next);
  return printable(text);
}

Error::Error(Place place, std::string_view cause, std::string_view next)
    : std::runtime_error(diagnostic(place, "error", cause, next)) {}

std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace manx
