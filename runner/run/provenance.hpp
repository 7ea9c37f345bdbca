// provenance.hpp: finds out exactly what is tested and with which tools, for the reports that record it.
#pragma once
#include <map>
#include <string>

#include "board/board.hpp"
#include "events/events.hpp"

namespace manx {

// It reads each image whole, so a run with no such report does without it.
class ProvenanceFinder {
 public:
  // Asking QEMU or OpenOCD for its version starts it once more, which takes as long as a short run.
  explicit ProvenanceFinder(bool asks_for_versions) : asks_for_versions_(asks_for_versions) {}

  Provenance find(const Image& image, const Board& board);

 private:
  std::string describe_tool(const std::string& program, const std::vector<std::string>& arguments);

  bool asks_for_versions_;
  std::map<std::string, std::string> versions_;  // by program
};

}  // namespace manx
