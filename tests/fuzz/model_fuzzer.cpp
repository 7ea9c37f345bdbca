// Any text must be read as a GraphWalker file, a label of yEd's or a specification, or be refused.
#include <cstddef>
#include <string>

#include "read_or_refuse.hpp"
#include "tools/model/graphwalker/documents.hpp"
#include "tools/model/spec/enumeration.hpp"

using namespace manx::model;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string text(data, size);
  read_or_refuse([&] { parse_walker_json(text, "m"); });
  read_or_refuse([&] { parse_graphml(text, "m"); });
  for (const std::string kind : {"node", "edge"}) {
    std::string file = "<graphml><graph><" + kind + "><data><y:Shape><y:NodeLabel><![CDATA[";
    file.append(text).append("]]></y:NodeLabel></y:Shape></data></").append(kind) += "></graph></graphml>";
    read_or_refuse([&] { parse_graphml(file, "m"); });
  }
  for (const char* start : {"", "deleted d [R]: ", "a * | "}) {
    const std::string head = "specification: s\nderived R\nstimulus a\nresponse b\n";
    read_or_refuse([&] { enumerate(parse_specification((head + start).append(text), "m")); });
  }
  return 0;
}
