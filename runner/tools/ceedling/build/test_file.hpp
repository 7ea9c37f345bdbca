// test_file.hpp: what a test file asks to be built with, as the preprocessor sees it.
#pragma once
#include "tools/ceedling/mocks/options.hpp"
#include "tools/ceedling/source/parsed.hpp"

namespace manx::ceedling {

struct Request {
  enum class Kind : char {
    include = 'i',         // in quotes, in the test file itself
    angle_include = 'a',   // likewise, of a header that is not the system's
    nested_include = 'n',  // of a mock or a .c file, in any other file
    source_file = 's',
    include_path = 'p',
    no_tests = 'e',
    renames_lines = 'r',  // #line puts one of its functions in another file
  };
  Kind kind;
  std::string name;
  int line = 0;
};

struct TestFile {
  std::vector<Request> requests;
  Words inputs;  // empty if a header was missing
  std::set<Lookup> lookups;
};

// The file among `files` with the name of `wanted`, and the most of its folders. Empty if there is none.
std::string best_match(const std::string& wanted, const Words& files);

// The project's headers, after those in the folders of the test's TEST_INCLUDE_PATH.
Words headers_for(const std::vector<Request>& requests, const Project& project);

// `flags` are libclang's. Throws InputError.
TestFile read_test_file(const std::string& path, const Words& flags, const Project& project,
                        const MockOptions& options);

}  // namespace manx::ceedling
