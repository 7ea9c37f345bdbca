// diagrams.hpp: flows and the functional model, in Graphviz's language.
#pragma once
#include "tools/story/know/functional_model.hpp"

namespace manx::story {

// Made anew from the nodes and edges, since a sketch's own attributes could load files.
std::string flow_diagram(const Epic& epic);

// A UML class diagram.
std::string class_diagram(const FunctionalModel& model);

// What it leaves out of a large model. Otherwise empty.
std::string class_diagram_gap(const FunctionalModel& model);

// The <svg> element alone. Empty if the graph is too large to draw.
std::string svg_of(const std::string& dot);

}  // namespace manx::story
