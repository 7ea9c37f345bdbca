// cmock.cpp: which expectation a call goes to under CMock's rules, and what Ignore and callbacks do.
//
// Each function has a queue, and every call takes its oldest entry, even one that is ignored or stubbed.
#include <manx/detail/cmock_layer.h>

#include "../features/fake_store.hpp"

size_t manx_cmock_line;

namespace manx::cmock {
namespace {

struct Queued {
  ManxExpectedCall expected;
  Queued* next;
  const void* result;  // null for zeros
  size_t line;
};

// A function has one from its first use in a test. It lies in the engine's store.
struct Function {
  Function* next;
  const ManxCMock* mock;
  Queued* oldest;
  Queued* newest;  // meaningless while there is no oldest
  const void* ignored_result;
  void (*callback)();
  ManxCMockCaller* caller;
  int callback_count;
  bool is_ignored;
  bool checks_first;
};

struct {
  Function* functions;
  unsigned expected;
  unsigned called;
} in_test;

void need_room(const void* site) {
  if (!manx_mock_check_room(site)) manx_unity_stop();
}

void* take_zeros(size_t bytes, const void* site) {
  // As a constant it would take flash.
  static Queued zeros;
  static_assert(sizeof(Function) <= sizeof zeros);
  void* const room = const_cast<void*>(manx_mock_copy(&zeros, bytes));
  need_room(site);
  return room;
}

Function& function_of(const ManxCMock* mock, const void* site) {
  Function** link = &in_test.functions;
  while (*link != nullptr && (*link)->mock != mock) link = &(*link)->next;
  if (*link == nullptr) {
    *link = static_cast<Function*>(take_zeros(sizeof(Function), site));
    (*link)->mock = mock;
    (*link)->is_ignored = (mock->options & MANX_CMOCK_LENIENT) != 0;
  }
  return **link;
}

Queued& enqueue(Function& function, const void* site, const void* result) {
  result = manx_mock_copy(result, function.mock->result_bytes);
  auto* const added = static_cast<Queued*>(take_zeros(sizeof(Queued), site));
  added->expected.site = site;
  added->expected.min_calls = added->expected.max_calls = 1;
  added->result = result;
  (function.oldest != nullptr ? function.newest->next : function.oldest) = added;
  return *(function.newest = added);
}

Queued* dequeue(Function& function) {
  Queued* const oldest = function.oldest;
  if (oldest != nullptr) function.oldest = oldest->next;
  return oldest;
}

// As in Unity, a test that has failed or is ignored reports nothing more.
[[noreturn]] void fail(ManxMockProblem problem, const ManxExpectedCall* expected, const ManxMockCall* call,
                       const ManxRule* rule) {
  if ((Unity.CurrentTestFailed | Unity.CurrentTestIgnored) == 0)
    manx_mock_fail(problem, expected, call, rule, nullptr);
  manx_unity_stop();
}

void apply(const ManxRule* rules, ManxMockProblem problem, const Queued& queued, const ManxMockCall& call) {
  if (const ManxRule* rule = manx_mock_apply(rules, call.arguments))
    fail(problem, &queued.expected, &call, rule);
}

void call_back(Function& function, const void* arguments, void* result) {
  const int count = function.callback_count;
  function.callback_count += (function.mock->options & MANX_CMOCK_COUNTS) != 0 ? 1 : 0;
  function.caller(function.callback, arguments, count, result);
}

// The link to the newest expectation's rule for a parameter, or to the end of its rules.
ManxRule** matcher_of(const Function& function, unsigned index) {
  ManxRule** link = &function.newest->expected.matchers;
  while (*link != nullptr && (*link)->parameter != &function.mock->parameters[index]) link = &(*link)->next;
  return link;
}

// A throw has no size.
ManxRule* write_of(const Queued* queued, const ManxParameter* parameter) {
  ManxRule* rule = queued->expected.actions;
  while (rule != nullptr && (rule->parameter->size == 0 || rule->parameter->offset != parameter->offset))
    rule = rule->next;
  return rule;
}

}  // namespace
}  // namespace manx::cmock

using namespace manx::cmock;

void manx_cmock_expect(const ManxCMock* mock, size_t line, const void* site, const void* arguments,
                       const void* result) {
  Function& function = function_of(mock, site);
  function.is_ignored = false;
  Queued& added = enqueue(function, site, result);
  added.line = line;
  added.expected.sequence = ++in_test.expected & INT_MAX;
  const auto* const kept = static_cast<const uint8_t*>(manx_mock_copy(arguments, mock->call_bytes));
  unsigned pointers = mock->pointers;
  for (unsigned index = 0; kept != nullptr && index < mock->count; ++index, pointers >>= 1) {
    const ManxParameter& parameter = mock->parameters[index];
    const void* data = kept + parameter.offset;
    // What it points to is read at the call.
    if ((pointers & 1) != 0) __builtin_memcpy(static_cast<void*>(&data), data, sizeof data);
    manx_mock_add_rule(&added.expected.matchers, &parameter, data, parameter.size);
  }
  need_room(site);
}

void manx_cmock_expect_any(const ManxCMock* mock, const void* result) {
  manx_cmock_expect(mock, 0, __builtin_return_address(0), nullptr, result);
}

void manx_cmock_ignore(const ManxCMock* mock, const void* result) {
  const void* const site = __builtin_return_address(0);
  Function& function = function_of(mock, site);
  function.is_ignored = true;
  if (result == nullptr) return;
  enqueue(function, site, result);
  if ((mock->options & MANX_CMOCK_STATELESS) == 0) return;
  function.ignored_result = function.newest->result;
  function.oldest = nullptr;
}

void manx_cmock_stop_ignoring(const ManxCMock* mock) {
  Function& function = function_of(mock, __builtin_return_address(0));
  if (function.is_ignored && mock->result_bytes != 0 && (mock->options & MANX_CMOCK_STATELESS) == 0)
    dequeue(function);
  function.is_ignored = false;
}

void manx_cmock_stub(const ManxCMock* mock, void (*callback)(), ManxCMockCaller* caller, int checks_first) {
  Function& function = function_of(mock, __builtin_return_address(0));
  if ((mock->options & MANX_CMOCK_STATELESS) == 0) function.is_ignored = false;
  if ((mock->options & MANX_CMOCK_2_7) != 0) function.callback_count = 0;
  function.callback = callback;
  function.caller = caller;
  function.checks_first = checks_first != 0;
}

int manx_cmock_count(const ManxCMock* mock) {
  return function_of(mock, __builtin_return_address(0)).callback_count;
}

void manx_cmock_set_depth(const ManxCMock* mock, unsigned index, int depth) {
  ManxRule* const rule = *matcher_of(function_of(mock, nullptr), index);
  rule->bytes =
      static_cast<unsigned>(depth) * (rule->parameter->size != 0 ? size_t{rule->parameter->size} : 1);
}

void manx_cmock_ignore_argument(const ManxCMock* mock, size_t line, unsigned index) {
  const Function& function = function_of(mock, __builtin_return_address(0));
  if (function.oldest == nullptr) UNITY_TEST_FAIL(line, "IgnoreArg must follow an Expect");
  if (ManxRule** const link = matcher_of(function, index); *link != nullptr) *link = (*link)->next;
}

void manx_cmock_write(const ManxCMock* mock, size_t line, const ManxParameter* parameter,
                      const volatile void* data, size_t bytes) {
  const void* const site = __builtin_return_address(0);
  Function& function = function_of(mock, site);
  if (function.is_ignored && (mock->options & MANX_CMOCK_2_7) != 0) {
    if (function.oldest == nullptr || write_of(function.newest, parameter) != nullptr)
      enqueue(function, site, function.oldest != nullptr ? function.newest->result : nullptr);
  }
  if (function.oldest == nullptr) UNITY_TEST_FAIL(line, "ReturnThruPtr must follow an Expect");
  if (write_of(function.newest, parameter) == nullptr)
    manx_mock_add_rule(&function.newest->expected.actions, parameter, nullptr, 0);
  need_room(site);
  ManxRule* const rule = write_of(function.newest, parameter);
  rule->data = const_cast<const void*>(data);
  rule->bytes = bytes;
}

void manx_cmock_throw(const ManxCMock* mock, const ManxParameter* thrower, const void* exception,
                      size_t bytes) {
  manx_mock_add_rule(&function_of(mock, nullptr).newest->expected.actions, thrower,
                     manx_mock_copy(exception, bytes), bytes);
  need_room(__builtin_return_address(0));
}

void manx_cmock_call(const ManxCMock* mock, const void* arguments, void* result, const void* caller) {
  const ManxMockCall call{arguments, mock->call_bytes, __builtin_return_address(0), caller};
  Function& function = function_of(mock, caller);
  Queued* const queued = dequeue(function);
  if (function.is_ignored) {
    if (queued != nullptr) {
      const ManxRule* writes = queued->expected.actions;
      if (writes != nullptr && writes->parameter->size == 0) writes = writes->next;
      if ((mock->options & MANX_CMOCK_2_7) != 0) apply(writes, MANX_MOCK_NULL_TARGET, *queued, call);
      function.ignored_result = queued->result;
    }
    return manx::fakes::copy(result, function.ignored_result, mock->result_bytes);
  }
  if (function.callback != nullptr && !function.checks_first) return call_back(function, arguments, result);
  if (queued == nullptr)
    fail(MANX_MOCK_UNEXPECTED, &enqueue(function, caller, nullptr).expected, &call, nullptr);

  const unsigned sequence = queued->expected.sequence;
  if ((mock->options & MANX_CMOCK_ORDERED) != 0 && sequence != ++in_test.called)
    fail(sequence > in_test.called ? MANX_MOCK_TOO_EARLY : MANX_MOCK_TOO_LATE, &queued->expected, &call,
         nullptr);
  manx_cmock_line = queued->line;
  apply(queued->expected.matchers, MANX_MOCK_WRONG_ARGUMENT, *queued, call);
  manx::fakes::copy(result, queued->result, mock->result_bytes);
  if (function.callback != nullptr) call_back(function, arguments, result);
  apply(queued->expected.actions, MANX_MOCK_NULL_TARGET, *queued, call);
}

void manx_cmock_verify(const void* module) {
  for (const Function* function = in_test.functions; function != nullptr; function = function->next) {
    if (function->mock->module == module && function->oldest != nullptr && !function->is_ignored &&
        function->callback == nullptr)
      fail(MANX_MOCK_MISSING, &function->oldest->expected, nullptr, nullptr);
  }
}

void manx_cmock_destroy(const void* module) {
  for (Function** link = &in_test.functions; *link != nullptr;) {
    if (module == nullptr || (*link)->mock->module == module) {
      *link = (*link)->next;
    } else {
      link = &(*link)->next;
    }
  }
  in_test.expected = in_test.called = 0;
  if (in_test.functions == nullptr) manx_mock_clear();
}

bool manx_cmock_match_data(const ManxRule* rule, const void* argument, const void* site) {
  if (rule->bytes != 0) return manx_match_array(rule, argument, site);
  // Unity fails a comparison of nothing.
  return site != nullptr || (rule->data == nullptr && manx_cmock_match_smart(rule, argument, nullptr));
}

bool manx_cmock_match_smart(const ManxRule* rule, const void* argument, const void* site) {
  if (rule->bytes != 0) return manx_match_array(rule, argument, site);
  return site != nullptr || *static_cast<const void* const*>(argument) == rule->data;
}

bool manx_cmock_match_text(const ManxRule* rule, const void* argument, const void* site) {
  if (rule->bytes == 0) return manx_match_string(rule, argument, site);
  // The parameter's size is 0, which is the depth until a test gives one.
  const ManxParameter of_bytes{nullptr, 0, 1};
  const ManxRule block{nullptr, &of_bytes, rule->data, rule->bytes};
  return manx_match_block(&block, argument, site);
}
