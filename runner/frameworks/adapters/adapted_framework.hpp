// adapted_framework.hpp: a library that judges its own tests, and that an adapter in src/adapters/ drives.
#pragma once
#include <string>
#include <string_view>

#include "image/framework.hpp"

namespace manx {

class AdaptedFramework : public Framework {
 public:
  // The library's macros make its name.
  [[nodiscard]] std::string function_of(const Test& /*test*/) const override { return ""; }

  [[nodiscard]] Listing list(const Image& image, const Board& board) const override;
  bool run(const ImageRun& run, const RunSettings& settings, EventStream& events) const override;
};

}  // namespace manx
