#include "tools/model/spec/specification.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace manx::model {
namespace {

void add_requirements(const Declaration& declaration, std::set<Index>& found) {
  found.insert(declaration.requirements.begin(), declaration.requirements.end());
}

}  // namespace

std::string Specification::spell(const Sequence& sequence) const {
  std::string text;
  for (const Index stimulus : sequence) text += (text.empty() ? "" : " ") + stimuli[stimulus].name;
  return text.empty() ? "empty" : text;
}

std::string Specification::spell_response(const Row& row) const {
  std::string text;
  for (const Index response : row.responses) text += (text.empty() ? "" : " + ") + responses[response].name;
  return row.is_illegal ? "illegal" : text.empty() ? "null" : text;
}

std::string Specification::reported_response(const std::vector<Index>& given) const {
  std::string text;
  for (const Index response : given) text += (text.empty() ? "" : "+") + responses[response].reported;
  return text.empty() ? "null" : text;
}

std::set<Index> Specification::requirements_of(const Row& row) const {
  std::set<Index> found(row.requirements.begin(), row.requirements.end());
  add_requirements(stimuli[row.sequence.back()], found);
  for (const Index response : row.responses) add_requirements(responses[response], found);
  return found;
}

std::set<Index> Specification::requirements_of(const Deletion& deletion) const {
  std::set<Index> found;
  add_requirements(deletion, found);
  for (const std::vector<Index>& given : deletion.responses) {
    for (const Index response : given) add_requirements(responses[response], found);
  }
  return found;
}

void check_row_count(size_t rows, Place place) {
  if (rows > max_arcs) {
    throw InputError(place, fmt::format("the enumeration is over the limit of {} rows", max_arcs),
                     "group stimuli into abstract ones, or split the specification");
  }
}

bool is_fit_name(std::string_view word) {
  const std::string lower = lower_case(word);
  return !word.empty() && std::ranges::all_of(word, is_word_byte) && lower != "empty" && lower != "new" &&
         lower != "null" && lower != "illegal";
}

std::vector<std::string> align_rows(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths;
  for (const auto& cells : rows) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (size_t at = 0; at < cells.size(); ++at) widths[at] = std::max(widths[at], cells[at].size());
  }
  std::vector<std::string> lines;
  for (const auto& cells : rows) {
    std::string& line = lines.emplace_back();
    for (size_t at = 0; at + 1 < cells.size(); ++at) line += fmt::format("{:{}} | ", cells[at], widths[at]);
    line += cells.back();
  }
  return lines;
}

}  // namespace manx::model
