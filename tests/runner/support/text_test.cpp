#include "support/text.hpp"

#include <random>

#include "tests/support/command.hpp"

using namespace manx;

TEST(text, printable_keeps_text_and_shows_the_rest) {
  CHECK_EQ(printable("a\tb\r\nµ€😀"), "a\tb\nµ€😀");
  CHECK_EQ(printable(std::string("\x1b[2J\r\0\x7f", 7)), R"(\x1b[2J\x0d\x00\x7f)");
  CHECK_EQ(printable("\xc2\x9b \xef\xbf\xbe \xed\xa0\x80 \xe2\x82"),
           R"(\xc2\x9b \xef\xbf\xbe \xed\xa0\x80 \xe2\x82)");
}

TEST(text, unquote_undoes_quote_for_any_bytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 12, 0);
    for (char& byte : bytes) byte = static_cast<char>(random());
    REQUIRE_EQ(unquote(quote(bytes)).value_or("refused"), bytes);
    REQUIRE_EQ(printable(quote(bytes)), quote(bytes));
  }
}

TEST(text, unquote_joins_literals_and_refuses_the_rest) {
  CHECK_EQ(unquote(R"("a\n" "\101\x42")").value_or(""), "a\nAB");
  for (const char* text : {"", "a", "\"a", R"("a" b)", R"("\q")", R"("\x")", R"("\777")"})
    CHECK_FALSE(unquote(text));
}
