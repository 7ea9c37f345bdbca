// expected_memory.hpp: what a board's memory holds if it has the image, given that flashers change some of
// it.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace manx {

struct ExpectedBytes {
  Address address = 0;
  std::vector<std::string> forms;  // the image's own bytes, and then each thing that a flasher makes of them

  [[nodiscard]] size_t size() const { return forms.front().size(); }
};

// Covers `segments` from the address `first` on, but for the board's patched ranges. Throws InputError if
// such a range holds anything in which two builds could differ.
std::vector<ExpectedBytes> expected_memory(std::span<const Segment> segments, const ElfFile& elf,
                                           const Board& board, Address first = 0);

}  // namespace manx
