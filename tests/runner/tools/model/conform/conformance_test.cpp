#include "tools/model/conform/conformance.hpp"

#include <algorithm>
#include <set>

#include "tests/runner/tools/model/samples.hpp"
#include "tools/model/cases/flow.hpp"

// The oracle shares no code with the generator: it compares two machines by a search of their product.
namespace {

struct Cell {
  Index next = the_end;  // the_end if it is illegal
  Index response = 0;    // 0 is null
};
using Table = std::vector<std::vector<Cell>>;  // by state, then stimulus
using Word = std::vector<Index>;

constexpr Index refusal = 99;

struct Shape {
  size_t states = 0;
  size_t stimuli = 0;
  size_t responses = 0;
  unsigned illegal_percent = 0;
};

Index below(size_t limit, std::mt19937& random) { return static_cast<Index>(random() % limit); }

// Each state's canonical sequence, or none for one that is out of reach.
std::vector<std::optional<Word>> access_words(const Table& table) {
  std::vector<std::optional<Word>> words(table.size());
  words[0] = Word();
  std::vector<Index> order{0};
  for (size_t at = 0; at < order.size(); ++at) {
    for (Index stimulus = 0; stimulus < table[0].size(); ++stimulus) {
      const Index next = table[order[at]][stimulus].next;
      if (next == the_end || words[next]) continue;
      Word word = words[order[at]].value_or(Word());
      word.push_back(stimulus);
      words[next] = word;
      order.push_back(next);
    }
  }
  return words;
}

Table random_table(const Shape& shape, std::mt19937& random) {
  for (;;) {
    Table table(shape.states, std::vector<Cell>(shape.stimuli));
    for (std::vector<Cell>& row : table) {
      for (Cell& cell : row) {
        if (below(100, random) >= shape.illegal_percent)
          cell = {below(shape.states, random), below(shape.responses, random)};
      }
    }
    if (std::ranges::all_of(access_words(table), &std::optional<Word>::has_value)) return table;
  }
}

struct Suite {
  Conformance made;
  std::vector<Word> words;
};

Suite suite_for(const Table& table, unsigned extra_states) {
  Model model;
  model.states.resize(table.size());
  model.stimuli.resize(table[0].size());
  for (Index state = 0; state < table.size(); ++state) {
    for (Index stimulus = 0; stimulus < table[0].size(); ++stimulus) {
      if (const Cell cell = table[state][stimulus]; cell.next != the_end)
        model.arcs.push_back(
            {state, cell.next, stimulus, {}, cell.response == 0 ? "null" : std::to_string(cell.response)});
    }
  }
  Suite suite{conformance_suite(model, extra_states)};
  for (const Case& arcs : suite.made.cases) {
    Word& word = suite.words.emplace_back();
    Index state = 0;
    for (const Index arc : arcs) {
      REQUIRE_EQ(std::exchange(state, model.arcs[arc].to), model.arcs[arc].from);
      word.push_back(model.arcs[arc].stimulus);
    }
  }
  return suite;
}

// Firmware answers every stimulus somehow.
Table firmware_of(Table table, bool ignores_illegal) {
  for (Index state = 0; state < table.size(); ++state) {
    for (Cell& cell : table[state]) {
      if (cell.next == the_end) cell = {state, ignores_illegal ? 0 : refusal};
    }
  }
  return table;
}

bool conforms(const Table& spec, const Table& firmware) {
  std::vector<bool> is_seen(spec.size() * firmware.size());
  for (std::vector<std::pair<Index, Index>> open{{0, 0}}; !open.empty();) {
    const auto [expected, actual] = open.back();
    open.pop_back();
    if (is_seen[expected * firmware.size() + actual]) continue;
    is_seen[expected * firmware.size() + actual] = true;
    for (size_t stimulus = 0; stimulus < spec[0].size(); ++stimulus) {
      if (spec[expected][stimulus].next == the_end) continue;
      if (spec[expected][stimulus].response != firmware[actual][stimulus].response) return false;
      open.emplace_back(spec[expected][stimulus].next, firmware[actual][stimulus].next);
    }
  }
  return true;
}

bool passes(const Table& spec, const Table& firmware, const Suite& suite) {
  for (const Word& word : suite.words) {
    Index expected = 0;
    Index actual = 0;
    for (const Index stimulus : word) {
      if (spec[expected][stimulus].response != firmware[actual][stimulus].response) return false;
      expected = spec[expected][stimulus].next;
      actual = firmware[actual][stimulus].next;
    }
  }
  return true;
}

// Tries each wrong target, and a wrong response, in each row. Returns how many made the firmware faulty.
size_t check_single_faults(const Table& spec, const Suite& suite) {
  size_t faulty = 0;
  for (const bool ignores_illegal : {false, true}) {
    Table firmware = firmware_of(spec, ignores_illegal);
    for (size_t row = 0; row < spec.size() * spec[0].size(); ++row) {
      Cell& cell = firmware[row / spec[0].size()][row % spec[0].size()];
      const Cell right = cell;
      for (Index target = 0; target < spec.size(); ++target) {
        cell = {target, target == right.next ? right.response + 1 : right.response};
        const bool is_right = conforms(spec, firmware);
        REQUIRE_EQ(passes(spec, firmware, suite), is_right);
        if (!is_right) ++faulty;
      }
      cell = right;
    }
  }
  return faulty;
}

// Whether the firmware is one that the suite claims to judge.
bool is_within_claim(const Table& spec, const Table& firmware, const Suite& suite, unsigned extra_states) {
  std::set<Index> canonical;
  for (Index state = 0; const std::optional<Word>& word : access_words(spec)) {
    Index actual = 0;
    for (const Index stimulus : word.value_or(Word())) actual = firmware[actual][stimulus].next;
    canonical.insert(actual);
    for (size_t stimulus = 0; stimulus < spec[0].size() && suite.made.relies_on_illegal_rows; ++stimulus) {
      const Index response = firmware[actual][stimulus].response;
      if (spec[state][stimulus].next == the_end && response != 0 && response != refusal) return false;
    }
    ++state;
  }
  const auto reached = std::ranges::count_if(access_words(firmware), &std::optional<Word>::has_value);
  return static_cast<size_t>(reached) <= canonical.size() + extra_states;
}

// A path leads through copies of its states, so it takes the whole path to reach the last copy. Then a few
// cells change, most often in that copy.
Table mutant_of(const Table& spec, const Shape& shape, unsigned copies, std::mt19937& random) {
  Table mutant = spec;
  Index state = below(spec.size(), random);
  for (unsigned copy = 0; copy < copies; ++copy) {
    const Index stimulus = below(shape.stimuli, random);
    const Index next = mutant[state][stimulus].next;
    if (next == the_end) continue;
    mutant.push_back(std::vector(mutant[next]));
    state = mutant[state][stimulus].next = static_cast<Index>(mutant.size() - 1);
  }
  mutant = firmware_of(mutant, below(2, random) == 0);
  for (Index changes = 1 + below(3, random); changes-- > 0; state = below(mutant.size(), random)) {
    Cell& cell = mutant[state][below(shape.stimuli, random)];
    if (below(5, random) == 0) {
      cell.response = below(shape.responses, random);
    } else {
      cell.next = below(mutant.size(), random);
    }
  }
  return mutant;
}

// Chow's method: each canonical sequence, then up to k + 1 stimuli, then each word of a set that tells all
// states apart. A case that starts another is left out.
size_t steps_of_w_method(const Table& table, unsigned extra_states) {
  const auto differ = [&](Index one, Index other, const Word& word) {
    return std::ranges::any_of(word, [&](Index stimulus) {
      const Cell own = table[one][stimulus];
      const Cell rival = table[other][stimulus];
      one = own.next;
      other = rival.next;
      return own.response != rival.response;
    });
  };
  std::vector<Word> words{{}};  // all, shortest first
  const auto word_at = [&](size_t at) {
    while (at >= words.size()) {
      const size_t before = words.size() - 1;
      words.emplace_back(Word(words[before / table[0].size()]))
          .push_back(static_cast<Index>(before % table[0].size()));
    }
    return words[at];
  };
  std::vector<Word> separators;
  for (Index one = 0; one < table.size(); ++one) {
    for (Index other = 0; other < one; ++other) {
      const auto separates = [&](const Word& word) { return differ(one, other, word); };
      for (size_t at = 1; at < 1000 && std::ranges::none_of(separators, separates); ++at) {
        if (separates(word_at(at))) separators.push_back(words[at]);
      }
    }
  }
  std::set<Word> cases;
  for (const std::optional<Word>& access : access_words(table)) {
    for (size_t at = 0; word_at(at).size() <= extra_states + 1; ++at) {
      for (const Word& separator : separators) {
        Word word = access.value_or(Word());
        word.insert(word.end(), words[at].begin(), words[at].end());
        word.insert(word.end(), separator.begin(), separator.end());
        cases.insert(word);
      }
    }
  }
  size_t steps = 0;
  for (auto word = cases.begin(); word != cases.end(); ++word) {
    const auto next = std::next(word);
    if (next == cases.end() || std::ranges::mismatch(*word, *next).in1 != word->end()) steps += word->size();
  }
  return steps;
}

}  // namespace

TEST_WITH(conformance, finds_each_single_fault_that_any_test_could, (unsigned, illegal_percent)) {
  std::mt19937 random(illegal_percent);
  size_t faulty = 0;
  for (size_t round = 0; round < 40; ++round) {
    const Shape shape{3 + round % 8, 2 + round % 3, 2 + round % 2, illegal_percent};
    const Table spec = random_table(shape, random);
    faulty += check_single_faults(spec, suite_for(spec, 0));
  }
  NOTE("%zu faulty mutants", faulty);
  CHECK_GT(faulty, 3000);
}
CASE(conformance, finds_each_single_fault_that_any_test_could, 0);
CASE(conformance, finds_each_single_fault_that_any_test_could, 25);
CASE(conformance, finds_each_single_fault_that_any_test_could, 50);

TEST_WITH(conformance, is_complete_where_it_says_so, (unsigned, illegal_percent), (unsigned, extra_states)) {
  std::mt19937 random(illegal_percent + extra_states);
  size_t proved = 0;
  size_t faulty = 0;
  for (size_t round = 0; round < 40; ++round) {
    const Shape shape{2 + round % 5, 2 + round % 2, 2 + round % 3, illegal_percent};
    const Table spec = random_table(shape, random);
    const Suite suite = suite_for(spec, extra_states);
    if (suite.made.unproved) continue;
    ++proved;
    for (int attempt = 0; attempt < 300; ++attempt) {
      const Table firmware = mutant_of(spec, shape, extra_states, random);
      if (conforms(spec, firmware)) continue;
      ++faulty;
      if (passes(spec, firmware, suite)) REQUIRE_FALSE(is_within_claim(spec, firmware, suite, extra_states));
    }
  }
  NOTE("%zu of 40 proved, %zu faulty mutants", proved, faulty);
  CHECK_GE(proved, illegal_percent == 0 ? 40 : 30);
  CHECK_GT(faulty, 3000);
}
CASE(conformance, is_complete_where_it_says_so, 0, 0);
CASE(conformance, is_complete_where_it_says_so, 0, 1);
CASE(conformance, is_complete_where_it_says_so, 0, 2);
CASE(conformance, is_complete_where_it_says_so, 35, 0);
CASE(conformance, is_complete_where_it_says_so, 35, 1);
CASE(conformance, is_complete_where_it_says_so, 35, 2);

TEST(conformance, without_a_proof_still_finds_each_wrong_target) {
  std::mt19937 random(1);
  size_t unproved = 0;
  for (int round = 0; round < 10; ++round) {
    // Most stimuli are illegal, and most responses null.
    Table spec(16, std::vector<Cell>(6));
    for (Index state = 0; state < spec.size(); ++state) {
      for (const Index next : {below(16, random), below(16, random), (state + 1) % 16})
        spec[state][below(6, random)] = {next, below(6, random) == 0 ? 1U : 0U};
    }
    const Suite suite = suite_for(spec, 0);
    if (suite.made.unproved) ++unproved;
    CHECK_GT(check_single_faults(spec, suite), 0);
  }
  CHECK_GE(unproved, 5);
}

TEST(conformance, finds_one_extra_state_that_plays_two) {
  // The stimuli take turns. The firmware's third state accepts both, and then loses the turn.
  const Table spec{{{1, 1}, {}}, {{}, {0, 1}}};
  const Table firmware = firmware_of({{{1, 1}, {}}, {{}, {2, 1}}, {{2, 1}, {1, 1}}}, true);
  const Suite suite = suite_for(spec, 1);
  REQUIRE(is_within_claim(spec, firmware, suite, 1));
  CHECK_FALSE(passes(spec, firmware, suite));
}

TEST(conformance, needs_as_many_extra_states_as_the_firmware_has) {
  // A counter that goes wrong on the fourth stimulus in a row.
  const Table spec{{{0, 1}}};
  const Table firmware{{{1, 1}}, {{2, 1}}, {{3, 1}}, {{0, 2}}};
  CHECK(passes(spec, firmware, suite_for(spec, 2)));
  CHECK_FALSE(passes(spec, firmware, suite_for(spec, 3)));
}

TEST_WITH(conformance, is_shorter_than_the_w_method, (size_t, states), (unsigned, extra_states),
          (double, share)) {
  std::mt19937 random(1);
  size_t own = 0;
  size_t plain = 0;
  for (int round = 0; round < 10; ++round) {
    const Table spec = random_table({states, 4, 3, 0}, random);
    own += size_of(suite_for(spec, extra_states).made.cases).steps;
    plain += steps_of_w_method(spec, extra_states);
  }
  NOTE("%zu steps against %zu", own, plain);
  CHECK_LT(static_cast<double>(own), share * static_cast<double>(plain));
}
CASE(conformance, is_shorter_than_the_w_method, 10, 0, 0.5);
CASE(conformance, is_shorter_than_the_w_method, 10, 1, 0.5);
CASE(conformance, is_shorter_than_the_w_method, 50, 0, 0.5);

TEST(conformance, refuses_what_is_over_its_limits) {
  CHECK(has(error_of([] { suite_for(Table(1001, {{0, 0}}), 0); }), "limited to 1000 states"));
  CHECK(has(error_of([] { suite_for({std::vector<Cell>(10, {0, 1})}, 9); }), "lower --extra-states"));
}
