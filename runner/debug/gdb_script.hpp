// gdb_script.hpp: the gdb commands that bring a debugger to a test's first line.
#pragma once
#include "board/board.hpp"

namespace manx {

// `connect` reaches the target, and `go` sets it running. With `repeats`, the test is called more than once.
struct GdbRoute {
  std::string connect;
  std::string go;
  const Test& test;
  bool repeats = false;
};

// For a person: it also stops at a failed check and at a fault.
std::string interactive_script(const GdbRoute& route, const Image& image, const Board& board);

// For a gdb that leaves the target at the first line, where an IDE then finds it.
std::string approach_script(const GdbRoute& route, const Image& image);

}  // namespace manx
