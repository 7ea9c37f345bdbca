#include "tests/support/farms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "history/database.hpp"
#include "support/error.hpp"
#include "tests/support/stored_results.hpp"

namespace tests {

std::string farm_image(const std::string& name, const std::string& board) {
  return build_image("tests/farm_fixtures", name, {board});
}

std::string farm_build(const std::string& name, const std::string& platform, const std::string& image,
                       const std::string& more) {
  return fmt::format(
      "[[build]]\nname = '{0}'\nplatform = '{1}'\ncommand = 'mkdir -p {0} && cp \"{2}\" {0}/'\nimages = "
      "['{0}/*']\n{3}\n",
      name, platform, image, more);
}

std::string farm_board(const std::string& name, const std::string& platform, const std::string& more) {
  return fmt::format("[[board]]\nname = '{}'\nplatform = '{}'\npower_delay = '1ms'\n{}\n", name, platform,
                     more);
}

std::string farm_pair(const std::string& expected) {
  return farm_build("link", "qemu-m3", farm_image("link")) + fmt::format(R"([[pair]]
name = 'link.echoes'
roles = [{{ name = 'caller', build = 'link', image = 'link/link.elf' }}, {{ name = 'echoer', build = 'link', image = 'link/link.elf' }}]
steps = [{{ caller = 'link.open', echoer = 'link.open' }},
         {{ caller = 'link.send 0x1234', echoer = 'link.echo' }},
         {{ caller = 'link.expect {}' }}]
)",
                                                                         expected);
}

Words write_farm(const std::string& text) {
  return {runner_program(), "farm", "run", write_file("farm.toml", "leases = '.'\n" + text), "--out", "out"};
}

std::string ask_history(const std::string& sql, const std::string& file) try {
  manx::history::Database database(file, manx::history::Database::Access::read);
  Words rows;
  for (manx::history::Query row = database.query(sql); row.next();) {
    Words columns;
    for (int column = 0; !row.is_null(column); ++column) columns.push_back(row.text(column));
    rows.push_back(fmt::format("{}", fmt::join(columns, " ")));
  }
  return fmt::format("{}", fmt::join(rows, "; "));
} catch (const manx::Error&) {
  return "";
}

std::string chained_builds() {
  const auto build = [](const char* name, const char* platform, const char* command, const char* needs) {
    return fmt::format("[[build]]\nname = '{}'\nplatform = '{}'\ncommand = '{}'\nneeds = [{}]\n", name,
                       platform, command, needs);
  };
  return build("drivers", "ppc", "touch built-anyway", "'kernel'") +
         build("kernel", "ppc", "touch built-anyway", "'toolchain'") +
         build("kernel", "arm", "test -e gcc", "'toolchain'") +
         build("toolchain", "arm", "sleep 0.3; touch gcc", "") + build("toolchain", "ppc", "false", "");
}

void check_chained_builds(const Outcome& outcome) {
  CHECK_EQ(outcome.status, 1);
  CHECK_EQ(ask_history("SELECT state FROM builds WHERE run = (SELECT max(id) FROM runs) ORDER BY rowid"),
           "unbuilt; unbuilt; built; built; broken");
  CHECK(has(outcome.output, "kernel for ppc: not built: it needs the build toolchain for ppc, which failed"));
  CHECK(has(file_text("out/index.html"), "it needs the build kernel for ppc, which was not built"));
  CHECK_EQ(xpath("concat(/*/@failures, ' ', /*/@errors)", "out/junit.xml"), "1 2");
  CHECK_FALSE(std::filesystem::exists("built-anyway"));
}

std::string troubled_farm(const std::function<std::string(int board)>& on_node) {
  write_file("broken.c", "int main(void) { return undeclared; }\n");
  return "iterations = 3\n" + farm_build("host", "pc", farm_image("steady", "pc")) +
         "[[build]]\nname = 'broken'\nplatform = 'qemu-m3'\ncommand = 'cc -c broken.c'\nimages = "
         "['small/*']\n" +
         farm_build("small", "qemu-m3", farm_image("steady")) +
         farm_build("fast", "qemu-m3", farm_image("steady")) + farm_board("pc-a", "pc", on_node(0)) +
         farm_board("m3-dead", "qemu-m3",
                    on_node(1) + "\npower_on = 'echo try >> tries; echo the relay is stuck; false'") +
         farm_board("m3-a", "qemu-m3", on_node(2)) + farm_board("m3-b", "qemu-m3", on_node(3));
}

void check_troubled_farm(const Outcome& outcome) {
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "the board m3-dead needs a look: set aside"));
  CHECK_EQ(ask_history("SELECT exit_code FROM runs"), "1");
  CHECK_EQ(ask_history("SELECT name, state FROM builds ORDER BY rowid"),
           "host tested; broken broken; small tested; fast tested");
  CHECK_EQ(ask_history("SELECT build, verdict, attempts, count(DISTINCT test), count(*) FROM results JOIN "
                       "images ON id = image GROUP BY 1, 2, 3"),
           "fast pass 3 7 7; host pass 3 6 6; host skip 0 1 1; small pass 3 7 7");
  CHECK_EQ(ask_history("SELECT name, state, tests > 0 FROM boards ORDER BY rowid"),
           "pc-a ready 1; m3-dead set aside 0; m3-a ready 1; m3-b ready 1");
  CHECK_EQ(file_text("tries"), "try\ntry\n");
  CHECK_EQ(xpath("concat(/*/@tests, ' ', /*/@failures, ' ', /*/@errors, ' ', //failure/../@name)",
                 "out/junit.xml"),
           "22 1 0 build broken");
  CHECK(has(file_text("out/runs/1/logs/broken@qemu-m3.txt"), "undeclared"));
  const std::string page = file_text("out/index.html");
  for (const char* part : {R"(<td class="red"> <a href="runs/1/build-2.html">failed</a>)",
                           R"(<td class="green"> <a href="runs/1/build-3.html">passed</a>)",
                           R"(<td class="amber">set aside</td>)", "the relay is stuck"}) {
    CHECK(has(page, part));
  }
}

}  // namespace tests
