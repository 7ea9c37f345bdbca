#include "goals.hpp"

#include <fmt/format.h>

#include "footprint.hpp"

namespace bench {

void score(Scoreboard& scores, const Ratio& row, const std::string& figures) {
  const bool is_met = row.ratio.middle <= row.goal;
  const std::string spread =
      row.ratio.low == row.ratio.high ? "" : fmt::format("({:.2f} to {:.2f})", row.ratio.low, row.ratio.high);
  fmt::print("{:<44} {:.2f} {:<14} of {:<12} goal {:.2f} {:<6}  {}\n", row.work, row.ratio.middle, spread,
             row.peer, row.goal, is_met ? "met" : "MISSED", figures);
  scores.ratios.push_back(row);
  if (!is_met) scores.misses.push_back(row.work);
}

void race(Scoreboard& scores, Ratio row, const Job& manx, const Job& peer, int rounds) {
  std::vector<double> manx_times;
  std::vector<double> peer_times;
  std::vector<double> ratios;
  measure(manx);
  measure(peer);
  for (int round = 0; round < rounds; ++round) {
    if (round % 2 == 0) manx_times.push_back(measure(manx).seconds);
    peer_times.push_back(measure(peer).seconds);
    if (round % 2 != 0) manx_times.push_back(measure(manx).seconds);
    ratios.push_back(manx_times.back() / peer_times.back());
  }
  row.ratio = spread_of(ratios);
  score(scores, row,
        fmt::format("{:.1f} ms against {:.1f} ms", spread_of(manx_times).middle * 1000,
                    spread_of(peer_times).middle * 1000));
}

namespace {

template <class Number>
void score_bytes(Scoreboard& scores, const std::string& work, Number manx, Number unity, Number most,
                 Number floor = 0) {
  const auto share = [&](Number bytes) {
    return static_cast<double>(bytes - floor) / static_cast<double>(unity - floor);
  };
  score(scores, {work, "Unity", {share(manx), share(manx), share(manx)}, share(most)},
        fmt::format("{:g} B against {} B; at most {} B", static_cast<double>(manx), unity, most));
}

// The file is first built into a program and run, to prove that it holds the tests.
Job compile_job(const Dialect& dialect, const std::string& proof) {
  const Workload workload{&dialect, 100, 10};
  const Path program = build(workload);
  const bool is_manx = dialect.name.starts_with("manx");
  measure(is_manx ? manx_passes(workload.tests, {program}) : Job{{program}, {{proof}}});
  const Path object = scratch_file("tests.o");
  Job job{{dialect.suffix == "c" ? "gcc" : "g++", "-O0", "-g", "-c", "-o", object,
           folder_of(workload) / fmt::format("tests_0.{}", dialect.suffix)},
          {{"\177ELF", 1, object}}};
  // What manx_add_tests adds.
  if (is_manx) {
    job.command.insert(job.command.end(), {"-isystem", installed_prefix() / "include", "-ffunction-sections",
                                           "-fdata-sections"});
  }
  return job;
}

}  // namespace

void compare_sizes(Scoreboard& scores) {
  size_t ram_bytes = 0;
  double wire_bytes = 0;
  for (const FlashGoal& goal : flash_goals) {
    const Path image = build(goal.workload());
    const double wire = wire_bytes_of_test(image, goal.tests);
    const Footprint footprint = footprint_of(image);
    const bool is_smallest = goal.tests == 1;
    score_bytes(
        scores,
        fmt::format("{}, {}", is_smallest ? "Flash of the smallest image" : "Flash added for 100 tests",
                    goal.board),
        footprint.flash_bytes, goal.unity_bytes, goal.max_bytes(), is_smallest ? 0 : goal.floor_bytes);
    ram_bytes = std::max(ram_bytes, footprint.ram_bytes);
    if (!is_smallest) wire_bytes = std::max(wire_bytes, wire);
    if (footprint.has_heap) scores.misses.push_back(fmt::format("No heap, {}", goal.board));
  }
  score_bytes(scores, "Static RAM", ram_bytes, unity_ram_bytes, max_ram_bytes);
  score_bytes(scores, "Link traffic of a passing test", wire_bytes, unity_wire_bytes, max_wire_bytes);
}

void compare_under_qemu(Scoreboard& scores) {
  constexpr size_t tests = 5'000;
  const Job peer{{"qemu-system-arm", "-M", "mps2-an385", "-nodefaults", "-no-user-config", "-display", "none",
                  "-serial", "stdio", "-semihosting", "-kernel", build({&unity_text, tests, 1, "qemu-m3"})},
                 {{":PASS\n", tests}}};
  race(scores, {"5,000 tests under QEMU", "text lines", {}, 0.5},
       manx_passes(tests, {build({&manx_c, tests, 1, "qemu-m3"})}), peer);
}

void compare_on_pc(Scoreboard& scores) {
  constexpr size_t tests = 10'000;
  const Path xml = scratch_file("results.xml");
  const Proof cases{"<testcase ", tests, xml};
  Job manx = manx_passes(tests, {build({&manx_c, tests}), "--junit", xml});
  manx.proofs.push_back(cases);
  race(scores, {"10,000 tests on the PC, with JUnit", "cmocka", {}, 0.5}, manx,
       {{build({&cmocka, tests})},
        {cases},
        0,
        {"CMOCKA_MESSAGE_OUTPUT=xml", "CMOCKA_XML_FILE=" + xml.string()}});
}

void compare_isolated(Scoreboard& scores) {
  constexpr size_t tests = 1'000;
  race(scores, {"1,000 isolated tests on the PC", "CppUTest -p", {}, 0.5},
       manx_passes(tests, {build({&manx_c, tests}), "--isolate"}),
       {{build({&cpputest, tests}), "-p"}, {{fmt::format("OK ({0} tests, {0} ran", tests)}}});
}

void compare_googletest(Scoreboard& scores) {
  const Path image = build({&googletest_adapted, 1, 1, "qemu-m3"});
  measure(manx_passes(1, {image}));
  const size_t alone_bytes = footprint_of(image.parent_path() / "alone.elf").flash_bytes;
  const size_t bytes = footprint_of(image).flash_bytes;
  const auto share = [&](size_t part) {
    return static_cast<double>(part) / static_cast<double>(alone_bytes);
  };
  score(
      scores,
      {"Flash of a GoogleTest image, qemu-m3",
       "GoogleTest",
       {share(bytes), share(bytes), share(bytes)},
       share(alone_bytes + max_bytes_added_to_googletest)},
      fmt::format("{} B against {} B; at most {} B more", bytes, alone_bytes, max_bytes_added_to_googletest));

  constexpr size_t tests = 500;
  const Path xml = scratch_file("results.xml");
  const Proof cases{"<testcase ", tests, xml};
  const Path adapted = build({&googletest_adapted, tests});
  const Path alone = build({&googletest, tests});
  Job manx = manx_passes(tests, {adapted, "--junit", xml});
  manx.proofs.push_back(cases);
  race(scores, {"500 tests of GoogleTest, with JUnit", "GoogleTest", {}, 1}, manx,
       {{alone, "--gtest_output=xml:" + xml.string()}, {cases}});
  const std::string each =
      fmt::format("seq 0 {} | xargs -I@ \"$0\" --gtest_filter=*.handles_case_@", tests - 1);
  race(scores, {"500 isolated tests of GoogleTest", "a process each", {}, 0.5},
       manx_passes(tests, {adapted, "--isolate"}),
       {{"sh", "-fc", each, alone}, {{"[  PASSED  ] 1 test.", tests}}});
}

void compare_compiling(Scoreboard& scores) {
  race(scores, {"Compiling 1,000 checks as C++", "doctest", {}, 0.25}, compile_job(manx_cpp, ""),
       compile_job(doctest, "1000 | 1000 passed"));
  race(scores, {"Compiling 1,000 checks as C", "cmocka", {}, 1.25}, compile_job(manx_c, ""),
       compile_job(cmocka, "[  PASSED  ] 100 test(s)"));
}

}  // namespace bench
