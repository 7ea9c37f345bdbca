// mock_calls.h: the functions behind <manx/mock.h>. A FAKE_EXPECT fills in a draft, and then hands it over.
#ifndef MANX_DETAIL_MOCK_CALLS_H
#define MANX_DETAIL_MOCK_CALLS_H
#include <manx/detail/fake_calls.h>
#include <manx/detail/given.h>
#include <manx/detail/mock_engine.h>

MANX_BEGIN_C

enum { MANX_MOCK_MIN = 1, MANX_MOCK_MAX = 2 };
enum { MANX_MOCK_UNORDERED, MANX_MOCK_MAIN_SEQUENCE, MANX_MOCK_SEQUENCES = 32 };

typedef struct ManxMockDraft {
  ManxExpectedCall call;
  ManxRule* block_matchers;  // these come last, so that a wrong size is found before too much is read
  size_t results;
  int given_counts;
  ManxMisfit misfit;
} ManxMockDraft;

// Each copies what it is given. A count is of the parameter's `size`.
MANX_NOTHROW void manx_mock_begin(ManxMockDraft* draft, const ManxFake* fake);
MANX_NOTHROW void manx_mock_value(ManxMockDraft* draft, const ManxParameter* parameter, const void* value,
                                  size_t bytes);
MANX_NOTHROW void manx_mock_elements(ManxMockDraft* draft, const ManxParameter* parameter,
                                     const volatile void* first, size_t count);
MANX_NOTHROW void manx_mock_string(ManxMockDraft* draft, const ManxParameter* parameter, const char* text);
MANX_NOTHROW void manx_mock_write(ManxMockDraft* draft, const ManxParameter* parameter,
                                  const volatile void* first, size_t count);
MANX_NOTHROW void manx_mock_results(ManxMockDraft* draft, const void* values, size_t bytes, size_t count);
MANX_NOTHROW void manx_mock_body(ManxMockDraft* draft, ManxFunction body);
MANX_NOTHROW void manx_mock_count(ManxMockDraft* draft, int which, size_t count);

// Two widened operands follow `how`. The parameter applies one of the three rules below.
#define MANX_MOCK_HOW(check, argument_kind, first_kind, second_kind) \
  ((check) | (argument_kind) << 8 | (first_kind) << 12 | (second_kind) << 16)
enum { MANX_MOCK_BY_REFERENCE = 1 << 20 };
MANX_NOTHROW void manx_mock_numbers(ManxMockDraft* draft, const ManxParameter* parameter, int how, ...);
ManxApply manx_match_order, manx_match_near, manx_match_bits;

// The function takes an argument of MANX_KIND_OTHER by its address.
MANX_NOTHROW void manx_mock_predicate(ManxMockDraft* draft, const ManxParameter* parameter, int kind,
                                      ManxFunction predicate);
ManxApply manx_match_predicate;

// For a string that has a size in place of a terminator.
bool manx_match_text(const ManxRule* rule, const char* text, size_t size, const void* site);

MANX_CALL bool manx_mock_expect(ManxMockDraft* draft);
MANX_CALL bool manx_mock_check_calls(void);
MANX_CALL bool manx_mock_strict(void);

// Room for a C++ object until the test is over. The caller sets `destroy` once the object is made.
typedef struct ManxKeptObject {
  struct ManxKeptObject* next;
  void* object;
  void (*destroy)(void* object);
} ManxKeptObject;
ManxKeptObject* manx_mock_keep(size_t bytes, size_t alignment);

MANX_END_C

#endif
