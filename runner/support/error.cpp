#include "support/error.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

#include "support/text.hpp"

namespace manx {
namespace {

std::string word(Place place, std::string_view cause, std::string_view next) {
  std::string text(place.file);
  if (place.line > 0) text += fmt::format(":{}", place.line);
  text += fmt::format("{}error: {}", text.empty() ? "" : ": ", cause);
  if (!next.empty()) text += fmt::format("\n  next: {}", next);
  return printable(text);
}

}  // namespace

Error::Error(Place place, std::string_view cause, std::string_view next)
    : std::runtime_error(word(place, cause, next)) {}

std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace manx
