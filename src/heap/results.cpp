// results.cpp: functions of the C library whose result is a block that the caller must free.
//
// The library's own call of malloc is not wrapped, so each block is entered as it is handed over.

// Clang refuses newlib's <stdlib.h> after its <malloc.h>, which lacks the exception specifications.
// clang-format off
#include <stdlib.h>
// clang-format on
#include <malloc.h>
#include <manx/heap.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>

#include "ledger.hpp"

using namespace manx::heap;

extern "C" {
void __wrap_free(void* block);  // NOLINT(readability-redundant-declaration): only when built as one unit
wchar_t* __real_wcsdup(const wchar_t* text);
int __real_vasprintf(char** text, const char* format, va_list values);
// Both glibc and newlib have it under this name.
ptrdiff_t __real___getdelim(char** line, size_t* size, int end, void* file);
void* __real_open_memstream(char** text, size_t* length);
void* __real_open_wmemstream(wchar_t** text, size_t* length);
int __real_fclose(void* file);
}

namespace {

char* copy_text(const char* text, size_t length, const void* caller) {
  auto* copy = static_cast<char*>(allocate(length + 1, caller));
  if (copy != nullptr) static_cast<char*>(memcpy(copy, text, length))[length] = 0;
  return copy;
}

// The library grows the caller's buffer.
ptrdiff_t read_until(char** line, size_t* size, int end, void* file, const void* caller) {
  const bool is_the_tests = *line == nullptr || strike_out(*line);
  const ptrdiff_t count = __real___getdelim(line, size, end, file);
  if (is_the_tests) adopt(*line, *size, caller);
  return count;
}

int adopt_printed(char** text, int length, const void* caller) {
  if (length >= 0) adopt(*text, static_cast<size_t>(length) + 1, caller);
  return length;
}

// A stream hands its buffer over when it is closed. Until then, this block stands for it in the ledger.
struct MemoryStream {
  MemoryStream* next;
  const void* file;
  const void* text;  // where the library stores the buffer's address
  const size_t* length;
  size_t character_bytes;
  const void* caller;
};
MemoryStream* memory_streams;

template <class Character>
void* open_stream(void* (*open)(Character**, size_t*), Character** text, size_t* length, const void* caller) {
  auto* stream = static_cast<MemoryStream*>(allocate(sizeof(MemoryStream), caller));
  void* file = stream != nullptr ? open(text, length) : nullptr;
  if (file == nullptr) {
    __wrap_free(stream);
    return nullptr;
  }
  const Lock lock;
  *stream = {memory_streams, file, text, length, sizeof(Character), caller};
  memory_streams = stream;
  return file;
}

MemoryStream* take_stream(const void* file) {
  const Lock lock;
  MemoryStream** link = &memory_streams;
  while (*link != nullptr && (*link)->file != file) link = &(*link)->next;
  MemoryStream* stream = *link;
  if (stream != nullptr) *link = stream->next;
  return stream;
}

}  // namespace

MANX_ALLOCATOR char* __wrap_strdup(const char* text) {
  return copy_text(text, strlen(text), __builtin_return_address(0));
}

MANX_ALLOCATOR char* __wrap_strndup(const char* text, size_t most) {
  return copy_text(text, strnlen(text, most), __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR wchar_t* __wrap_wcsdup(const wchar_t* text) {
  return adopt(manx_may_allocate() ? __real_wcsdup(text) : nullptr, (wcslen(text) + 1) * sizeof *text,
               __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR ptrdiff_t __wrap_getline(char** line, size_t* size, void* file) {
  return read_until(line, size, '\n', file, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR ptrdiff_t __wrap_getdelim(char** line, size_t* size, int end, void* file) {
  return read_until(line, size, end, file, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR __attribute__((alias("__wrap_getdelim"))) ptrdiff_t __wrap___getdelim(char** line,
                                                                                           size_t* size,
                                                                                           int end,
                                                                                           void* file);

MANX_OTHER_ALLOCATOR void* __wrap_open_memstream(char** text, size_t* length) {
  return open_stream(__real_open_memstream, text, length, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR void* __wrap_open_wmemstream(wchar_t** text, size_t* length) {
  return open_stream(__real_open_wmemstream, text, length, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR int __wrap_fclose(void* file) {
  strike_out(file);
  MemoryStream* stream = take_stream(file);
  const int status = __real_fclose(file);
  if (stream == nullptr) return status;
  void* text = nullptr;
  memcpy(&text, stream->text, sizeof text);
  if (strike_out(stream)) adopt(text, (*stream->length + 1) * stream->character_bytes, stream->caller);
  __real_free(stream);
  return status;
}

#define MANX_PRINTED(call) adopt_printed(text, manx_may_allocate() ? (call) : -1, __builtin_return_address(0))

MANX_WRAP_FORMATTED(int, asprintf, vasprintf, MANX_PRINTED(__real_vasprintf(text, format, values)),
                    char** text, const char* format)

// The rest are of glibc or of newlib alone. The linker drops a wrapper that is not called.

extern "C" {
int __real___vasprintf_chk(char** text, int level, const char* format, va_list values);
char* __real_realpath(const char* path, char* buffer);
char* __real_canonicalize_file_name(const char* path);
char* __real_getcwd(char* buffer, size_t size);
char* __real_get_current_dir_name();
int __real_scandir(const char* path, void*** entries, void (*filter)(), void (*order)());
int __real_scandir64(const char* path, void*** entries, void (*filter)(), void (*order)());
}

namespace {

char* adopt_path(char* path, const void* caller) {
  return path != nullptr ? adopt(path, strlen(path) + 1, caller) : nullptr;
}

int adopt_entries(void*** entries, int count, const void* caller) {
  if (count <= 0) return count;
  adopt(*entries, static_cast<size_t>(count) * sizeof(void*), caller);
  for (int index = 0; index < count; ++index)
    adopt((*entries)[index], malloc_usable_size((*entries)[index]), caller);
  return count;
}

}  // namespace

// What _FORTIFY_SOURCE makes of asprintf.
MANX_WRAP_FORMATTED(int, __asprintf_chk, __vasprintf_chk,
                    MANX_PRINTED(__real___vasprintf_chk(text, level, format, values)), char** text, int level,
                    const char* format)

#define MANX_PATH(call) adopt_path(manx_may_allocate() ? (call) : nullptr, __builtin_return_address(0))

MANX_OTHER_ALLOCATOR char* __wrap_realpath(const char* path, char* buffer) {
  return buffer != nullptr ? __real_realpath(path, buffer) : MANX_PATH(__real_realpath(path, nullptr));
}

MANX_OTHER_ALLOCATOR char* __wrap_canonicalize_file_name(const char* path) {
  return MANX_PATH(__real_canonicalize_file_name(path));
}

MANX_OTHER_ALLOCATOR char* __wrap_getcwd(char* buffer, size_t size) {
  return buffer != nullptr ? __real_getcwd(buffer, size) : MANX_PATH(__real_getcwd(nullptr, size));
}

MANX_OTHER_ALLOCATOR char* __wrap_get_current_dir_name() { return MANX_PATH(__real_get_current_dir_name()); }

MANX_OTHER_ALLOCATOR int __wrap_scandir(const char* path, void*** entries, void (*filter)(),
                                        void (*order)()) {
  return adopt_entries(entries, manx_may_allocate() ? __real_scandir(path, entries, filter, order) : -1,
                       __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR int __wrap_scandir64(const char* path, void*** entries, void (*filter)(),
                                          void (*order)()) {
  return adopt_entries(entries, manx_may_allocate() ? __real_scandir64(path, entries, filter, order) : -1,
                       __builtin_return_address(0));
}

extern "C" {
int __real_vasiprintf(char** text, const char* format, va_list values);
char* __real_vasnprintf(char* buffer, size_t* length, const char* format, va_list values);
char* __real_vasniprintf(char* buffer, size_t* length, const char* format, va_list values);
}

// These allocate only if the buffer is too small.
static char* adopt_unless_in(const char* buffer, char* text, const size_t* length, const void* caller) {
  return text != buffer ? adopt(text, *length + 1, caller) : text;
}
#define MANX_GROWN(function) \
  adopt_unless_in(buffer, function(buffer, length, format, values), length, __builtin_return_address(0))

MANX_WRAP_FORMATTED(int, asiprintf, vasiprintf, MANX_PRINTED(__real_vasiprintf(text, format, values)),
                    char** text, const char* format)
MANX_WRAP_FORMATTED(char*, asnprintf, vasnprintf, MANX_GROWN(__real_vasnprintf), char* buffer, size_t* length,
                    const char* format)
MANX_WRAP_FORMATTED(char*, asniprintf, vasniprintf, MANX_GROWN(__real_vasniprintf), char* buffer,
                    size_t* length, const char* format)
