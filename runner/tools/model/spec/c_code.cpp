#include "tools/model/spec/c_code.hpp"

#include <fmt/format.h>

#include <cctype>
#include <set>

#include "support/text.hpp"

namespace manx::model {
namespace {

constexpr const char* c_header = R"({mark} from the specification {name}. Change that, not this. */
/* clang-format off */
#ifndef {name}_machine_included
#define {name}_machine_included
#include <stdint.h>
#ifdef __cplusplus
extern "C" {{
#endif

typedef enum {{
{stimuli}}} {name}_stimulus;

typedef enum {{
{responses}}} {name}_response;

/* The canonical sequences. */
typedef enum {{
{states}}} {name}_state;

/* All zeros is the start. */
typedef struct {{
  {state_type} state;
}} {name}_machine;

/* An illegal stimulus leaves the state as it is, calls the hook, and gives {name}_response_illegal. */
{name}_response {name}_apply({name}_machine* machine, {name}_stimulus stimulus);

/* As the specification's test cases spell it. */
const char* {name}_name_of({name}_response response);

/* The hook, which you define. */
void {name}_on_illegal({name}_machine* machine, {name}_stimulus stimulus);

#ifdef __cplusplus
}}
#endif
#endif
)";

constexpr const char* c_include = R"({mark} from the specification {name}. Change that, not this. */
/* clang-format off */
#include "{header}"
)";

constexpr const char* c_source = R"(
static const struct {{
  {state_type} next;
  {response_type} response;
}} {name}_rows[{state_count}][{stimulus_count}] = {{
{rows}}};

{name}_response {name}_apply({name}_machine* machine, {name}_stimulus stimulus) {{
  const unsigned long state = machine->state;
  if (state >= {state_count} || (unsigned long)stimulus >= {stimulus_count} ||
      {name}_rows[state][stimulus].response == {name}_response_illegal) {{
    {name}_on_illegal(machine, stimulus);
    return {name}_response_illegal;
  }}
  machine->state = {name}_rows[state][stimulus].next;
  return ({name}_response){name}_rows[state][stimulus].response;
}}

const char* {name}_name_of({name}_response response) {{
  static const char* const names[] = {{
{names}  }};
  return names[(unsigned long)response < {response_count} ? response : {name}_response_illegal];
}}
)";

// Octal escapes end after three digits, and leave no trigraph.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text)
    literal += is_word_byte(c) || c == '+' || c == ' ' ? std::string(1, c)
                                                       : fmt::format("\\{:03o}", static_cast<uint8_t>(c));
  return literal + '"';
}

std::string_view type_for(size_t count) {
  return count <= 0x100 ? "uint8_t" : count <= 0x10000 ? "uint16_t" : "uint32_t";
}

// The members of one enum. Joined words can spell one name twice, and the second then gets a number.
class Enumerators {
 public:
  explicit Enumerators(std::string prefix) : prefix_(std::move(prefix)) {}

  std::string add(std::string_view words, std::string_view comment = "") {
    std::string joined;
    for (const std::string_view word : split(words, " "))
      joined += '_' + std::string(word == "+" ? "and" : word);
    std::string name = prefix_ + joined;
    for (size_t number = 2; !names_.insert(name).second; ++number)
      name = fmt::format("{}{}_{}", prefix_, joined, number);
    lines_ += comment.empty() ? fmt::format("  {},\n", name) : fmt::format("  {}, /* {} */\n", name, comment);
    return name;
  }

  [[nodiscard]] const std::string& lines() const { return lines_; }

 private:
  std::string prefix_;
  std::set<std::string> names_;
  std::string lines_;
};

}  // namespace

CCode c_code_for(const Specification& spec, const Enumeration& enumeration, const std::string& header_name) {
  if (std::isdigit(static_cast<unsigned char>(spec.name[0])) != 0)
    throw InputError({spec.file}, "in C, the specification's name cannot start with a digit", "rename it");
  if (header_name.find_first_of("\"\\\n?") != std::string::npos || printable(header_name) != header_name)
    throw InputError({header_name}, "#include cannot spell this name", "choose a plainer one");
  Enumerators stimuli(spec.name + "_stimulus");
  Enumerators states(spec.name + "_state");
  Enumerators responses(spec.name + "_response");
  for (const SpecStimulus& stimulus : spec.stimuli) stimuli.add(stimulus.name);
  std::vector<std::string> state_names;
  for (const Canonical& state : enumeration.states)
    state_names.push_back(states.add(spec.spell(state.sequence), spell_values(spec, state)));

  std::map<std::string, std::string> response_names;
  std::string texts;
  const auto response_of = [&](const Row& row) {
    std::string& name = response_names[spec.spell_response(row)];
    if (!name.empty()) return name;
    texts += fmt::format("    {},\n",
                         c_string(row.is_illegal ? "illegal" : spec.reported_response(row.responses)));
    return name = responses.add(spec.spell_response(row));
  };
  response_of({});
  response_of({.is_illegal = true});
  std::string rows;
  for (size_t at = 0; at < state_names.size(); ++at) {
    const Canonical& state = enumeration.states[at];
    rows += "  {\n";
    for (const Row* row : state.rows) {
      rows += fmt::format("    {{{}, {}}}, /* {} */\n",
                          state_names[row->is_illegal ? at : state.next[row->sequence.back()]],
                          response_of(*row), spec.spell(row->sequence));
    }
    rows += "  },\n";
  }

  const auto fill = [&](const char* form) {
    using fmt::arg;
    return fmt::format(
        fmt::runtime(form), arg("mark", c_code_mark), arg("name", spec.name), arg("header", header_name),
        arg("stimuli", stimuli.lines()), arg("responses", responses.lines()), arg("states", states.lines()),
        arg("rows", rows), arg("names", texts), arg("state_type", type_for(state_names.size())),
        arg("response_type", type_for(response_names.size())), arg("state_count", state_names.size()),
        arg("stimulus_count", spec.stimuli.size()), arg("response_count", response_names.size()));
  };
  return {fill(c_header), fill(header_name.empty() ? c_header : c_include) + fill(c_source)};
}

}  // namespace manx::model
