#include "format/note_text.hpp"

#include "tests/support/command.hpp"

using namespace manx;

TEST(note_text, takes_types_from_the_values) {
  const std::vector<Value> values = {{MANX_KIND_SIGNED, std::string(8, '\xff')},
                                     {MANX_KIND_DOUBLE, std::string(bytes_of(2.5))}};
  CHECK_EQ(format_note("%lld %5.1f%%", values), "-1   2.5%");
  CHECK_EQ(format_note("%hhx %d", values), "ff 2.5");
  CHECK_EQ(format_note("%s", values), "-1 2.5");
  CHECK_EQ(format_note("%n %d %g %d %", values), "%n -1 2.5 %d %");
  CHECK_LT(format_note("%99999999999d%g", values).size(), 1100);
}
