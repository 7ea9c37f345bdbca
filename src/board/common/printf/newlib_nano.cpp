// newlib_nano.cpp: puts the full formatter behind newlib-nano's printf family, which has no %f and no %lld.
//
// printf.specs has the linker search this together with the C library, so only an image that formats links
// it.
#include "format.hpp"

struct _reent;
struct __sFILE;

extern "C" {
extern _reent* _impure_ptr;
size_t _fwrite_r(_reent* library, const void* bytes, size_t size, size_t count, __sFILE* stream);
int __real__svfprintf_r(_reent* library, __sFILE* stream, const char* pattern, va_list arguments);
int __real__scanf_i(_reent* library, void* conversion, __sFILE* stream, va_list* arguments);
int _scanf_float();
}

namespace {

struct Destination {
  _reent* library;
  __sFILE* stream;
};

bool write_to_file(void* destination, const char* text, size_t size) {
  const auto* to = static_cast<Destination*>(destination);
  return _fwrite_r(to->library, text, 1, size, to->stream) == size;
}

bool append(const Destination* to, const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const int count = __real__svfprintf_r(to->library, to->stream, pattern, arguments);
  va_end(arguments);
  return count >= 0;
}

// Nano's own formatter knows how each kind of string is cut off or grown. Only %c can give it a zero byte.
bool write_to_string(void* destination, const char* text, size_t size) {
  const auto* to = static_cast<Destination*>(destination);
  for (;; ++text, --size) {
    size_t length = 0;
    while (length != size && text[length] != 0) ++length;
    if (!append(to, length != size ? "%.*s%c" : "%.*s", static_cast<int>(length), text, 0)) return false;
    if (length == size) return true;
    text += length;
    size -= length;
  }
}

}  // namespace

extern "C" {

int __wrap__vfprintf_r(_reent* library, __sFILE* stream, const char* pattern, va_list arguments) {
  Destination to{library, stream};
  return manx::formatting::format(write_to_file, &to, pattern, arguments);
}

int __wrap__svfprintf_r(_reent* library, __sFILE* stream, const char* pattern, va_list arguments) {
  Destination to{library, stream};
  return manx::formatting::format(write_to_string, &to, pattern, arguments);
}

// Nano's calls _vfprintf_r within one object file, where the linker wraps nothing.
__attribute__((weak)) int vfprintf(void* stream, const char* pattern, va_list arguments) {
  return __wrap__vfprintf_r(_impure_ptr, static_cast<__sFILE*>(stream), pattern, arguments);
}

// Nano's scanf reads %f only if something else names the function for it.
int __wrap__scanf_i(_reent* library, void* conversion, __sFILE* stream, va_list* arguments) {
  __asm__("" ::"r"(_scanf_float));
  return __real__scanf_i(library, conversion, stream, arguments);
}
}
