// note_text.hpp: formats a NOTE on the host, from its printf format and the values that the target sent.
#pragma once
#include <span>

#include "wire/messages.hpp"

namespace manx {

// Each value carries its own type, so a wrong length modifier does no harm. Values that the format
// does not take are appended.
std::string format_note(std::string_view format, std::span<const Value> values);

}  // namespace manx
