// wide.cpp: swprintf, which newlib-nano lacks. From newlib 4 its wcsftime calls it, and so every C++ stream
// needs it to link.
#include "format.hpp"

namespace {

struct WideText {
  wchar_t* next;
  size_t room;
};

bool write_wide(void* destination, const char* text, size_t size) {
  auto* to = static_cast<WideText*>(destination);
  for (; size != 0 && to->room != 0; --size, --to->room) *to->next++ = static_cast<unsigned char>(*text++);
  return size == 0;
}

}  // namespace

// As in the "C" locale, a letter that is not ASCII is an error. So is a pattern of over 127 letters.
extern "C" __attribute__((weak)) int swprintf(wchar_t* text, size_t size, const wchar_t* pattern, ...) {
  char narrow[128]{};
  if (size == 0) return -1;
  *text = 0;
  for (size_t at = 0; pattern[at] != 0; ++at) {
    if (at + 1 == sizeof narrow || static_cast<unsigned long>(pattern[at]) > 127) return -1;
    narrow[at] = static_cast<char>(pattern[at]);
  }
  WideText to{text, size - 1};
  va_list arguments;
  va_start(arguments, pattern);
  const int count = manx::formatting::format(write_wide, &to, narrow, arguments);
  va_end(arguments);
  *to.next = 0;
  return count;
}
