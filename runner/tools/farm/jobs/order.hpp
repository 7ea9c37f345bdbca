// order.hpp: what passes between a night and one of its jobs, which may be on another machine.
//
// The order is one line on the job's standard input, and the end of that input tells the job to stop. The job
// answers with the JSON Lines of `manx run`, and with notes, which start with "!".
#pragma once
#include <cstdint>

#include "host_checks/drift.hpp"
#include "image/image.hpp"
#include "plan/plan.hpp"
#include "tools/farm/farm_file.hpp"

namespace manx::farm {

// What one board is to run.
struct Part {
  size_t board = 0;
  std::string image;
  std::string plan;  // as plan_text() gives it
  EarlierValues earlier;
};

// With no parts it is a build, with one a share of an image's tests, and with two a pair.
struct Order {
  std::string farm_text;
  std::string limits_text;
  std::string farm_folder;
  std::string run_folder;
  size_t subject = 0;          // among the builds, or for two parts among the pairs
  bool is_second_try = false;  // at a test that has ended in an error
  std::vector<Part> parts;
};

std::string order_line(const Order& order);
Order read_order(std::string_view line);

// The plan itself is sent, so that a test list that is edited in the night cannot set the two ends apart.
std::string plan_text(const Plan& plan, const Indexes& chosen, const Image& image);
Plan read_plan(std::string_view text, const Image& image);

enum class NoteKind : uint8_t {
  started,      // the job has its boards
  remark,       // the board needs a look, though the job's work stands
  no_baseline,  // the text is a test whose drift could not be checked
  done,
  broken,  // the build failed
  busy,    // someone else has the board
  dead,    // the board cannot be reached, whatever the image
  silent,  // the board stopped answering, which may be the image's doing
  unfit    // the image cannot run on this board
};

struct Note {
  NoteKind kind = NoteKind::done;
  size_t part = 0;
  std::string text;
};

void send_note(const Note& note);
// Empty for any other line.
std::optional<Note> read_note(std::string_view line);

}  // namespace manx::farm
