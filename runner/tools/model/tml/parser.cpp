#include "tools/model/tml/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "support/text.hpp"
#include "tools/model/tml/constraint.hpp"
#include "tools/model/tml/lexer.hpp"
#include "tools/model/usage/model.hpp"

namespace manx::model {
namespace {

void settle_probabilities(TmlState& state, const Directives& directives) {
  double given = 0;
  double open_count = 0;
  for (const TmlArc& arc : state.arcs) arc.probability ? given += *arc.probability : ++open_count;
  const double left = std::max(directives.fill - given, 0.0);
  const double share = directives.assume.value_or(left / std::max(open_count, 1.0));
  const double total = given + share * open_count;
  const double sum =
      directives.normalize != 0 && total > 0 && std::isfinite(total) ? directives.normalize : total;
  if (!state.arcs.empty() && std::abs(sum - 1) > probability_slack) {
    throw InputError(
        state.place,
        fmt::format("the probabilities of [{}] add up to {:.6g}, not 1", abridge(state.name), sum),
        "correct them; or, if they are weights, put ($ assume(1) normalize(1) $) before 'model'");
  }
  if (open_count != 0 && !directives.assume && left < 1e-12) {
    throw InputError(
        state.place,
        fmt::format("the probabilities of [{}] add up to {:.6g}, which leaves nothing for its other arcs",
                    abridge(state.name), given),
        "give each arc a value, or put ($ assume(1) normalize(1) $) before 'model'");
  }
  for (TmlArc& arc : state.arcs) arc.probability = arc.probability.value_or(share) / total;
}

class TmlParser {
 public:
  TmlParser(std::string_view text, std::string_view file, const std::string& key)
      : lexer_(text, file), key_(key) {}

  TmlFile parse() {
    Directives usual;
    read_notes();
    apply_notes(usual, false);
    file_.place = lexer_.next().place;
    if (!take_word("model")) refuse("'model NAME'");
    file_.name =
        expect(lexer_.next().kind == Kind::stimulus ? Kind::stimulus : Kind::word, "the model's name");
    for (read_notes(); !take_word("end");) read_state(usual);
    if (!notes_.empty())
      throw InputError(notes_[0].place, "no arc follows this constraint", "put it before its arc");
    expect(Kind::end_of_file, "nothing more after 'end'");
    return std::move(file_);
  }

 private:
  using Kind = Token::Kind;

  [[noreturn]] void refuse(std::string_view wanted) const {
    const Token& found = lexer_.next();
    throw InputError(found.place,
                     fmt::format("expected {}, but found {}", wanted,
                                 found.kind == Kind::end_of_file ? "the end of the file"
                                                                 : fmt::format("'{}'", abridge(found.text))),
                     R"(a model reads like: model lamp [Enter] "on" [Lit] [Lit] "off" [Exit] end)");
  }

  std::string expect(Kind kind, std::string_view wanted) {
    if (lexer_.next().kind != kind) refuse(wanted);
    return lexer_.take().text;
  }

  bool take_word(std::string_view word) {
    if (lexer_.next().kind != Kind::word || lexer_.next().text != word) return false;
    lexer_.take();
    return true;
  }

  // Passes over labels, and keeps the constraints that apply, with the chosen key's last.
  void read_notes() {
    std::vector<Token> keyed;
    for (std::vector<std::string> keys;;) {
      const Kind kind = lexer_.next().kind;
      if (kind != Kind::key && kind != Kind::label && kind != Kind::constraint) {
        if (!keys.empty()) refuse("a constraint or a label after the key");
        break;
      }
      Token token = lexer_.take();
      if (kind == Kind::key) {
        keys.push_back(std::move(token.text));
        continue;
      }
      if (kind == Kind::constraint) {
        file_.keys.insert(keys.begin(), keys.end());
        if (keys.empty() || std::ranges::count(keys, key_) != 0)
          (keys.empty() ? notes_ : keyed).push_back(std::move(token));
      }
      keys.clear();
    }
    std::ranges::move(keyed, std::back_inserter(notes_));
  }

  std::optional<double> apply_notes(Directives& directives, bool is_for_arc) {
    std::optional<double> value;
    for (const Token& note : notes_) {
      if (const auto found = apply_constraint(note.text, note.place, constants_, directives)) value = found;
      if (value && !is_for_arc)
        throw InputError(note.place, "no arc follows this value", "put it just before its arc's stimulus");
    }
    notes_.clear();
    return value;
  }

  void read_state(Directives directives) {
    std::string* role = take_word("source") ? &file_.source : take_word("sink") ? &file_.sink : nullptr;
    read_notes();
    apply_notes(directives, false);
    TmlState& state = file_.states.emplace_back(TmlState{lexer_.next().place});
    state.name = expect(Kind::state, "a [state] or 'end'");
    if (role != nullptr && !role->empty())
      throw InputError(state.place, "the model has two sources or two sinks", "keep one of each");
    if (role != nullptr) *role = state.name;
    for (read_notes(); lexer_.next().kind == Kind::stimulus; read_notes())
      state.arcs.push_back(read_arc(directives));
    settle_probabilities(state, directives);
  }

  TmlArc read_arc(Directives& directives) {
    TmlArc arc{.place = lexer_.next().place, .probability = apply_notes(directives, true)};
    arc.stimulus = lexer_.take().text;
    read_notes();
    if (!notes_.empty())
      throw InputError(notes_[0].place, "a constraint follows its stimulus", "put it before the stimulus");
    if (lexer_.next().kind == Kind::word && lexer_.next().text != "end") arc.submodel = lexer_.take().text;
    if (arc.submodel.ends_with('.')) {
      throw InputError(arc.place,
                       fmt::format("Manx does not read stimuli after a submodel's name, as in {}\"...\"",
                                   abridge(arc.submodel)),
                       "put the part that this arc should enter in a model of its own");
    }
    if (arc.submodel.empty() || !take_word("select")) {
      arc.target = expect(Kind::state, "the [state] that the arc leads to");
      return arc;
    }
    while (!take_word("end")) {
      if (take_word("default")) {
        arc.target = expect(Kind::state, "a [state]");
      } else {
        std::string stimulus = expect(Kind::stimulus, "a \"stimulus\", 'default' or 'end'");
        arc.choices.emplace_back(std::move(stimulus), expect(Kind::state, "a [state]"));
      }
    }
    return arc;
  }

  Lexer lexer_;
  const std::string& key_;
  TmlFile file_;
  Constants constants_;
  std::vector<Token> notes_;
};

}  // namespace

TmlFile parse_tml(std::string_view text, std::string_view file, const std::string& key) {
  return TmlParser(text, file, key).parse();
}

}  // namespace manx::model
