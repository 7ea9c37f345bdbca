// mock_engine.h: keeps expected calls, compares a call with one, and sends the failure.
//
// It knows a function only by a table of its parameters, so a mock has no code of its own for any of this.
// Which expectation a call goes to, and how a test ends, is left to the layer above, such as <manx/mock.h>.
#ifndef MANX_DETAIL_MOCK_ENGINE_H
#define MANX_DETAIL_MOCK_ENGINE_H
#include <manx/detail/calls.h>
#include <manx/detail/mock_wire.h>

MANX_BEGIN_C

typedef struct ManxRule ManxRule;

// Applies a rule to the argument at `argument`, and returns whether that worked. If it did not, it is called
// again with a `site`. It then either fails a check there, as CHECK_EQ or the like would, or returns true.
typedef bool ManxApply(const ManxRule* rule, const void* argument, const void* site);

// What is done with one parameter. It is constant, and rules share it.
typedef struct ManxParameter {
  ManxApply* apply;
  uint16_t offset;  // in the struct of the arguments
  uint16_t size;    // of the value, or of one element that it points to
} ManxParameter;

struct ManxRule {
  ManxRule* next;
  const ManxParameter* parameter;
  const void* data;
  size_t bytes;
};

// From `calls` on, the fields are the layer's. The engine only sends the counts.
typedef struct ManxExpectedCall {
  struct ManxExpectedCall* next;  // of all functions, in the order in which they were added
  const void* function;           // any address that stands for it
  const void* site;               // a return address into the test
  ManxRule* matchers;
  ManxRule* actions;
  size_t calls;
  size_t min_calls;
  size_t max_calls;
  unsigned sequence : 31;
  unsigned is_closed : 1;
} ManxExpectedCall;

// The mock keeps its arguments in a local struct named manx_call, with a field for each parameter.
typedef struct ManxMockCall {
  const void* arguments;
  size_t bytes;
  const void* callee;  // a return address into the mock
  const void* caller;  // the mock's own return address
} ManxMockCall;

// ---- The store. Once it is full, these give null or do nothing, until it is cleared.

// Aligned for any type of that size. Null data stays null.
const void* manx_mock_copy(const void* data, size_t bytes);
// At the end of the list. `data` is not copied.
void manx_mock_add_rule(ManxRule** list, const ManxParameter* parameter, const void* data, size_t bytes);
// Puts a copy at the end of the store's list.
ManxExpectedCall* manx_mock_add(const ManxExpectedCall* draft);
// Fails a check if the store has been full.
bool manx_mock_check_room(const void* site);

ManxExpectedCall* manx_mock_first(void);
void manx_mock_clear(void);
// While a layer with a list of its own holds the memory, clearing empties only the store's list.
void manx_mock_hold(bool is_held);

// Weak.
uint8_t* manx_mock_memory(size_t* size);

// ---- A call.

// Applies each rule in turn. Gives the first that fails, or null.
const ManxRule* manx_mock_apply(const ManxRule* rules, const void* arguments);

// Fails a check at the site of `expected`, and returns. Each of the last three may be null.
void manx_mock_fail(enum ManxMockProblem problem, const ManxExpectedCall* expected, const ManxMockCall* call,
                    const ManxRule* rule, const ManxExpectedCall* other);

// Only the first values of that message.
void manx_mock_send_report(enum ManxMockProblem problem, const ManxExpectedCall* expected,
                           const ManxMockCall* call, const ManxRule* rule, const ManxExpectedCall* other);

// ---- Rules. Only those that an image names are linked.

// The argument itself equals `data`: by its bytes, as a number, or but for its padding. For a struct, a byte
// for each of its own follows the ManxParameter, and has the bits set that do not count.
ManxApply manx_match_value, manx_match_real, manx_match_struct;

// The same for the elements that it points to, which fill `bytes`. Any pointer has no elements. Otherwise
// null equals only null.
ManxApply manx_match_array, manx_match_real_array, manx_match_struct_array;

// As an array, but the failure shows rows of bytes.
ManxApply manx_match_block;

// Null equals only null.
ManxApply manx_match_string;

// Copies the data to where the argument points. Fails if that is null.
ManxApply manx_write_through;

MANX_END_C

#endif
