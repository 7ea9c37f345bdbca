// probes.h: what the probes of an instrumented image and the runner agree on. Both include it.
//
// Only the copies that `manx mutate` and `manx paths` link have probes. src/features/probes/ has their code.
#ifndef MANX_DETAIL_PROBES_H
#define MANX_DETAIL_PROBES_H

// Asked before each test. The bits of the answer are two words for the probes.
#define MANX_PROBES_QUESTION "manx.probes"

// The first of the two values of a MANX_IS_COVERAGE event from probes. The second is their data.
enum ManxProbeTime {
  MANX_PROBES_BEFORE_TEST,  // what has gathered since the start, or since the last test
  MANX_PROBES_IN_TEST
};

#endif
