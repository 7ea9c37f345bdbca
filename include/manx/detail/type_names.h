// type_names.h: cuts one type's name from the text of a list of types, at compile time.
//
// The name is as the user wrote it, so it is the same on every platform. It has no blank, so that it is one
// word in a test list.
#ifndef MANX_DETAIL_TYPE_NAMES_H
#define MANX_DETAIL_TYPE_NAMES_H

namespace manx {
namespace detail {

struct TypeName {
  static constexpr int max_bytes = 96;

  char bytes[max_bytes];
  int size;

  // Four bytes, the first lowest. An operand of assembly can be a number, but not a string.
  constexpr int word(int index) const {
    unsigned bits = 0;
    for (int at = 3; at >= 0; --at) bits = bits << 8 | static_cast<unsigned char>(bytes[4 * index + at]);
    return static_cast<int>(bits);
  }

  constexpr int hash() const {
    unsigned bits = 2166136261U;
    for (const char byte : bytes) bits = (bits ^ static_cast<unsigned char>(byte)) * 16777619U;
    return static_cast<int>(bits >> 1);
  }
};

constexpr bool is_name_byte(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

constexpr TypeName type_name(const char* list, int index) {
  TypeName name{};
  for (int angles = 0, brackets = 0; *list != 0 && index >= 0; ++list) {
    char c = *list;
    brackets += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
    if (brackets == 0) angles += (c == '<') - (c == '>');
    if (c == ',' && angles == 0 && brackets == 0) {
      --index;
      continue;
    }
    if (c == ' ' && is_name_byte(list[-1]) && is_name_byte(list[1])) c = '_';
    if (index != 0 || c == ' ') continue;
    if (name.size < TypeName::max_bytes) name.bytes[name.size] = c;
    ++name.size;
  }
  return name;
}

}  // namespace detail
}  // namespace manx

#endif
