// errors.hpp: the message of the error that a call throws.
#pragma once
#include <string>

#include "support/error.hpp"

namespace tests {

template <class Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const manx::Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace tests
