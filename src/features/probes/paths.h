/* paths.h: what the probes of `manx paths` call. It goes before the user's own text, so it suits C89 and C++.
 *
 * Each call of a function counts its branches in its own stack frame. So recursion, interrupts and threads
 * cannot mix their counts, and a call that is cut short leaves nothing behind. */
#ifdef __cplusplus
extern "C" {
#endif

/* The counters follow it: an unsigned long for each branch in a loop, and then a byte for each other. */
struct ManxPathsCall {
  unsigned long manx_first_bit; /* that of the function. Those of its counters come next */
  unsigned short manx_function;
  unsigned short manx_wide_count;
  unsigned short manx_count;
  unsigned char manx_kept_up_to; /* a path with no higher count is sent even if it depends on others */
  unsigned char manx_state;
  unsigned char manx_exceptions; /* that were in flight when it began */
};

/* The flags of the state. Probes give them as numbers. */
enum {
  MANX_PATHS_PENDING = 1,  /* a switch has yet to come to its label, or a break to the loop's end */
  MANX_PATHS_DECIDED = 2,  /* the path leads to a throw, or to a call that does not return */
  MANX_PATHS_STOPPING = 4, /* that is about to happen */
  MANX_PATHS_ABANDONED = 8
};

#define MANX_PATHS_PROBE __attribute__((__nothrow__))
MANX_PATHS_PROBE void manx_paths_enter(void*, unsigned, unsigned long, unsigned, unsigned, unsigned);
MANX_PATHS_PROBE void manx_paths_name(void*);
MANX_PATHS_PROBE void manx_paths_count(void*, unsigned);
MANX_PATHS_PROBE void manx_paths_count_early(const void*, unsigned, unsigned);
MANX_PATHS_PROBE void manx_paths_adopt(void*, const void*);
MANX_PATHS_PROBE void manx_paths_note(unsigned long);
MANX_PATHS_PROBE void manx_paths_set(void*, unsigned);
MANX_PATHS_PROBE int manx_paths_was_pending(void*);
MANX_PATHS_PROBE void manx_paths_report(void*);
MANX_PATHS_PROBE void manx_paths_leave(void*);

#ifdef __cplusplus
}

/* A constexpr function or a lambda calls these in their place, so that the compiler can still evaluate it. */
#if __cplusplus >= 201402L
#define MANX_PATHS_GUARD constexpr inline __attribute__((__always_inline__, __artificial__))
#define MANX_PATHS_IS_RUNNING !__builtin_is_constant_evaluated()
#else
#define MANX_PATHS_GUARD inline __attribute__((__always_inline__, __artificial__))
#define MANX_PATHS_IS_RUNNING true
#endif

MANX_PATHS_GUARD void manx_guarded_enter(void* manx_a, unsigned manx_b, unsigned long manx_c, unsigned manx_d,
                                         unsigned manx_e, unsigned manx_f) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_enter(manx_a, manx_b, manx_c, manx_d, manx_e, manx_f);
}
MANX_PATHS_GUARD void manx_guarded_name(void* manx_call) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_name(manx_call);
}
MANX_PATHS_GUARD void manx_guarded_count(void* manx_call, unsigned manx_counter) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_count(manx_call, manx_counter);
}
MANX_PATHS_GUARD void manx_guarded_count_early(const void* manx_object, unsigned manx_function,
                                               unsigned manx_counter) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_count_early(manx_object, manx_function, manx_counter);
}
MANX_PATHS_GUARD void manx_guarded_adopt(void* manx_call, const void* manx_object) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_adopt(manx_call, manx_object);
}
MANX_PATHS_GUARD void manx_guarded_note(unsigned long manx_bit) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_note(manx_bit);
}
MANX_PATHS_GUARD void manx_guarded_set(void* manx_call, unsigned manx_flag) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_set(manx_call, manx_flag);
}
MANX_PATHS_GUARD bool manx_guarded_was_pending(void* manx_call) {
  return MANX_PATHS_IS_RUNNING && manx_paths_was_pending(manx_call) != 0;
}
MANX_PATHS_GUARD void manx_guarded_report(void* manx_call) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_report(manx_call);
}
MANX_PATHS_GUARD void manx_guarded_leave(void* manx_call) {
  if (MANX_PATHS_IS_RUNNING) manx_paths_leave(manx_call);
}
#endif
