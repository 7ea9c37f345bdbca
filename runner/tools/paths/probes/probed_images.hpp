// probed_images.hpp: copies of the user's images, with probes in the functions that are asked for.
#pragma once
#include "tools/instrument/instrumenter.hpp"
#include "tools/paths/probes/evidence.hpp"
#include "tools/paths/probes/layout.hpp"

namespace manx::paths {

class ProbedImages {
 public:
  // Throws InputError or RigError.
  ProbedImages(const std::deque<instrument::BuiltImage>& images, std::span<const Layout> layouts);

  // For each image. They last as long as this object.
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

  // Adds whether the images have the function, and what kept probes out of it.
  void describe(size_t function, Evidence& evidence) const;

 private:
  struct Placing {
    bool has_probes = false;
    std::string obstacle;  // the first
    std::string unit;      // in which that was met
  };

  instrument::Instrumenter tool_;
  std::vector<std::string> paths_;
  std::map<size_t, Placing> placings_;
};

}  // namespace manx::paths
