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
  // A thorough one also asks QEMU or OpenOCD for its version. That starts the
  // tool once more, which takes as long as a short run.
  explicit ProvenanceFinder(bool is_thorough) : is_thorough_(is_thorough) {}

  Provenance find(const Image& image, const Board& board);

 private:
  std::string describe_tool(const std::string& program, std::string_view usual_name,
                            const std::vector<std::string>& arguments);

  bool is_thorough_;
  std::map<std::string, std::string> versions_;  // by program
};

}  // namespace manx
