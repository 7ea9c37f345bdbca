// exceptions.h: ends a C++ test by throwing, so that its destructors run.
//
// All of it is inline, so an image that never ends a test early links no exception support.
#ifndef MANX_DETAIL_EXCEPTIONS_H
#define MANX_DETAIL_EXCEPTIONS_H
#include <manx/detail/calls.h>

#ifndef __cpp_exceptions
#define MANX_LEAVE() manx_leave()
#define MANX_THROWS(action, expression, ...) \
  static_assert(false, "CHECK_THROWS and REQUIRE_THROWS need exceptions: build without -fno-exceptions")
#else

namespace manx {
namespace detail {

// std::set_terminate, without the time that <exception> takes to compile.
using Handler = void (*)();
Handler set_terminate(Handler handler) noexcept __asm__("_ZSt13set_terminatePFvvE");

// If it cannot reach the test's caller (a C frame or noexcept is in the way, or catch (...) swallows
// it), the test still ends, and the runner restarts the target.
struct Leave {
  Handler earlier = set_terminate(manx_leave);
  bool arrived = false;

  ~Leave() {
    set_terminate(earlier);
    if (!arrived) manx_leave();
  }
};

template <class T>
using Caught = const T&;

// The core calls every test through this, if it is linked.
extern "C" inline void manx_call_catching(void (*test)()) {
  // GCC 12 at -Os in Thumb-1 can unwind a function's locals into r4 to r7. This saves them all here.
  // Clang would save floating-point registers too, even on a core that has none.
#ifndef __clang__
  __builtin_unwind_init();
#endif
  try {
    test();
  } catch (Leave& leave) {
    leave.arrived = true;
  }
}

MANX_NORETURN inline void leave() {
  __asm__ volatile("" ::"r"(manx_call_catching));
  if (!manx_in_own_context()) manx_leave();
  throw Leave();
}

}  // namespace detail
}  // namespace manx

#define MANX_LEAVE() ::manx::detail::leave()

#define MANX_THROWS(action, expression, ...)                                     \
  do {                                                                           \
    bool manx_threw_another = false;                                             \
    try {                                                                        \
      static_cast<void>(expression);                                             \
    } catch (::manx::detail::Caught<__VA_ARGS__>) {                              \
      break;                                                                     \
    } catch (::manx::detail::Leave&) {                                           \
      throw;                                                                     \
    } catch (...) {                                                              \
      manx_threw_another = true;                                                 \
    }                                                                            \
    MANX_CALL_THEN(manx_missed(MANX_IS_THROWS, manx_threw_another), "", action); \
  } while (0)

#endif
#endif
