// build_check.hpp: proves that a board holds the image, since old firmware would give old verdicts.
#pragma once
#include <cstdint>

#include "target/queries.hpp"

namespace manx {

enum class AfterCheck : uint8_t { is_ready, needs_restart };

// Has the target take the CRC of each constant part of the image. Throws RigError.
[[nodiscard]] AfterCheck check_build(const Image& image, const Board& board, Target& target,
                                     Address load_offset);

}  // namespace manx
