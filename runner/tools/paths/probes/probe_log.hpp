// probe_log.hpp: reads the records that src/features/probes/paths.c sends.
#pragma once
#include <functional>

#include "tools/paths/probes/evidence.hpp"
#include "tools/paths/probes/layout.hpp"

namespace manx::paths {

// Gives the name of the function at a distance from manx_paths_name, or nothing.
using NameInstantiation = std::function<std::string(int32_t distance)>;

class ProbeLog {
 public:
  explicit ProbeLog(std::span<const Layout> layouts)
      : evidence(layouts.size()), layouts_(layouts), flows_seen_(layouts.size()) {}

  // Takes whole records of one test. A test may have overwritten them, so it stops at one that is damaged,
  // and returns whether there was none.
  bool read(std::string_view bytes, size_t test, const NameInstantiation& name);

  std::vector<Evidence> evidence;  // for each layout

 private:
  bool take_bit(uint64_t bit, size_t test);
  bool take_call(size_t function, std::string_view& bytes, size_t test);

  std::span<const Layout> layouts_;
  std::vector<std::set<Flow>> flows_seen_;
};

}  // namespace manx::paths
