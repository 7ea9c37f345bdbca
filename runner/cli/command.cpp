#include "cli/command.hpp"

#include <fmt/format.h>

#include <charconv>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/output_file.hpp"

namespace manx {

void Command::add_options(const std::string& under, std::vector<Option> more) {
  for (Option& option : more) options.emplace_back(std::move(option)).heading = under;
}

std::string_view long_name(std::string_view names) { return names.substr(names.rfind(',') + 1); }

ExitCode print_output(std::string_view text) {
  if (!write_to_reader(stdout_fd, text))
    throw RigError("cannot write the output: " + system_reason(), "free some space, or send it elsewhere");
  return exit_passed;
}

Option flag_option(std::string names, std::string help, bool& is_set) {
  return {std::move(names), "", std::move(help),
          [&is_set](const std::string& /*nothing*/) { is_set = true; }};
}

Option text_option(std::string names, std::string value, std::string help, std::string& text) {
  return {std::move(names), std::move(value), std::move(help),
          [&text](const std::string& given) { text = given; }};
}

Option count_option(std::string names, std::string help, unsigned least, unsigned& count) {
  const auto take = [names, least, &count](const std::string& text) {
    count = static_cast<unsigned>(read_number(text, long_name(names), least, 1'000'000));
  };
  return {std::move(names), "N", std::move(help), take};
}

uint64_t read_number(std::string_view text, std::string_view option, uint64_t least, uint64_t most) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) {
    throw InputError({}, fmt::format("{} cannot be '{}'", option, abridge(text)),
                     fmt::format("give a whole number from {} to {}", least, most));
  }
  return number;
}

std::pair<std::string, std::string> split_pair(const std::string& text, char separator,
                                               std::string_view option, std::string_view example) {
  const size_t at = text.find(separator);
  if (at == 0 || at == std::string::npos) {
    throw InputError({}, fmt::format("{} cannot be '{}'", option, abridge(text)),
                     fmt::format("write it like {} {}", option, example));
  }
  return {text.substr(0, at), text.substr(at + 1)};
}

}  // namespace manx
