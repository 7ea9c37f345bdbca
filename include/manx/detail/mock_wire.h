// mock_wire.h: what the target tells the runner of an expected call that failed. Both include it.
//
// The failure is an ordinary one, at the expectation's site. Two values stand before its own: a MockReport of
// the kind MANX_KIND_OTHER, and the bytes of the call's arguments. The runner takes every name and type from
// the debug information, so none is in flash.
#ifndef MANX_DETAIL_MOCK_WIRE_H
#define MANX_DETAIL_MOCK_WIRE_H

enum ManxMockProblem {
  MANX_MOCK_WRONG_ARGUMENT,  // the failed check of one argument follows
  MANX_MOCK_NULL_TARGET,     // there is something to write through a pointer that is null
  MANX_MOCK_UNEXPECTED,      // no expectation is left for the call
  MANX_MOCK_TOO_OFTEN,
  MANX_MOCK_TOO_EARLY,  // the other expectation is to be met first
  MANX_MOCK_TOO_LATE,   // the other expectation, a later one, has had a call
  MANX_MOCK_MISSING,
  MANX_MOCK_MISSING_AT_FAULT,
  MANX_MOCK_BAD_COUNT,  // no number of calls fits. `calls` is the number of results
  MANX_MOCK_NO_ROOM,    // `max_calls` is the size of the memory
  MANX_MOCK_MISFIT,  // `calls` and `min_calls` are the low and high 32 bits of a value for `max_calls` bits
  MANX_MOCK_FRACTION
};

#ifdef __cplusplus
namespace manx {
namespace wire {

template <class Word>
struct MockReport {
  Word problem;
  Word site;  // as the event has it, from which the runner learns where the image was loaded
  Word calls;
  Word min_calls;
  Word max_calls;
  Word other_site;
  Word callee;  // inside the fake. It and `caller` are 0 if the problem is not a call's
  Word caller;
  Word parameter;  // the address of a ManxParameter, or 0
  Word offset;     // of its argument
};

}  // namespace wire
}  // namespace manx
#endif
#endif
