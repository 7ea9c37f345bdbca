// What only a non-secure image can do wrong. The conformance suite beside it has the other kinds of fault.
#include <manx/test.h>

static volatile int* volatile secure_word = (int*)0x30000000;
static void (*volatile secure_function)(void) = (void (*)(void))0x10000101;

TEST(non_secure, cannot_read_secure_memory) { CHECK_FAULTS((void)*secure_word); }
TEST(non_secure, cannot_call_secure_code) { CHECK_FAULTS(secure_function()); }
