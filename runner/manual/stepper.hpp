// stepper.hpp: `manx run --step`: runs tests and steps as they are typed, on one live target.
//
// Steps that follow one another share their SETUP, as in a scenario, and are saved as one.
#pragma once
#include "run/image_run.hpp"

namespace manx {

// Results point into `plan`, which it fills.
void step_through(const Image& image, const Board& board, Plan& plan, RunSettings settings,
                  EventStream& events);

}  // namespace manx
