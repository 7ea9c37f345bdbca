// mock_files.hpp: the text of a mock's header and source, on <manx/detail/cmock_layer.h>.
#pragma once
#include "tools/ceedling/mocks/mocked_header.hpp"

namespace manx::ceedling {

struct MockFiles {
  std::string header;
  std::string source;
};

// `path` is that of the mock's header, and `original` that of the header which it includes. Throws
// InputError.
MockFiles write_mock_files(const std::string& path, const std::string& original, const MockedHeader& header,
                           const MockOptions& options);

}  // namespace manx::ceedling
