// format.hpp: all of C's printf conversions, with the same text as glibc gives.
//
// It needs no heap and no floating-point arithmetic, so it suits a small board and leaves HEAP's count alone.
#pragma once
#include <stdarg.h>
#include <stddef.h>

namespace manx::formatting {

// Takes the text in parts. Returns false on an error.
using Write = bool (*)(void* destination, const char* text, size_t size);

// Returns the length of the text, or -1.
int format(Write write, void* destination, const char* pattern, va_list arguments);

}  // namespace manx::formatting
