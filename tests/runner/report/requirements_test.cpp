#include "report/requirements.hpp"

#include <manx/test.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace {

std::string requirements_in(const char* text) {
  std::string found;
  try {
    for (const manx::Requirement& requirement : manx::parse_requirements(text, "r.csv")) {
      found += requirement.id + '=' + requirement.text + '|';
      for (const std::string& test : requirement.tests) found += test + '|';
    }
  } catch (const manx::InputError& error) {
    return error.what();
  }
  return found;
}

}  // namespace

TEST(requirements, are_read_as_spreadsheets_save_them) {
  for (const char* text :
       {"ID,Text\nR-1,\"On, then off\"\nR-2,Dim\n", "id,text\nR-1,On, then off\nR-2,Dim,,",
        "sep=;\nLamp; draft 2\n;\nReq. ID;Owner;Description\nR-1;Al;On, then off\n;;\n R-2 ;Al;Dim\n",
        "Requirement\n\nText\tNo\tID\nOn, then off\t1\tR-1\nText\tNo\tID\nDim\t2\tR-2\n",
        ",\"Requirement\nID\",Wording\n,R-1,\"On, then off\"\n,R-2,Dim\n"}) {
    CHECK_EQ(requirements_in(text), "R-1=On, then off|R-2=Dim|");
  }
  CHECK_EQ(requirements_in("ID,Text\nR-1,\"See\nR-2, too\"\nR-2,\n"), "R-1=See\nR-2, too|R-2=|");
}

TEST(requirements, may_name_their_tests) {
  CHECK_EQ(requirements_in(
               "ID;Tests;Wording;Tests\nR-1;\"a.b, a.*\nq.p<int, 2>;\"\"L: on\"\"\";On;c.d(1 < 2, 3) e.f\n"),
           "R-1=On|a.b|a.*|q.p<int, 2>|L: on|c.d(1 < 2, 3)|e.f|");
}

TEST_WITH(requirements, are_never_lost_in_silence, (const char*, text), (const char*, error)) {
  CHECK(manx::contains(requirements_in(text), error));
}
CASE(requirements, are_never_lost_in_silence, "REQ-1,On\nREQ-2,Off\n", "no row is a header");
CASE(requirements, are_never_lost_in_silence, "ID,Text\n", "no requirement below");
CASE(requirements, are_never_lost_in_silence, "R-1,On\nID,Text\nR-2,Off\n",
     "r.csv:1: error: R-1 would be lost");
CASE(requirements, are_never_lost_in_silence, "ID,Text\nR-1,\"\nR-2,\"\n",
     "r.csv:2: error: R-2 would be lost");
CASE(requirements, are_never_lost_in_silence, "ID,Text\nR-1,\"On\nR-2,Off\n", "r.csv:2: error: a quote");
CASE(requirements, are_never_lost_in_silence, "ID,Text\nR-1,On\nr-1,Off\n",
     "r.csv:3: error: the ID 'r-1' is already in line 2");
CASE(requirements, are_never_lost_in_silence, "ID,Text\nR-1,On\n,Off\n", "R-1=On|=Off|");
CASE(requirements, are_never_lost_in_silence, "ID,Tests,Text\nR-1,a.b,a.c,On\n",
     "r.csv:2: error: this row has more");
