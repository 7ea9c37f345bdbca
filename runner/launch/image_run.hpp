// image_run.hpp: runs one image's plan. This is the thin loop that owns the launcher and the clock.
#pragma once
#include "events/event_stream.hpp"
#include "launch/board.hpp"
#include "plan/plan.hpp"
#include "session/schedule.hpp"

namespace manx {

struct RunSettings {
  Duration timeout = std::chrono::seconds(10);
  bool isolate = false;
  Repetition repetition;
};

struct ImageRun {
  size_t index;  // in RunStart::images
  const Image& image;
  const Board& board;
  const Plan& plan;
};

// Gives every job of the plan one result, whatever goes wrong, and leaves no process behind.
void run_image(const ImageRun& run, const RunSettings& settings, EventStream& events);

}  // namespace manx
