// reader.cpp: the syntax of a specification. A name may be used above the line that declares it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "tools/model/spec/specification.hpp"

namespace manx::model {
namespace {

constexpr std::array<std::string_view, 16> spec_keywords{
    "specification", "format",   "requirement", "derived", "stimulus", "abstract", "response", "variable",
    "instance",      "reported", "weight",      "state",   "end",      "length",   "deleted",  "possible"};
constexpr size_t max_suggestions = 50;
constexpr size_t max_unknown_names = 10'000;
constexpr ptrdiff_t max_spec_lines = 1'000'000;

std::string_view without_comment(std::string_view text) { return trim(text.substr(0, text.find('#'))); }

// KEYWORD SUBJECT [TRACES]: TEXT, or a row, which has only text.
struct Statement {
  int line = 0;
  std::string keyword;
  std::string_view subject;
  std::string_view text;
  std::string_view traces;

  // Of a keyword that has no subject, with or without its colon.
  [[nodiscard]] std::string_view value() const { return without_comment(text.empty() ? subject : text); }
};

// Keeps the empty pieces.
std::vector<std::string_view> cut_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1)
    pieces.push_back(trim(text.substr(start, (end = text.find(separator, start)) - start)));
  return pieces;
}

bool can_trace(std::string_view keyword) {
  return keyword == "stimulus" || keyword == "abstract" || keyword == "response" || keyword == "deleted";
}

class SpecReader {
 public:
  explicit SpecReader(const std::string& file) { spec_.file = file; }

  Specification read(const std::string& text) {
    if (std::ranges::count(text, '\n') > max_spec_lines)
      refuse(fmt::format("the file is over the limit of {} lines", max_spec_lines),
             "split the specification");
    std::vector<Statement> uses;
    std::set<std::pair<std::string, std::string_view>> singles;
    for (const std::string_view line : cut_at(text, '\n')) {
      ++line_;
      if (line.empty() || line.starts_with('#')) continue;
      Statement statement = statement_of(line);
      const bool is_single =
          statement.keyword == "length" || statement.keyword == "weight" || statement.keyword == "reported";
      if (is_single && !singles.emplace(statement.keyword, statement.subject).second)
        refuse(fmt::format("an earlier line gives this {}",
                           statement.keyword == "reported" ? "text" : statement.keyword),
               "keep one");
      if (!declare(statement) || !statement.traces.empty() || statement.keyword == "deleted")
        uses.push_back(std::move(statement));
    }
    line_ = 1;
    if (spec_.name.empty())
      refuse("the specification has no name", "start it with a line like 'specification: alarm'");
    if (spec_.stimuli.empty())
      refuse("the specification has no stimuli", "add a line like 'stimulus power: The key'");
    for (const Statement& statement : uses) {
      line_ = statement.line;
      statement.keyword.empty() ? read_row(statement.text) : read_detail(statement);
    }
    add_remaining_rows();
    return std::move(spec_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause, std::string_view next) const {
    throw InputError({spec_.file, line_}, cause, next);
  }

  [[nodiscard]] Statement statement_of(std::string_view line) const {
    const size_t mark = line.find_first_of(":|#");
    if (mark < line.size() && line[mark] == '|') return {line_, "", "", without_comment(line)};
    const std::string keyword = lower_case(word_at(line, 0));
    if (std::ranges::count(spec_keywords, keyword) == 0) {
      Nearest nearest(keyword);
      for (const std::string_view known : spec_keywords) nearest.consider(known);
      refuse(fmt::format("'{}' is neither a row nor a declaration", abridge(line)),
             contains(line, ":") ? nearest.advice("") : "write a row like: power arm | beep | new | R2");
    }
    Statement made{line_, keyword, trim(line.substr(keyword.size(), mark - keyword.size())),
                   mark < line.size() && line[mark] == ':' ? trim(line.substr(mark + 1)) : ""};
    const size_t open = made.subject.find('[');
    if (!can_trace(keyword) || open == npos || !made.subject.ends_with(']')) return made;
    made.traces = made.subject.substr(open + 1, made.subject.size() - open - 2);
    made.subject = trim(made.subject.substr(0, open));
    return made;
  }

  template <class Item>
  Item& add(std::vector<Item>& items, std::string_view kind, const Statement& statement) {
    const std::string_view name = statement.subject;
    if (kind == "requirement" ? name.empty() || name == "?" || name.find_first_of(" \t,") < name.size()
                              : !is_fit_name(name)) {
      refuse(fmt::format("a {} cannot be named '{}'", kind, abridge(name)),
             fmt::format("write '{} NAME: text', with one word other than empty, new, null or illegal",
                         statement.keyword));
    }
    const auto [entry, is_new] = numbers_[kind].try_emplace(name, static_cast<Index>(items.size()));
    if (!is_new)
      refuse(fmt::format("the {} {} is already on line {}", kind, abridge(name), items[entry->second].line),
             "keep one");
    return items.emplace_back(Item{{std::string(name), std::string(statement.text), line_}});
  }

  bool declare(const Statement& statement) {
    const std::string& keyword = statement.keyword;
    const std::string_view value = statement.value();
    if (keyword == "specification") {
      if (!spec_.name.empty() || !is_fit_name(value))
        refuse("a specification has one name, of letters, digits and _",
               "write it like 'specification: alarm'");
      spec_.name = value;
    } else if (keyword == "format") {
      if (value != std::to_string(specification_format)) {
        refuse(fmt::format("the file has format {}, and this Manx reads format {}", abridge(value),
                           specification_format),
               "use the release of Manx that it was written for, or a later one");
      }
    } else if (keyword == "length") {
      spec_.length = static_cast<unsigned>(number(value, 1));
      if (spec_.length != number(value, 1)) refuse("the length is not a whole number", "round it");
    } else if (keyword == "requirement" || keyword == "derived") {
      add(spec_.requirements, "requirement", statement).is_derived = keyword == "derived";
    } else if (keyword == "stimulus" || keyword == "abstract") {
      add(spec_.stimuli, "stimulus", statement).is_abstract = keyword == "abstract";
    } else if (keyword == "response") {
      add(spec_.responses, "response", statement).reported = statement.subject;
    } else if (keyword == "deleted") {
      add(spec_.deletions, "deleted sequence", statement);
    } else if (keyword == "variable") {
      Variable& variable = add(spec_.variables, "variable", statement);
      for (const std::string_view word : split(without_comment(statement.text), " \t,")) {
        if (!std::ranges::all_of(word, is_word_byte))
          refuse(fmt::format("a value cannot be '{}'", abridge(word)),
                 "write it like 'variable mode: off ready armed'");
        variable.values.emplace_back(word);
      }
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] double number(std::string_view text, double least) const {
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc() && end == text.end() && value >= least && value <= 1e6) return value;
    refuse(fmt::format("'{}' is not a number from {} to 1000000", abridge(text), least),
           "write one like 3 or 2.5");
  }

  std::optional<Index> find(std::string_view kind, std::string_view name) {
    const auto& known = numbers_[kind];
    if (const auto found = known.find(name); found != known.end()) return found->second;
    if (spec_.unknown_names.size() >= max_unknown_names) return std::nullopt;
    Nearest nearest(name);
    if (spec_.unknown_names.size() < max_suggestions) {
      for (const auto& other : known) nearest.consider(other.first);
    }
    spec_.unknown_names.emplace_back(line_,
                                     fmt::format("no {} '{}' is declared{}{}", kind, abridge(name),
                                                 nearest.best().empty() ? "" : ": ", nearest.advice("")));
    return std::nullopt;
  }

  std::optional<std::vector<Index>> find_all(std::string_view kind, std::string_view text,
                                             std::string_view separators) {
    const std::vector<std::string_view> names = split(text, separators);
    std::vector<Index> found;
    for (const std::string_view name : names) {
      if (const std::optional<Index> item = find(kind, name)) found.push_back(*item);
    }
    return found.size() == names.size() ? std::optional(found) : std::nullopt;
  }

  std::optional<Sequence> sequence(std::string_view text) {
    return lower_case(text) == "empty" ? Sequence() : find_all("stimulus", text, " \t.,");
  }

  void read_row(std::string_view text) {
    std::vector<std::string_view> cells = cut_at(text, '|');
    if (cells[0].empty()) cells.erase(cells.begin());
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty()) return;
    const bool is_remainder = cells[0].ends_with('*');
    const std::optional<Sequence> stimuli =
        sequence(trim(cells[0].substr(0, cells[0].size() - (is_remainder ? 1 : 0))));
    if (cells.size() > 5 || (stimuli && stimuli->empty() && !is_remainder))
      refuse("a row is a sequence of stimuli, and at most four more cells",
             "write it like: power arm | beep | new | R2");
    if (!stimuli) return;
    cells.resize(5);
    const std::string response = lower_case(cells[1]);
    Row row{line_, *stimuli, !response.empty() && response != "?", response == "illegal"};
    if (row.is_decided && !row.is_illegal && response != "null")
      row.responses = find_all("response", cells[1], " \t+,").value_or(row.responses);
    if (cells[2] == "?") {
      row.is_decided = row.is_illegal;
    } else if (!cells[2].empty() && lower_case(cells[2]) != "new") {
      row.equivalent = sequence(cells[2]);
      if (!row.equivalent) row.is_decided = false;
    }
    if (cells[3] != "?")
      row.requirements = find_all("requirement", cells[3], " \t,").value_or(row.requirements);
    if (!cells[4].empty()) row.weight = number(cells[4], 0);
    if (!is_remainder) return spec_.rows.push_back(std::move(row));
    if (row.is_decided && !row.is_illegal && !row.equivalent)
      refuse("the rows that * stands for cannot be new", "make them illegal, or name an equivalent sequence");
    if (const auto [entry, is_new] = spec_.remainders.try_emplace(*stimuli, row); !is_new)
      refuse(fmt::format("line {} already gives the remaining rows of '{}'", entry->second.line,
                         spec_.spell(*stimuli)),
             "keep one");
  }

  void add_remaining_rows() {
    if (spec_.remainders.empty()) return;
    std::set<Sequence> written;
    for (const Row& row : spec_.rows) written.insert(row.sequence);
    for (const auto& remainder : spec_.remainders) {
      Row row = remainder.second;
      for (row.sequence.push_back(0); row.sequence.back() < spec_.stimuli.size(); ++row.sequence.back()) {
        if (!written.contains(row.sequence)) spec_.rows.push_back(row);
      }
      check_row_count(spec_.rows.size(), {spec_.file, row.line});
    }
    std::ranges::stable_sort(spec_.rows, {}, &Row::line);
  }

  // Steps are parted by semicolons, and written as in a test list.
  [[nodiscard]] Instance instance(std::string_view text) const {
    std::string lines(text);
    for (size_t at = 0; at < lines.size(); ++at) {
      if (lines[at] == '"' || lines[at] == '\'') at = closing_quote(lines, at);
      if (at == npos) refuse("a quote is never closed", "close it on the same line");
      if (lines[at] == '\t') lines[at] = ' ';
      if (lines[at] == '#') lines.resize(at);
      if (lines[at] == ';') lines[at] = '\n';
    }
    Instance steps;
    for (const std::string_view step : cut_at(lines, '\n')) {
      const std::string_view name = word_at(step, 0);
      if (name.empty() || !(step.size() == name.size() || step[name.size()] == ' ') ||
          printable(step) != step)
        refuse("an instance is steps with their arguments",
               "write it like 'instance good_code: digit 4; digit 2'");
      steps.emplace_back(step);
    }
    return steps;
  }

  // about / dialog; ok / null
  void read_deleted_steps(Deletion& deletion) {
    for (const std::string& step : instance(deletion.text)) {
      const size_t slash = step.rfind('/');
      const std::string_view response = slash == npos ? "" : trim(std::string_view(step).substr(slash + 1));
      if (response.empty() || response.find_first_of("\"'") != npos)
        refuse(fmt::format("the step '{}' has no response", abridge(step)),
               "write it like 'deleted help [R4]: about / dialog; ok / null'");
      deletion.steps.emplace_back(trim(step.substr(0, slash)));
      std::vector<Index>& responses = deletion.responses.emplace_back();
      if (lower_case(response) != "null")
        responses = find_all("response", response, " +,").value_or(responses);
    }
    for (const std::string_view name :
         {std::string_view(deletion.name), std::string_view(deletion.steps[0])}) {
      if (numbers_["stimulus"].contains(name))
        refuse(fmt::format("{} is also declared as a stimulus, so it would need rows", name),
               "remove that declaration: a deleted sequence is left out of the enumeration");
    }
  }

  // Returns whether the statement was about a deleted sequence.
  bool read_deletion_detail(const Statement& statement) {
    const bool is_its_weight =
        statement.keyword == "weight" && numbers_["deleted sequence"].contains(statement.subject);
    if (!is_its_weight && statement.keyword != "deleted" && statement.keyword != "possible") return false;
    const std::optional<Index> found = find("deleted sequence", statement.subject);
    if (!found) return true;
    Deletion& deletion = spec_.deletions[*found];
    if (is_its_weight) {
      deletion.weight = number(without_comment(statement.text), 0);
    } else if (statement.keyword == "deleted") {
      read_traces(statement, deletion);
      read_deleted_steps(deletion);
    } else {
      for (const std::string_view place : cut_at(without_comment(statement.text), ';')) {
        if (place.empty())
          refuse("a canonical sequence is missing", "write it like 'possible help: empty; power arm'");
        if (const auto stimuli = sequence(place)) deletion.places.emplace_back(line_, *stimuli);
      }
    }
    return true;
  }

  void read_traces(const Statement& statement, Declaration& subject) {
    subject.requirements = find_all("requirement", statement.traces, " \t,").value_or(subject.requirements);
  }

  void read_state(const Statement& statement) {
    const std::optional<Sequence> stimuli = sequence(statement.subject);
    if (!stimuli) return;
    StateValues& state = spec_.states.emplace_back(StateValues{line_, *stimuli});
    const std::vector<std::string_view> words = split(without_comment(statement.text), " \t,=");
    if (words.size() % 2 != 0)
      refuse("a variable has no value", "write it like 'state power arm: mode=armed'");
    for (size_t at = 0; at < words.size(); at += 2) {
      const std::optional<Index> variable = find("variable", words[at]);
      if (!variable || words[at + 1] == "*") continue;
      const std::vector<std::string>& values = spec_.variables[*variable].values;
      const auto value = std::ranges::find(values, words[at + 1]);
      if (value == values.end()) {
        spec_.unknown_names.emplace_back(
            line_, fmt::format("{} has no value '{}'", words[at], abridge(words[at + 1])));
      } else if (!state.values.emplace(*variable, value - values.begin()).second) {
        refuse(fmt::format("{} has two values", words[at]), "keep one");
      }
    }
  }

  void read_detail(const Statement& statement) {
    if (statement.keyword == "state") return read_state(statement);
    if (statement.keyword == "end") {
      if (const auto stimuli = sequence(statement.value())) spec_.ends.emplace_back(line_, *stimuli);
      return;
    }
    if (read_deletion_detail(statement)) return;
    const bool is_of_response = statement.keyword == "reported" || statement.keyword == "response";
    const std::optional<Index> subject = find(is_of_response ? "response" : "stimulus", statement.subject);
    if (!subject) return;
    if (statement.keyword == "response") return read_traces(statement, spec_.responses[*subject]);
    if (can_trace(statement.keyword)) return read_traces(statement, spec_.stimuli[*subject]);
    if (statement.keyword == "instance")
      spec_.stimuli[*subject].instances.push_back(instance(statement.text));
    if (statement.keyword == "weight")
      spec_.stimuli[*subject].weight = number(without_comment(statement.text), 0);
    if (statement.keyword != "reported") return;
    const size_t end = statement.text.starts_with('"') ? closing_quote(statement.text, 0) : 0;
    const std::string reported =
        unquote(statement.text.substr(0, statement.text.find('#', end))).value_or("");
    // A step that is told to expect ? checks nothing.
    if (reported.empty() || reported == "?")
      refuse("a reported text is in plain quotes, and is neither empty nor ?",
             "write it like: reported lit: \"LED on\"");
    spec_.responses[*subject].reported = reported;
  }

  Specification spec_;
  int line_ = 0;
  std::map<std::string_view, std::map<std::string_view, Index>> numbers_;  // by kind, then name
};

}  // namespace

Specification parse_specification(std::string_view text, const std::string& file) {
  return SpecReader(file).read(with_plain_spaces(text));
}

}  // namespace manx::model
