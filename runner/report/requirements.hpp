// requirements.hpp: reads a list of requirements, as a spreadsheet or a requirements tool saves it.
#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace manx {

struct Requirement {
  std::string id;  // empty if its row has none
  std::string text;
  int line = 0;
  std::vector<std::string> tests;  // names and globs, for tests that cannot have a tag
};

// The header is the row that names a column of IDs, and shows whether commas, tabs or semicolons separate the
// cells. Titles above it, empty rows, headings of sections and other columns are ignored. `file` is for
// messages. Throws InputError.
std::vector<Requirement> parse_requirements(std::string_view text, std::string_view file);

// A tag names a requirement if the two have one key. Letter case and the kind of dash do not matter, and _
// stands for a space.
std::string requirement_key(std::string_view id_or_tag);

// What the IDs of one series share: "req" for REQ-101, req_7 and REQ-LOGIN, and "#" for 4.2.1. Empty for a
// plain word.
std::string series_of(std::string_view id_or_tag);

}  // namespace manx
