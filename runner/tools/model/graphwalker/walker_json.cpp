// walker_json.cpp: GraphWalker's JSON, which may have comments.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/json_depth.hpp"
#include "support/text.hpp"
#include "tools/model/graphwalker/documents.hpp"

namespace manx::model {
namespace {

constexpr size_t max_json_values = 5'000'000;
constexpr int level_of_elements = 5;

// The length of the comment that `text` starts with, or 0.
size_t comment_length(std::string_view text, Place place) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (!text.starts_with("/*")) return 0;
  const size_t end = text.find("*/", 2);
  if (end == npos) throw InputError(place, "the comment is never closed", "end it with */");
  return end + 2;
}

// The parser keeps no positions, so each element first gets the member that holds its line. Of a comment,
// only the line ends stay.
std::string with_line_members(std::string_view text, Place place) {
  std::string marked;
  int level = 0;
  size_t values = 0;
  bool is_in_string = false;
  bool follows_line_member = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (const size_t length = c == '/' && !is_in_string ? comment_length(text.substr(at), place) : 0) {
      const auto lines = std::ranges::count(text.substr(at, length), '\n');
      marked.append(static_cast<size_t>(lines), '\n') += ' ';
      place.line += static_cast<int>(lines);
      at += length - 1;
      continue;
    }
    if (c > ' ' && std::exchange(follows_line_member, false) && c != '}') marked += ',';
    marked += c;
    if (c == '\n') ++place.line;
    if (c == '"') is_in_string = !is_in_string;
    if (is_in_string && c == '\\' && at + 1 < text.size()) marked += text[++at];
    if (is_in_string) continue;
    if ((c == ',' || c == '{' || c == '[') && ++values > max_json_values)
      throw InputError(place, fmt::format("the JSON is over the limit of {} values", max_json_values),
                       "split the model");
    if (c == '}' || c == ']') --level;
    if (c == '{' || c == '[') ++level;
    follows_line_member |= c == '{' && level <= level_of_elements;
    if (c == '{' && follows_line_member) marked += fmt::format("\"@line\":{}", place.line);
  }
  return marked;
}

}  // namespace

nlohmann::json parse_walker_json(std::string_view text, std::string_view file) {
  const std::string marked = with_line_members(text, {file, 1});
  refuse_deep_json(marked, {file});
  try {
    return nlohmann::json::parse(marked);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view before = std::string_view(marked).substr(0, error.byte - 1);
    const std::string_view what = error.what();
    const std::string_view cause = what.substr(what.find(": ") + 2);
    throw InputError({file, 1 + static_cast<int>(std::ranges::count(before, '\n'))},
                     "the file is not JSON: " + abridge(cause.substr(0, cause.find("; last read"))),
                     give_graphwalker);
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError({file}, "a number in the file is too large", give_graphwalker);
  }
}

}  // namespace manx::model
