// adapter_requests.h: what the runner asks of the dispatcher of GoogleTest or CppUTest. Both sides include
// it.
#ifndef MANX_DETAIL_ADAPTER_REQUESTS_H
#define MANX_DETAIL_ADAPTER_REQUESTS_H

// A request is two 32-bit numbers. The first is a test's place in the listing, from 1, with any of these
// bits. The second is the CRC of that test's name, seeded with the number of tests.
//
// The first request that a program serves, other than a listing, makes an announcement with a value. One
// with no value marks each turn between the library and main.
enum {
  MANX_ADAPTER_PLACE = (1 << 24) - 1,
  MANX_ADAPTER_LIST = 1 << 24,               // announce "suite.name\0line\0file\0" for each test
  MANX_ADAPTER_ENDS_SUITE = 1 << 25,         // after the test, tear its suite down
  MANX_ADAPTER_ENDS_PROGRAM = 1 << 26,       // and then return to main, and run the exit handlers
  MANX_ADAPTER_NO_TEST = 1 << 27,            // the place and the CRC are not used
  MANX_ADAPTER_PASSES_OVER_DEATHS = 1 << 28  // on a board, no death test runs its statement
};

#endif
