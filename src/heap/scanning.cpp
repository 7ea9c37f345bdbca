// scanning.cpp: the scanf functions, whose %m conversions give blocks that the caller must free.
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "ledger.hpp"

namespace manx::heap {
namespace {

struct Conversion {
  size_t position = 0;  // of its argument, from 1, if it names one
  size_t width = 0;
  bool is_stored = true;
  bool allocates = false;
  bool is_wide = false;
  char letter = 0;
};

// Reads what follows a percent sign, and leaves `format` at its last character.
Conversion read_conversion(const char*& format) {
  Conversion conversion;
  for (; *format != 0 && strchr("0123456789$*'ImhlLqjztwf", *format) != nullptr; ++format) {
    if (*format == 'f' && format[-1] != 'w') break;
    if (*format >= '0' && *format <= '9')
      conversion.width = conversion.width * 10 + static_cast<size_t>(*format - '0');
    if (*format == '$') conversion = {conversion.width};
    conversion.is_stored &= *format != '*';
    conversion.allocates |= *format == 'm';
    conversion.is_wide |= *format == 'l';
  }
  conversion.letter = *format;
  conversion.is_stored &= *format != '%';
  conversion.is_wide |= *format == 'S' || *format == 'C';
  // The first member of a set may be its closing bracket.
  if (*format == '[' && format[1] != 0) {
    format += format[1] == '^' && format[2] != 0 ? 3 : 2;
    format += strcspn(format, "]");
  }
  return conversion;
}

size_t bytes_of(const Conversion& conversion, const void* block) {
  const size_t character_bytes = conversion.is_wide ? sizeof(wchar_t) : 1;
  if (conversion.letter == 'c' || conversion.letter == 'C')
    return character_bytes * (conversion.width != 0 ? conversion.width : 1);
  return character_bytes * (1 + (conversion.is_wide ? wcslen(static_cast<const wchar_t*>(block))
                                                    : strlen(static_cast<const char*>(block))));
}

void** argument_at(size_t position, va_list arguments) {
  va_list rest;
  va_copy(rest, arguments);
  void* argument = nullptr;
  for (; position != 0; --position) argument = va_arg(rest, void*);
  va_end(rest);
  return static_cast<void**>(argument);
}

// `scan` is given a copy of the arguments.
template <class Scan>
int adopt_scanned(Scan scan, const char* format, va_list arguments, const void* caller) {
  va_list copy;
  va_copy(copy, arguments);
  const int stored = scan(copy);
  va_end(copy);
  size_t position = 0;
  for (int left = stored; left > 0 && *format != 0;) {
    if (*format++ != '%') continue;
    const Conversion conversion = read_conversion(format);
    if (*format != 0) ++format;
    if (!conversion.is_stored) continue;
    position = conversion.position != 0 ? conversion.position : position + 1;
    if (conversion.letter != 'n') --left;
    if (!conversion.allocates) continue;
    void* block = *argument_at(position, arguments);
    adopt(block, bytes_of(conversion, block), caller);
  }
  return stored;
}

}  // namespace
}  // namespace manx::heap

#define MANX_SCAN(function, ...)                                                                       \
  manx::heap::adopt_scanned([&](va_list copy) { return function(__VA_ARGS__, copy); }, format, values, \
                            __builtin_return_address(0))

// glibc's headers choose the prefix by the C standard.
#define MANX_WRAP_SCANNERS(prefix)                                                                       \
  extern "C" int __real_##prefix##vscanf(const char* format, va_list values);                            \
  extern "C" int __real_##prefix##vfscanf(void* file, const char* format, va_list values);               \
  extern "C" int __real_##prefix##vsscanf(const char* text, const char* format, va_list values);         \
  MANX_WRAP_FORMATTED(int, prefix##scanf, prefix##vscanf, MANX_SCAN(__real_##prefix##vscanf, format),    \
                      const char* format)                                                                \
  MANX_WRAP_FORMATTED(int, prefix##fscanf, prefix##vfscanf,                                              \
                      MANX_SCAN(__real_##prefix##vfscanf, file, format), void* file, const char* format) \
  MANX_WRAP_FORMATTED(int, prefix##sscanf, prefix##vsscanf,                                              \
                      MANX_SCAN(__real_##prefix##vsscanf, text, format), const char* text,               \
                      const char* format)

MANX_WRAP_SCANNERS()
#ifdef __GLIBC__
MANX_WRAP_SCANNERS(__isoc99_)
#if __GLIBC_PREREQ(2, 38)
MANX_WRAP_SCANNERS(__isoc23_)
#endif
#endif
