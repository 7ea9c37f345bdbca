// model_page.hpp: a usage model as an HTML page, and what it shares with a certificate's.
#pragma once
#include <functional>

#include "page/markup.hpp"
#include "tools/model/markov/analysis.hpp"

namespace manx::model {

constexpr size_t max_page_rows = 1000;  // in one table

// How each diagram of states starts, in Graphviz's language. Without nslimit, placing the nodes of a tangled
// model has no bound on its time.
constexpr std::string_view diagram_head =
    "digraph { nslimit=2 node [shape=box style=rounded fontname=Helvetica fontsize=11] edge "
    "[fontname=Helvetica "
    "fontsize=10]\n";

struct ArcLook {
  std::string remark;           // follows the stimulus, in brackets
  std::string_view attributes;  // Graphviz's
};

pages::Html model_diagram(const Model& model, const std::function<ArcLook(size_t arc)>& look_of);

// How many of `count` rows a table has no room for, or nothing.
std::string count_past_page(size_t count);

std::string model_page(const Model& model, const Analysis& analysis);

}  // namespace manx::model
