// shell.hpp: the head that every page of Manx has, with the shared style and script.
#pragma once
#include <string>
#include <string_view>

namespace manx::pages {

struct Shell {
  std::string_view title;
  std::string_view style;      // more CSS, which must hold no user's text
  bool loads_scripts = false;  // from files beside it. No page may reach a network
  bool asks_server = false;    // the one that it came from, for news
};

// All that comes before <body>.
std::string page_head(const Shell& shell);

}  // namespace manx::pages
