// literals.h: finds a string literal among the operands of a C++ comparison, which would compare its address.
//
// No type tells a literal from another array, whose address is a fair thing to compare. So this reads the
// operands as the preprocessor spells them. It matters only if both are pointers.
#ifndef MANX_DETAIL_LITERALS_H
#define MANX_DETAIL_LITERALS_H

namespace manx {
namespace detail {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_in_name(char c) {
  return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}
constexpr bool is_one_of(char c, const char* set) {
  return *set != 0 && (*set == c || is_one_of(c, set + 1));
}

// From an opening quote to its closing one, or to the text's last character.
constexpr const char* closing_quote(const char* text) {
  const char quote = *text;
  while (text[1] != 0 && *++text != quote) text += *text == '\\' && text[1] != 0 ? 1 : 0;
  return text;
}

// A literal counts if it can be an operand's value: alone, in a cast or as a branch of `?:`, but not inside
// the brackets of a call or beside another operator.
constexpr bool has_literal(const char* text) {
  int depth = 0;           // of brackets, from the outermost call
  bool is_cast = false;    // between a word such as static_cast and its parenthesis
  bool ends_cast = false;  // the last closing bracket followed a pointer type
  char last = ',';         // the last character that is not a space
  char mark = ',';         // the same, but for names and literals
  for (; *text != 0; ++text) {
    const char c = *text;
    if (c == '"') {
      text = closing_quote(text);
      const char next = text[text[1] == ' ' ? 2 : 1];
      if (depth == 0 && is_one_of(mark, ",()?:") && (next == 0 || is_one_of(next, ",):+"))) return true;
    } else if (c == '\'') {
      if (!is_digit(last)) text = closing_quote(text);
    } else if (c == '(' && is_cast) {
      is_cast = false;
      depth += depth != 0 ? 1 : 0;
    } else if (is_one_of(c, "([{")) {
      const bool is_call = is_in_name(last) || is_one_of(last, ">]}") || (last == ')' && !ends_cast);
      depth += depth != 0 || c != '(' || is_call ? 1 : 0;
    } else if (is_one_of(c, ")]}")) {
      depth -= depth != 0 ? 1 : 0;
      ends_cast = last == '*';
    } else if (c == '_' && text[1] == 'c' && text[2] == 'a' && text[3] == 's' && text[4] == 't') {
      is_cast = text[5] == '<';
    }
    if (c != ' ') last = c;
    if (c != ' ' && c != '"' && !is_in_name(c)) mark = c;
  }
  return false;
}

// `none_in(text)` gives whether the text is free of literals. Most have no quote at all, and then it is a
// cast to bool, since a constant call at each check would add a tenth to the compile time.
template <bool HasQuotes>
struct Literals {
  using none_in = bool;
};
template <>
struct Literals<true> {
  static constexpr bool none_in(const char* text) { return !has_literal(text); }
};

}  // namespace detail
}  // namespace manx

// Quoting a text again escapes its quotes, which makes it longer.
#define MANX_HAS_NO_LITERAL(text) ::manx::detail::Literals<sizeof(text) + 2 != sizeof(#text)>::none_in(text)

#endif
