// unity_requests.h: what the runner asks of a hand-written main.
#ifndef MANX_DETAIL_UNITY_REQUESTS_H
#define MANX_DETAIL_UNITY_REQUESTS_H

// A hand-written Unity main is given the place of the test to run, from 1. With this bit it also stops at
// a UNITY_END on the way. The second request makes it name its tests, and run none.
#define MANX_UNITY_PAUSE_AT_END 0x80000000U
#define MANX_UNITY_LIST 0xffffffffU

#endif
