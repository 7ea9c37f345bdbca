#include "plan/table.hpp"

#include <fmt/format.h>

#include "system/text_file.hpp"
#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

using namespace manx;
using namespace tests;

namespace {

std::string read(std::string_view bytes) {
  const std::vector<Parameter> parameters = {{"name", "const char*", MANX_KIND_STRING, 4},
                                             {"volts", "double", MANX_KIND_DOUBLE, 8}};
  const Test test{.name = "a.b", .base_name = "a.b", .parameters = &parameters};
  const Scratch scratch;
  std::string text;
  for (const TableRow& row : parse_table(read_text_file(write_file("x.csv", bytes)), "x.csv", test)) {
    text += fmt::format("{}[{}]{} ", row.line, row.arguments.at(0).text, row.arguments.at(1).text);
  }
  return text;
}

}  // namespace

TEST_WITH(table, reads_as_saved, (const char*, bytes), (const char*, rows)) { CHECK_EQ(read(bytes), rows); }
CASE(table, reads_as_saved, "name,volts\na,1.5\nb,2", "2[a]1.5 3[b]2 ");
CASE(table, reads_as_saved, "\357\273\277Volts;NAME\r\n1,5;a,b\r\n", "2[a,b]1.5 ");
CASE(table, reads_as_saved, "name;volts\na;1.234\nb;1.5", "2[a]1.234 3[b]1.5 ");
CASE(table, reads_as_saved, "name\tvolts\r\t1.5\r", "2[]1.5 ");
CASE(table, reads_as_saved, "My readings,,\n\n name , volts ,note\n,,\n\na, 1.5 ,why\n", "6[a]1.5 ");
CASE(table, reads_as_saved, "name,volts\n\"two\nlines, \"\"quoted\"\"\",1\nb,2,,\n",
     "2[two\nlines, \"quoted\"]1 4[b]2 ");
CASE(table, reads_as_saved, "Date,2027-01-31\nBy,me\nname,volts\n\"a, b\nc\",1", "4[a, b\nc]1 ");
CASE(table, reads_as_saved, "name,volts,note\na,1,\"see\nthis, too\"", "2[a]1 ");

TEST_WITH(table, refuses, (const char*, bytes), (const char*, message)) {
  CHECK(has(error_of([&] { read(bytes); }), message));
}
CASE(table, refuses, "", "x.csv: error: the table is empty");
CASE(table, refuses, "name,volts\n", "x.csv:1: error: the table has no rows");
CASE(table, refuses, "name,vots\na,1", "rename 'vots' to 'volts'");
CASE(table, refuses, "name,volts,Volts\na,1,2", "two columns 'volts'");
CASE(table, refuses, "name,volts\na,1\nb,1,5", "x.csv:3: error: the row has 3 cells");
CASE(table, refuses, "name,volts\na", "x.csv:2: error: the row has 1 cell");
CASE(table, refuses, "name,volts\na,1\n\"b,2\nc,3\n", "x.csv:3: error: a quote is misplaced");
CASE(table, refuses, "name;volts\na;1.234\nb;1,5", "x.csv:2: error: '1.234' is ambiguous");
CASE(table, refuses, "name;volts\na;2\nb;1.234", "x.csv:3: error: '1.234' is ambiguous");
CASE(table, refuses, "name,volts\n\xb5,1", "x.csv:2: error: the file's encoding is not UTF-8");
CASE(table, refuses, "name,volt\na,1\n\nname,volts\nb,2",
     "x.csv:1: error: the rows from here to line 3 would be lost");
CASE(table, refuses, "volt;name\n1;a\nname,volts\nb,2", "x.csv:1: error: the rows from here to line 2");
CASE(table, refuses, "Sorted\na,-1e3\nname,volts\nz,2", "x.csv:2: error: the rows from here to line 2");
CASE(table, refuses, "name,volts,note\na,1,\"\nb,2,\"\nc,3,",
     "x.csv:2: error: a quote here makes one cell of the rows down to line 3");
CASE(table, refuses, "name,volts\n\",1\n\",2", "x.csv:2: error: a quote here");
CASE(table, refuses, "name;volts;note\na;1;\"big\nb;2;\nc;3;5\"", "down to line 4");

TEST(table, refuses_columns_past_the_limit) {
  CHECK(has(error_of([] { read("name,volts" + std::string(16384, ',') + "volts\na,1"); }),
            "limit of 16384 columns"));
}
