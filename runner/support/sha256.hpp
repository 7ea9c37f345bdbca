// sha256.hpp: the checksum that identifies a file in a report.
#pragma once
#include <functional>
#include <string>
#include <string_view>

namespace manx {

// In lower-case hex, as sha256sum prints it.
std::string sha256_of(std::string_view bytes);

// The same for all that `next_piece` gives before an empty piece.
std::string sha256_of_pieces(const std::function<std::string_view()>& next_piece);

}  // namespace manx
