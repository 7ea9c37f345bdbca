// live_page.hpp: a page that keeps itself up to date, whether it is served or a file.
//
// A file cannot fetch another, but it can load a script. So each page keeps loading the short news.js, whose
// stamp changes with the results. It then loads its own content again from ADDRESS.js, and patches itself.
#pragma once
#include "tools/pages/page.hpp"

namespace manx::farm {

constexpr const char* news_file = "news.js";
constexpr const char* chart_file = "chart.js";
constexpr const char* update_suffix = ".js";

struct PageContent {
  std::string title;
  pages::Html body;
};

// From a page to the top folder: "", "../" and so on.
std::string root_of(std::string_view address);

std::string whole_page(const PageContent& content, std::string_view address, const std::string& stamp);
std::string update_script(const PageContent& content);
std::string news_script(const std::string& stamp, bool is_under_way);

// The page, and its update beside it.
void write_live_page(const std::string& out, const std::string& address, const PageContent& content,
                     const std::string& stamp);

}  // namespace manx::farm
