#include "events/failure.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace manx {

Failure to_failure(FailureData data) {
  std::string message = (data.check == "fail" ? "FAIL: " : "") + std::move(data.summary);
  const auto add_row = [&](std::string_view label, std::string_view text) {
    constexpr size_t label_columns = 9;
    if (!label.empty())
      message.append("\n    ").append(label).append(label_columns + 1 - std::min(label.size(), label_columns),
                                                    ' ');
    message += text;
  };
  for (std::optional<std::string>* operand : {&data.actual, &data.expected}) {
    if (*operand)
      add_row(operand == &data.actual ? "actual" : "expected", operand->emplace(printable(**operand)));
  }
  for (const FailureDetail& detail : data.details) add_row(detail.label, detail.text);
  return {std::move(data.file),    data.line,
          printable(message),      std::nullopt,
          std::string(data.check), std::move(data.actual),
          std::move(data.expected)};
}

std::string as_message(std::string_view text) { return std::string(trim(indent(printable(text), "    "))); }

}  // namespace manx
