// specification.hpp: a sequence-based specification as its file has it, whole or not. docs/specifications.md
// gives the format.
#pragma once
#include <map>
#include <set>

#include "tools/model/usage/model.hpp"

namespace manx::model {

constexpr int specification_format = 1;

// Of stimuli, by number.
using Sequence = std::vector<Index>;

struct Declaration {
  std::string name;
  std::string text;
  int line = 0;
  std::vector<Index> requirements;  // that it traces to
};

struct Requirement : Declaration {
  bool is_derived = false;
};

struct SpecStimulus : Declaration {
  bool is_abstract = false;
  std::vector<Instance> instances;
  double weight = 1;
};

struct Response : Declaration {
  std::string reported;  // what the firmware calls it
};

// The deletion abstraction: steps that always come together and leave the state as it was, so they need no
// rows.
struct Deletion : Declaration {
  Instance steps;
  std::vector<std::vector<Index>> responses;     // by step
  std::vector<std::pair<int, Sequence>> places;  // the states that it can follow, with their lines; or all
  double weight = 1;
};

struct Variable : Declaration {
  std::vector<std::string> values;
};

struct Row {
  int line = 0;
  Sequence sequence;
  bool is_decided = true;  // no ? is left in its response or its equivalent
  bool is_illegal = false;
  std::vector<Index> responses;  // none for null
  std::optional<Sequence> equivalent;
  std::vector<Index> requirements;
  std::optional<double> weight;
};

struct StateValues {
  int line = 0;
  Sequence sequence;
  std::map<Index, Index> values;  // by variable; one that does not matter is left out
};

struct Specification {
  std::string file;
  std::string name;
  std::vector<Requirement> requirements;
  std::vector<SpecStimulus> stimuli;
  std::vector<Response> responses;
  std::vector<Deletion> deletions;
  std::vector<Variable> variables;
  std::vector<Row> rows;  // by line. A line with * gives one for each stimulus that it stands for
  std::map<Sequence, Row> remainders;  // the lines with *, by their state
  std::vector<StateValues> states;
  std::vector<std::pair<int, Sequence>> ends;  // rows that end a use, with the line that says so
  unsigned length = 0;
  std::vector<std::pair<int, std::string>> unknown_names;  // what was passed over, as findings

  // "power arm", or "empty".
  [[nodiscard]] std::string spell(const Sequence& sequence) const;
  // "beep + flash", "null" or "illegal".
  [[nodiscard]] std::string spell_response(const Row& row) const;
  // "beep+flash", or "null".
  [[nodiscard]] std::string reported_response(const std::vector<Index>& given) const;
  // Those of the row itself, of its stimulus and of its responses.
  [[nodiscard]] std::set<Index> requirements_of(const Row& row) const;
  [[nodiscard]] std::set<Index> requirements_of(const Deletion& deletion) const;
};

// Throws InputError for bad syntax.
Specification parse_specification(std::string_view text, const std::string& file);

// Throws InputError past the limit.
void check_row_count(size_t rows, Place place);

// Whether `word` can name a stimulus or a response.
bool is_fit_name(std::string_view word);

// Lines up the cells of rows.
std::vector<std::string> align_rows(const std::vector<std::vector<std::string>>& rows);

}  // namespace manx::model
