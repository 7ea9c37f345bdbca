// text.hpp: small operations on text, and the one place where untrusted bytes become safe text.
#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace manx {

constexpr size_t npos = std::string_view::npos;

// Valid UTF-8 that cannot drive a terminal or break XML. Newlines and tabs stay, CRLF becomes LF, and
// every other control or invalid byte is shown as \xNN.
std::string printable(std::string_view bytes);

// A C string literal that unquote() turns back into `bytes`.
std::string quote(std::string_view bytes);

// The bytes of one or more adjacent C string or character literals. Empty if `text` is anything else.
std::optional<std::string> unquote(std::string_view text);

// Where the literal that opens at `text[open]` closes, or npos.
size_t closing_quote(std::string_view text, size_t open);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool contains(std::string_view text, std::string_view part);

// Of a C identifier.
bool is_word_byte(char c);
std::string_view word_at(std::string_view text, size_t at);

// The pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Puts `prefix` before each line, and ends the last one.
std::string indent(std::string_view text, std::string_view prefix);

// `text`, cut to a length that suits a message.
std::string abridge(std::string_view text);

// "1 test", "2 tests".
std::string count_of(size_t count, std::string_view noun);

// A copy that lasts as long as the program. Any thread may call it.
std::string_view intern(std::string text);

}  // namespace manx
