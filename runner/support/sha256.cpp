#include "support/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/sha2.h>

#include <array>
#include <cstdint>
#include <utility>

namespace manx {

std::string sha256_of(std::string_view bytes) {
  return sha256_of_pieces([&] { return std::exchange(bytes, {}); });
}

std::string sha256_of_pieces(const std::function<std::string_view()>& next_piece) {
  sha256_ctx context;
  sha256_init(&context);
  for (std::string_view piece = next_piece(); !piece.empty(); piece = next_piece())
    sha256_update(&context, piece.size(), reinterpret_cast<const uint8_t*>(piece.data()));
  std::array<uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_digest(&context, digest.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace manx
