// read_or_refuse.hpp: a parser may refuse its input, and any other exception is a finding.
#pragma once
#include "support/error.hpp"

template <class Read>
void read_or_refuse(const Read& read) {
  try {
    read();
  } catch (const manx::InputError&) {
  }
}
