// golden.hpp: compares what a test sent with its golden file, or writes that file.
#pragma once
#include <map>
#include <mutex>

#include "host_checks/findings.hpp"

namespace manx {

// One serves all the images of a run, from any thread.
class GoldenFiles {
 public:
  std::string folder;  // if empty, golden/ beside each test's source
  bool may_write = false;
  std::vector<std::string> written;  // by this run

  // `events` are all of one test's, which has been judged in every other way. Throws RigError.
  void judge(std::span<const CheckEvent* const> events, Findings& findings);

 private:
  struct Block {
    const CheckEvent* event;
    std::string path;
    std::string bytes;
  };

  void compare(const Block& block, Findings& findings) const;
  void write(std::span<const Block> blocks, Findings& findings);

  std::mutex mutex_;
  std::map<std::string, size_t> hashes_;  // of what this run has found right for each file
};

}  // namespace manx
