// fake_definition.h: what one line of FAKE declares and defines.
//
// A fake is an ordinary definition of the function. Where the image also has the real one, `manx link`
// renames the fake, and binds NAME_0real. runner/linker/fake.hpp has the same names.
#ifndef MANX_DETAIL_FAKE_DEFINITION_H
#define MANX_DETAIL_FAKE_DEFINITION_H
#include <manx/detail/fake_calls.h>
#include <manx/detail/hooks.h>
#include <manx/detail/parameter_lists.h>
#include <stdarg.h>

// A suffix, so that a name may have a namespace before it.
#define MANX_OF_FAKE(name, suffix) MANX_PASTE(name, suffix)
#define MANX_FAKE_OF(name) (&MANX_OF_FAKE(name, _0fake))

#ifdef __cplusplus

namespace manx {
namespace detail {

template <class T>
using Same = T;

// As a parameter of this type is stored: an array or a function as a pointer, and with no qualifier.
template <class T>
struct Stored;
template <class T>
struct Stored<void(T)> {
  static_assert(__is_trivially_copyable(T), "a fake keeps values as bytes: pass this type by reference");
  using Parameter = T;
  using Result = T;
};
template <class T>
struct Stored<void(T&)> {
  using Parameter = T&;
  struct Result {
    Result(T& object) : address(__builtin_addressof(object)) {}
    operator T&() const { return *address; }
    T* address;
  };
};

template <class T>
typename Stored<void(T)>::Parameter any_argument() noexcept;

// `Indices` has a char for each parameter, by its name.
template <class Function, class Call, class Result, class Body, class Indices>
struct FakeTypes {
  using signature = Function;
  using call = Call;
  using result = Result;
  using body = Body;
  using indices = Indices;
};

}  // namespace detail
}  // namespace manx

#define MANX_FAKE_EXTERN extern "C"
#define MANX_RECAST(type, value) reinterpret_cast<type>(value)
#define MANX_NO_FUNCTION nullptr
#define MANX_IS_POINTER(value) ::manx::detail::is_pointer<__typeof__(value)>
#define MANX_TYPE(type) ::manx::detail::Same<type>
#define MANX_STORED(type) ::manx::detail::Stored<void(MANX_TYPE(type))>::Parameter
#define MANX_STORED_RESULT(type) ::manx::detail::Stored<void(MANX_TYPE(type))>::Result
#define MANX_FAKE_CHECK_BODY(type, ...) (void)0

// Through an expression, since the name may be that of an object's method.
#define MANX_FAKE_TYPES(name) decltype(MANX_OF_FAKE(name, _0types)())
#define MANX_FAKE_TYPE(name, which) typename MANX_FAKE_TYPES(name)::which
#define MANX_FAKE_DECLARE_TYPES(type, name, ...)                                                            \
  struct MANX_OF_FAKE(name, _0indices) {                                                                    \
    MANX_EACH(MANX_INDEX_ITEM, __VA_ARGS__)                                                                 \
  };                                                                                                        \
  ::manx::detail::FakeTypes<MANX_TYPE(type)(MANX_FAKE_PARAMETERS(__VA_ARGS__)), MANX_OF_FAKE(name, _0call), \
                            MANX_OF_FAKE(name, _0result), MANX_OF_FAKE(name, _0body),                       \
                            MANX_OF_FAKE(name, _0indices)>                                                  \
  MANX_OF_FAKE(name, _0types)()
#define MANX_INDEX_ITEM(item) MANX_FOR_PARAMETER(MANX_INDEX, item)
#define MANX_INDEX(type, name) char name;

// Without the cast, a wrong type would define an overload that nothing calls.
#define MANX_FAKE_MATCH(name, pointer, ...)                    \
  static_assert(sizeof(static_cast<pointer>(&name)) != 0, ""); \
  constexpr bool MANX_OF_FAKE(name, _0nothrow) = noexcept(name(MANX_LIST(MANX_ANY_ITEM, , __VA_ARGS__)));
#define MANX_ANY_ITEM(item) MANX_FOR_PARAMETER(MANX_ANY_ARGUMENT, item)
#define MANX_ANY_ARGUMENT(type, name) , ::manx::detail::any_argument<type>()
#define MANX_FAKE_NOEXCEPT(name) noexcept(MANX_OF_FAKE(name, _0nothrow))

#else

#define MANX_FAKE_EXTERN extern
#define MANX_RECAST(type, value) ((type)(value))
#define MANX_NO_FUNCTION 0
#define MANX_IS_POINTER(value) (__builtin_classify_type(value) == __builtin_classify_type(""))
#define MANX_TYPE(type) __typeof__(type)
#define MANX_STORED(type) __typeof__(((void)0, *(__typeof__(type)*)1))
#define MANX_STORED_RESULT MANX_STORED
#define MANX_FAKE_CHECK_BODY(type, ...)                                                           \
  MANX_STATIC_ASSERT(__builtin_types_compatible_p(__typeof__(1 ? (__VA_ARGS__) : (type)0), type), \
                     "a body takes the parameters of its fake, and returns its type")
#define MANX_FAKE_MATCH(name, pointer, ...) MANX_STATIC_ASSERT(sizeof(&name) != 0, "");
#define MANX_FAKE_NOEXCEPT(name)

// NAME_0places is laid out as NAME_0call is, and gives an argument's type and offset by its position.
#define MANX_FAKE_TYPE(name, which) name##_0##which
#define MANX_FAKE_DECLARE_TYPES(type, name, ...)                                         \
  typedef struct {                                                                       \
    MANX_NUMBERED(MANX_PLACE, __VA_ARGS__) char manx_count[MANX_COUNT(__VA_ARGS__) + 1]; \
  } MANX_OF_FAKE(name, _0places)
#define MANX_PLACE(number, item) MANX_STORED(MANX_FIRST item) manx_##number;

#endif

// Only `manx link` can tell that no call misses a fake, so only it gives this symbol a meaning.
#define MANX_NEED_CHECKED_LINK                                                            \
  __asm__(                                                                                \
      ".ifndef .Lmanx_checked\n.pushsection .rodata.manx_calls,\"aR\"\n.Lmanx_checked:\n" \
      ".reloc .,BFD_RELOC_NONE,fakes_need_manx_link_before_the_link_command\n.popsection\n.endif")

// For `manx link`. Both are string literals.
#define MANX_FAKE_NOTE(key, value) \
  __asm__(".pushsection " MANX_SECTION_FAKES "\n.asciz \"" key "=" value "\"\n.popsection")

#ifdef __clang__
#define MANX_FAKE_NOTE_PURITY(name)
#else
// A compiler merges the calls of a pure function. The size of NAME_0pure tells `manx link` of one. GCC
// reports no attribute of an overloaded name, but it does copy them from one overload.
#ifdef __cplusplus
#define MANX_FAKE_NOTE_PURITY(name)                                                                   \
  __attribute__((__copy__(static_cast<MANX_OF_FAKE(name, _0type)>(&name)))) __typeof__(*MANX_OF_FAKE( \
      name, _0type)()) MANX_OF_FAKE(name, _0like);                                                    \
  MANX_FAKE_PURITY_SYMBOL(MANX_OF_FAKE(name, _0pure), MANX_OF_FAKE(name, _0like))
#else
#define MANX_FAKE_NOTE_PURITY(name) MANX_FAKE_PURITY_SYMBOL(MANX_OF_FAKE(name, _0pure), name)
#endif
#define MANX_FAKE_PURITY_SYMBOL(symbol, function)                                         \
  MANX_FAKE_EXTERN const char symbol[1 + (__builtin_has_attribute(function, __pure__) ||  \
                                          __builtin_has_attribute(function, __const__))]; \
  const char symbol[sizeof symbol] = {0};
#endif

// Even at -O0, GCC aligns the stack only as far as a function of the same file needs.
#if defined(__x86_64__) && !defined(__clang__)
#define MANX_FAKE_ALIGNS_STACK __attribute__((force_align_arg_pointer))
#else
#define MANX_FAKE_ALIGNS_STACK
#endif

// Its return address is to be the place of the call.
#define MANX_FAKE_FUNCTION MANX_UNCOUNTED MANX_FAKE_ALIGNS_STACK __attribute__((noinline))

// The lists below end with a ~, so they are never empty.
#define MANX_FAKE_WHOLE(form, ...)             \
  MANX_FAKE_DECLARATION(form, __VA_ARGS__, ~); \
  MANX_FAKE_DEFINITION(form, __VA_ARGS__, ~)

#define MANX_FAKE_PROTOTYPE(type, name, ...) MANX_TYPE(type) name(MANX_FAKE_PARAMETERS(__VA_ARGS__))

#define MANX_FAKE_DECLARATION(form, type, name, ...)                                                      \
  typedef MANX_TYPE(type) (*MANX_OF_FAKE(name, _0body))(MANX_FAKE_PARAMETERS(__VA_ARGS__)                 \
                                                            MANX_IF_VARIADIC(form, MANX_AND_LIST_TYPE));  \
  typedef MANX_IF_VOID(type, struct ManxNoResult, MANX_STORED_RESULT(type)) MANX_OF_FAKE(name, _0result); \
  typedef struct {                                                                                        \
    MANX_LIST_OR(MANX_FIELD_ITEM, char manx_none;, __VA_ARGS__)                                           \
  } MANX_OF_FAKE(name, _0call);                                                                           \
  MANX_FAKE_DECLARE_TYPES(type, name, __VA_ARGS__);                                                       \
  MANX_TYPE(type)                                                                                         \
  MANX_OF_FAKE(name, _0real)                                                                              \
  (MANX_FAKE_PARAMETERS(__VA_ARGS__) MANX_IF_VARIADIC(form, MANX_AND_MORE)) __asm__(#name "_0real");      \
  MANX_FAKE_EXTERN const ManxFake MANX_OF_FAKE(name, _0fake)

#define MANX_FAKE_DEFINITION(form, type, name, ...) \
  MANX_DEFINE_FAKE(name, MANX_FAKE_NOTE_PURITY, form, type, name, __VA_ARGS__)

// `manx link` compiles the file again, and gives the function the symbol NAME_0static. Until then nothing
// defines it. The function that is never called tells the types, which no header can check.
#define MANX_REACH_STATIC(file, type, name, ...)                                        \
  __attribute__((used)) MANX_UNCOUNTED static MANX_TYPE(type)                           \
      MANX_OF_FAKE(name, _0signature)(MANX_LIST(MANX_UNUSED_ITEM, void, __VA_ARGS__)) { \
    __builtin_trap();                                                                   \
  }                                                                                     \
  MANX_NEED_CHECKED_LINK;                                                               \
  MANX_FAKE_NOTE("static", #name " " file)
#define MANX_UNUSED_ITEM(item) MANX_FOR_PARAMETER(MANX_UNUSED_PARAMETER, item)
#define MANX_UNUSED_PARAMETER(type, name) , __attribute__((unused)) MANX_TYPE(type) name

#define MANX_DECLARE_STATIC_FUNCTION(file, type, name, ...) \
  MANX_REACH_STATIC(file, type, name, __VA_ARGS__);         \
  __attribute__((weak)) MANX_FAKE_PROTOTYPE(type, name, __VA_ARGS__) __asm__(#name "_0static")

#define MANX_DEFINE_STATIC_FAKE(file, type, name, ...)                   \
  MANX_REACH_STATIC(file, type, name, __VA_ARGS__);                      \
  __asm__(".weak " #name "_0real");                                      \
  MANX_FAKE_DECLARATION(MANX_FORM_PLAIN, type, name, __VA_ARGS__);       \
  MANX_C_LINKAGE MANX_FAKE_PROTOTYPE(type, name##_0static, __VA_ARGS__); \
  MANX_DEFINE_FAKE(name##_0static, MANX_NOTHING, MANX_FORM_PLAIN, type, name, __VA_ARGS__)

#define MANX_DEFINE_FAKE(function, note_purity, form, type, name, ...)                                       \
  typedef MANX_TYPE(type) (*MANX_OF_FAKE(name, _0type))(MANX_FAKE_PARAMETERS(__VA_ARGS__)                    \
                                                            MANX_IF_VARIADIC(form, MANX_AND_MORE));          \
  MANX_FAKE_MATCH(function, MANX_OF_FAKE(name, _0type), __VA_ARGS__)                                         \
  MANX_NEED_CHECKED_LINK;                                                                                    \
  MANX_USE_HOOK(fake);                                                                                       \
  note_purity(name) MANX_BEGIN_FAKE_FUNCTION MANX_FAKE_FUNCTION MANX_TYPE(type)                              \
      function(MANX_FAKE_PARAMETERS(__VA_ARGS__) MANX_IF_VARIADIC(form, MANX_AND_MORE))                      \
          MANX_FAKE_NOEXCEPT(function) {                                                                     \
    const MANX_OF_FAKE(name, _0call) manx_call = {MANX_LIST(MANX_PASS_ITEM, 0, __VA_ARGS__)};                \
    __attribute__((aligned(__alignof__(                                                                      \
        MANX_RESULT_ROOM(type, name))))) uint8_t manx_room[sizeof(MANX_RESULT_ROOM(type, name)) + 1];        \
    void* const manx_result = manx_room;                                                                     \
    const ManxFunction manx_body =                                                                           \
        manx_fake_enter(MANX_FAKE_OF(name), &manx_call, manx_result, __builtin_return_address(0));           \
    if (manx_body) {                                                                                         \
      form##_IF_VARIADIC(MANX_OPEN_LIST, MANX_NOTHING)(__VA_ARGS__)                                          \
          MANX_IF_VOID(type, , MANX_TYPE(type) manx_value =)                                                 \
              MANX_RECAST(MANX_OF_FAKE(name, _0body), manx_body)(MANX_LIST(MANX_PASS_ITEM, , __VA_ARGS__)    \
                                                                     MANX_IF_VARIADIC(form, MANX_AND_LIST)); \
      MANX_IF_VARIADIC(form, MANX_CLOSE_LIST)                                                                \
      MANX_IF_VOID(type, , if (!manx_room[sizeof manx_room - 1]) return manx_value;)                         \
    }                                                                                                        \
    form##_END MANX_IF_VOID(type, , return *MANX_POINTER_TO(MANX_OF_FAKE(name, _0result), manx_result);)     \
  }                                                                                                          \
  MANX_END_FAKE_FUNCTION                                                                                     \
  static struct {                                                                                            \
    ManxFakeState state;                                                                                     \
    __attribute__((aligned(                                                                                  \
        __alignof__(MANX_OF_FAKE(name, _0call))))) uint8_t last_call[sizeof(MANX_OF_FAKE(name, _0call))];    \
  } MANX_OF_FAKE(name, _0ram);                                                                               \
  static const char MANX_OF_FAKE(name, _0name)[] = #name; /* a literal would not be collected */             \
  const ManxFake MANX_OF_FAKE(name, _0fake) = {                                                              \
      MANX_RECAST(ManxFunction, MANX_AS(MANX_OF_FAKE(name, _0type), function)),                              \
      form##_FALLBACK(name),                                                                                 \
      MANX_OF_FAKE(name, _0name),                                                                            \
      &MANX_OF_FAKE(name, _0ram).state,                                                                      \
      MANX_OF_FAKE(name, _0ram).last_call,                                                                   \
      sizeof(MANX_OF_FAKE(name, _0call)),                                                                    \
      __alignof__(MANX_OF_FAKE(name, _0call)),                                                               \
      MANX_IF_VOID(type, 0, sizeof(MANX_OF_FAKE(name, _0result)))}

#define MANX_RESULT_ROOM(type, name) MANX_IF_VOID(type, char, MANX_OF_FAKE(name, _0result))

// The header may write a parameter as an array, and the fake as a pointer.
#if defined(__clang__) ? __clang_major__ >= 15 : __GNUC__ >= 11
#define MANX_BEGIN_FAKE_FUNCTION                                                 \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpragmas\"") \
      _Pragma("GCC diagnostic ignored \"-Warray-parameter\"")
#define MANX_END_FAKE_FUNCTION _Pragma("GCC diagnostic pop")
#else
#define MANX_BEGIN_FAKE_FUNCTION
#define MANX_END_FAKE_FUNCTION
#endif

// A form chooses between two macros, ends the fake, and names what answers when the test has said nothing.
// DEFAULTED is for <manx/clock.h>.
#define MANX_FORM_PLAIN_IF_VARIADIC(then, otherwise) otherwise
#define MANX_FORM_PLAIN_END
#define MANX_FORM_PLAIN_FALLBACK(name) MANX_NO_FUNCTION
#define MANX_FORM_SPY_IF_VARIADIC(then, otherwise) otherwise
#define MANX_FORM_SPY_END
#define MANX_FORM_SPY_FALLBACK(name) MANX_RECAST(ManxFunction, MANX_OF_FAKE(name, _0real))
#define MANX_FORM_DEFAULTED_IF_VARIADIC(then, otherwise) otherwise
#define MANX_FORM_DEFAULTED_END
#define MANX_FORM_DEFAULTED_FALLBACK(name) MANX_RECAST(ManxFunction, MANX_OF_FAKE(name, _0default))
#define MANX_FORM_NORETURN_IF_VARIADIC(then, otherwise) otherwise
#define MANX_FORM_NORETURN_END manx_fake_cannot_return();
#define MANX_FORM_NORETURN_FALLBACK(name) MANX_NO_FUNCTION
#define MANX_FORM_VARIADIC_IF_VARIADIC(then, otherwise) then
#define MANX_FORM_VARIADIC_END
#define MANX_FORM_VARIADIC_FALLBACK(name) MANX_NO_FUNCTION
#define MANX_FORM_VARIADIC_NORETURN_IF_VARIADIC(then, otherwise) then
#define MANX_FORM_VARIADIC_NORETURN_END manx_fake_cannot_return();
#define MANX_FORM_VARIADIC_NORETURN_FALLBACK(name) MANX_NO_FUNCTION

#define MANX_IF_VARIADIC(form, macro) form##_IF_VARIADIC(macro, MANX_NOTHING)()
#define MANX_AND_MORE() , ...
#define MANX_AND_LIST_TYPE() , va_list
#define MANX_AND_LIST() , manx_list
#define MANX_CLOSE_LIST() va_end(manx_list);
#define MANX_OPEN_LIST(...) \
  va_list manx_list;        \
  va_start(manx_list, MANX_LAST_NAME(__VA_ARGS__));

#endif
