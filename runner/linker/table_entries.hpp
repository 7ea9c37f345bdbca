// table_entries.hpp: the entries of the tests in a 32-bit object, and how to cut one off from its function.
//
// Only its entry keeps a test's function in an image. Without that relocation the linker drops the function,
// and all that nothing else uses.
#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace manx::linking {

struct TableEntry {
  char kind = 0;  // this and the next four are as in its record
  std::string name;
  std::string file;
  uint32_t line = 0;
  std::string text;
  size_t word = 0;                  // in the object's bytes
  std::vector<size_t> relocations;  // likewise
};

std::vector<TableEntry> table_entries(std::string object);

// Gives the entry a fixed value.
void cut_entry(std::string& object, const TableEntry& entry, uint32_t value);

}  // namespace manx::linking
