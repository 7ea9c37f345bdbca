// parts.hpp: filters, times, counts and logs, as every page shows them.
#pragma once
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "page/markup.hpp"

namespace manx::pages {

// A row passes if its attribute data-NAME holds the chosen value, among others parted by "|". Two names need
// no attribute. "show" looks at the classes of the row and its cells, and has the value "wrong" for all that
// is red or amber. "platform" looks at the column whose heading has that value as its data-platform.
struct Choice {
  std::string name;                                          // in lower case
  std::string any;                                           // "All verdicts"
  std::vector<std::pair<std::string, std::string>> options;  // a value, and its label
};

struct Filter {
  std::string rows;  // a CSS selector. Rows of the class "detail" go with the one before them
  std::string noun;  // "tests"
  std::vector<Choice> choices;
};

// A search box, the choices, and a count. A page may have one. The search looks through a row's text and its
// attribute data-search, and takes a word that starts with @ for a whole tag.
Html filter_form(const Filter& filter);

// "2027-01-31 09:30:00 UTC"
Html time_html(std::chrono::system_clock::time_point time);

// "40 µs", "12 ms", "1.25 s", "3 min 20 s" or "2 h 5 min"
std::string duration_text(double seconds);

// "10,001"
std::string count_text(uint64_t count);

// What a program printed, without its colour codes.
std::string log_text(std::string_view text);

}  // namespace manx::pages
