// mock_choice.hpp: which of a test's expectations a call goes to, or else which it is blamed on.
#pragma once
#include <manx/detail/mock_calls.h>

namespace manx::mocks {

// Null if none takes the call. It holds no lock, since a rule may call the test's own code.
ManxExpectedCall* choose(ManxExpectedCall* first, const void* function, const void* arguments);

struct Blame {
  ManxMockProblem problem;
  const ManxExpectedCall* expected;  // null if the function has no expectation
  const ManxRule* rule;
  const ManxExpectedCall* other;
};

// For a call that none takes.
void find_blame(Blame& blame, const ManxExpectedCall* first, const void* function, const void* arguments);

}  // namespace manx::mocks
