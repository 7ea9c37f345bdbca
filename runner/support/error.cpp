#include "support/error.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "support/text.hpp"

namespace manx {

std::string diagnostic(Place place, std::string_view kind, std::string_view cause, std::string_view next) {
  std::string text(place.file);
  if (place.line > 0) text += fmt::format(":{}", place.line);
  for (const std::string_view part : {kind, cause})
    text.append(text.empty() || part.empty() ? "" : ": ").append(part);
  if (!next.empty()) text += fmt::format("\n  next: {}", next);
  return printable(text);
}

Error::Error(Place place, std::string_view cause, std::string_view next)
    : std::runtime_error(diagnostic(place, "error", cause, next)),
      summary_(printable(cause.substr(0, cause.find('\n')))),
      as_cause_(diagnostic(place, "", cause, next)) {}

std::string cause_of(const std::exception& error) {
  const auto* own = dynamic_cast<const Error*>(&error);
  return own != nullptr ? own->as_cause_ : printable(error.what());
}

std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace manx
