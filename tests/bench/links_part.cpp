// links_part.cpp: the two links that need only a probe, through OpenOCD and the simulated JTAG port.
#include "boards.hpp"
#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

Job through_probe(const std::string& back_end, size_t tests) {
  const std::string name = "manx-probe-" + back_end;
  const std::string cmake =
      "find_package(Manx REQUIRED)\nmanx_add_tests(tests SOURCES ${sources} subject.c HOSTOPS " + back_end +
      ')';
  Dialect linked = manx_c;
  linked.name = name;
  linked.cmake = cmake;
  Job job = manx_passes(tests, {build({&linked, tests, 1, jtag_board_folder()})});
  job.start_board = start_jtag_board;
  return job;
}

void measure_links(Scoreboard& scores) {
  for (const std::string back_end : {"semihosting", "rtt"})
    measure_growth({back_end, "tests", 10, [&](size_t size) { return through_probe(back_end, size); }},
                   scores);
}

const Part links_part("links", measure_links);

}  // namespace
}  // namespace bench
