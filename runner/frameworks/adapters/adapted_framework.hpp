// adapted_framework.hpp: a library that judges its own tests, and that an adapter in src/adapters/ drives.
#pragma once
#include "image/framework.hpp"

namespace manx {

class AdaptedFramework : public Framework {
 public:
  [[nodiscard]] Listing list(const Image& image, const Board& board) const override;
  bool run(const ImageRun& run, const RunSettings& settings, EventStream& events) const override;
};

}  // namespace manx
