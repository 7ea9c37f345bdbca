// mock_calls.h: the functions behind <manx/mock.h>. A FAKE_EXPECT fills in a draft, and then hands it over.
#ifndef MANX_DETAIL_MOCK_CALLS_H
#define MANX_DETAIL_MOCK_CALLS_H
#include <manx/detail/fake_calls.h>
#include <manx/detail/mock_engine.h>

MANX_BEGIN_C

enum { MANX_MOCK_MIN = 1, MANX_MOCK_MAX = 2 };
enum { MANX_MOCK_UNORDERED, MANX_MOCK_MAIN_SEQUENCE, MANX_MOCK_SEQUENCES = 32 };

typedef struct ManxMockDraft {
  ManxExpectedCall call;
  ManxRule* block_matchers;  // these come last, so that a wrong size is found before too much is read
  size_t results;
  int given_counts;
  bool has_fraction;  // or another real number that no integer equals
  int misfit_bytes;   // of a parameter that cannot hold `misfit`, or 0
  long long misfit;
} ManxMockDraft;

// Bits may be lost only if all are alike, so that -1 and ~0x80u suit a uint8_t, as they do in a call.
static __inline__ void manx_mock_need_fit(ManxMockDraft* draft, long long value, int bytes) {
  if (bytes > 4) return;
  const long long lost = value >> (8 * bytes);
  if (lost == 0 || lost == -1 || lost == 0xffffffffLL >> (8 * bytes)) return;
  draft->misfit_bytes = bytes;
  draft->misfit = value;
}

// An IEEE 754 number, which holds every integer of half its size.
#if defined(__SIZEOF_INT128__) && __LDBL_MANT_DIG__ == 113
typedef long double ManxMockReal;
#elif defined(__SIZEOF_INT128__) && defined(__SIZEOF_FLOAT128__)
__extension__ typedef __float128 ManxMockReal;
#else
typedef double ManxMockReal;
#endif

// Whether an integer of 64 bits, signed or not, equals it.
MANX_NOTHROW bool manx_mock_is_whole(const ManxMockReal* real, long long* whole);
// Turns an array of ManxMockReal into one of integers of that size, in place, and sees that each fits.
MANX_NOTHROW void manx_mock_make_whole(ManxMockDraft* draft, void* values, size_t count, int bytes);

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
