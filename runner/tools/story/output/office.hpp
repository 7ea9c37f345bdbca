// office.hpp: the documentation as PDF or ODT, which LibreOffice makes from a plain page.
#pragma once
#include "system/temporary_folder.hpp"
#include "tools/story/output/docs_page.hpp"

namespace manx::story {

class OfficeConverter {
 public:
  explicit OfficeConverter(const Documentation& documentation);

  // `format` is "pdf" or "odt". Returns the file's bytes. Throws RigError.
  [[nodiscard]] std::string convert_to(const std::string& format) const;

 private:
  std::string page_;  // made first, while Ctrl-C still has nothing to clean up
  TemporaryFolder folder_;
};

}  // namespace manx::story
