#include "mock_choice.hpp"

namespace manx::mocks {
namespace {

bool is_needed(const ManxExpectedCall* expected) { return expected->calls < expected->min_calls; }
bool is_open(const ManxExpectedCall* expected) {
  return expected->calls < expected->max_calls && expected->is_closed == 0;
}

// The sequences that have an unmet expectation, among those that a walk has passed.
class Blocked {
 public:
  // Returns whether it is this one's turn.
  bool pass(const ManxExpectedCall* expected) {
    const uint32_t bit = expected->sequence != MANX_MOCK_UNORDERED ? uint32_t{1} << expected->sequence : 0;
    const bool is_in_turn = (bits_ & bit) == 0;
    if (is_needed(expected)) bits_ |= bit;
    return is_in_turn;
  }

 private:
  uint32_t bits_ = 0;
};

// A NEVER wins over any other expectation. Only one without arguments gives way to those after it.
struct Ban {
  const ManxExpectedCall* outright = nullptr;
  const ManxExpectedCall* of_earlier = nullptr;
};

Ban find_ban(const ManxExpectedCall* expected, const void* function, const void* arguments) {
  Ban ban;
  for (; expected != nullptr; expected = expected->next) {
    if (expected->function != function || expected->max_calls != 0) continue;
    if (expected->matchers == nullptr) {
      ban.of_earlier = expected;
    } else if (manx_mock_apply(expected->matchers, arguments) == nullptr) {
      ban.outright = expected;
    }
  }
  return ban;
}

bool is_allowance(const ManxExpectedCall* expected) {
  return expected->sequence == MANX_MOCK_UNORDERED && expected->min_calls == 0 &&
         expected->max_calls == SIZE_MAX;
}

// Whether the call is too early, too late or too many for a line that comes after the allowance, or says
// more.
bool breaks_a_line(const ManxExpectedCall* expected, const ManxExpectedCall* allowance,
                   const void* arguments) {
  Blocked blocked;
  for (bool is_later = false; expected != nullptr; expected = expected->next) {
    is_later |= expected == allowance;
    const bool takes_calls = blocked.pass(expected) && is_open(expected);
    if (expected->function == allowance->function && !takes_calls &&
        (is_later || (expected->matchers != nullptr && allowance->matchers == nullptr)) &&
        manx_mock_apply(expected->matchers, arguments) == nullptr)
      return true;
  }
  return false;
}

// From the least likely cause of a failure to the most.
enum Suspicion { none, spent, waiting_and_wrong, optional_and_wrong, matching, early, needed_and_wrong };

Suspicion suspicion_of(const ManxExpectedCall* expected, bool is_in_turn, bool is_matching) {
  if (!is_open(expected)) return is_matching ? matching : spent;
  if (is_matching) return early;
  if (!is_in_turn) return waiting_and_wrong;
  return is_needed(expected) ? needed_and_wrong : optional_and_wrong;
}

}  // namespace

ManxExpectedCall* choose(ManxExpectedCall* first, const void* function, const void* arguments) {
  const Ban ban = find_ban(first, function, arguments);
  if (ban.outright != nullptr) return nullptr;
  bool is_banned = ban.of_earlier != nullptr;
  Blocked blocked;
  ManxExpectedCall* optional = nullptr;
  for (ManxExpectedCall* expected = first; expected != nullptr; expected = expected->next) {
    if (expected == ban.of_earlier) is_banned = false;
    // One that is still owed a call takes it, or the two could never both hold.
    if (!blocked.pass(expected) || expected->function != function || !is_open(expected) ||
        (is_banned && !is_needed(expected)) || manx_mock_apply(expected->matchers, arguments) != nullptr)
      continue;
    if (is_needed(expected)) return expected;
    if (optional == nullptr || optional->sequence == MANX_MOCK_UNORDERED) optional = expected;
  }
  return optional != nullptr && is_allowance(optional) && breaks_a_line(first, optional, arguments)
             ? nullptr
             : optional;
}

void find_blame(Blame& blame, const ManxExpectedCall* first, const void* function, const void* arguments) {
  blame.problem = MANX_MOCK_TOO_OFTEN;
  blame.rule = nullptr;
  blame.other = nullptr;
  const Ban ban = find_ban(first, function, arguments);
  blame.expected = ban.outright;
  if (ban.outright != nullptr) return;

  Suspicion worst = none;
  Blocked blocked;
  for (const ManxExpectedCall* expected = first; expected != nullptr; expected = expected->next) {
    const bool is_in_turn = blocked.pass(expected);
    if (expected->function != function) continue;
    if (expected == ban.of_earlier && worst != needed_and_wrong) worst = none;
    const ManxRule* const rule = manx_mock_apply(expected->matchers, arguments);
    if (rule == nullptr && is_allowance(expected)) continue;
    const Suspicion suspicion = suspicion_of(expected, is_in_turn, rule == nullptr);
    // Of those that are used up, the latest. Of the others, the earliest.
    if (suspicion < worst || (suspicion == worst && is_open(expected))) continue;
    worst = suspicion;
    blame.expected = expected;
    blame.rule = rule;
  }

  const ManxExpectedCall* const expected = blame.expected;
  if (worst == early) {
    blame.problem = MANX_MOCK_TOO_EARLY;
    for (blame.other = first;
         blame.other != expected && (blame.other->sequence != expected->sequence || !is_needed(blame.other));)
      blame.other = blame.other->next;
  } else if (worst == matching && expected->calls < expected->max_calls) {
    blame.problem = MANX_MOCK_TOO_LATE;
    for (blame.other = expected->next;
         blame.other != nullptr && (blame.other->sequence != expected->sequence || blame.other->calls == 0);)
      blame.other = blame.other->next;
  } else if (worst != matching) {
    blame.problem = worst <= spent ? MANX_MOCK_UNEXPECTED : MANX_MOCK_WRONG_ARGUMENT;
  }
}

}  // namespace manx::mocks
