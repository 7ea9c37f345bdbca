// spec_commands.cpp: extend, check, doc and code.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "cli/outputs.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"
#include "tools/model/commands/commands.hpp"
#include "tools/model/commands/model_choice.hpp"
#include "tools/model/spec/c_code.hpp"
#include "tools/model/spec/extension.hpp"
#include "tools/model/spec/spec_page.hpp"
#include "tools/model/usage/model_page.hpp"

namespace manx::model {
namespace {

namespace fs = std::filesystem;

using SpecAction = ExitCode (*)(const Specification&, const std::string& out);

// With `out_names`, it writes a file.
Command spec_command(Command command, SpecAction act, const char* out_names = nullptr,
                     const char* help = "") {
  const auto paths = std::make_shared<std::pair<std::string, std::string>>();
  command.options = {text_option("SPEC", "", "The specification", paths->first)};
  if (out_names != nullptr) command.options.push_back(file_option(out_names, help, paths->second));
  command.action = [paths, act] { return act(read_specification(paths->first), paths->second); };
  return command;
}

std::string lines_for(const Specification& spec, const std::vector<Finding>& findings,
                      std::string_view kind) {
  std::string text;
  for (const Finding& finding : findings)
    text += diagnostic({spec.file, finding.line}, kind, finding.text, "") + '\n';
  return text;
}

std::string summary_of(const Specification& spec, const Enumeration& enumeration) {
  return fmt::format(
      "{}, {} ({} legal), {}: {}\n", count_of(enumeration.states.size(), "canonical sequence"),
      count_of(spec.rows.size(), "row"),
      std::ranges::count_if(spec.rows, [](const Row& row) { return row.is_decided && !row.is_illegal; }),
      count_of(spec.requirements.size(), "requirement"),
      enumeration.findings.empty() ? "complete and consistent"
                                   : count_of(enumeration.findings.size(), "problem"));
}

ExitCode extend_spec(const Specification& spec, const std::string& /*out*/) {
  const Outputs outputs({}, {});
  const Enumeration enumeration = enumerate(spec);
  std::vector<Finding> mistakes = enumeration.findings;
  std::erase_if(mistakes, [](const Finding& finding) { return finding.is_work_left; });
  if (!mistakes.empty()) {
    outputs.say(lines_for(spec, mistakes, "error") + "0 rows added: correct these first\n");
    return exit_failed;
  }
  const Extension extension = extend_enumeration(spec, enumeration, read_file(spec.file));
  if (extension.rows.empty()) {
    const auto undecided = static_cast<size_t>(std::ranges::count(spec.rows, false, &Row::is_decided));
    outputs.say(undecided == 0 ? "0 rows added: none is missing, and 'manx model check' checks the rest\n"
                               : fmt::format("0 rows added: first decide the {} with a ?\n",
                                             count_of(undecided, "row")));
    return exit_nothing_ran;
  }
  write_whole_file(spec.file, extension.bytes);
  outputs.say(fmt::format("{}\n{} added to {}\n", fmt::join(extension.rows, "\n"),
                          count_of(extension.rows.size(), "row"), spec.file));
  return exit_passed;
}

ExitCode check_spec(const Specification& spec, const std::string& /*out*/) {
  const Enumeration enumeration = enumerate(spec);
  const bool is_finished = enumeration.findings.empty();
  Outputs({}, {}).say((is_finished ? lines_for(spec, remarks_on(spec, enumeration), "note")
                                   : lines_for(spec, enumeration.findings, "error")) +
                      summary_of(spec, enumeration));
  return is_finished ? exit_passed : exit_failed;
}

struct DocOptions {
  ModelChoice model;
  std::string out;
};

template <class MakePage>
ExitCode write_document(const std::string& out, const std::string& name,
                        const std::vector<std::string>& inputs, const std::string& summary,
                        const MakePage& make_page) {
  const std::string path = out.empty() ? as_identifier(name) + ".html" : out;
  if (out.empty()) refuse_foreign_page(path);
  const Outputs outputs({path}, inputs);
  write_whole_file(path, make_page());
  if (out.empty()) say_written(path);
  outputs.say(summary);
  return exit_passed;
}

ExitCode document(const DocOptions& options) {
  const std::string& path = options.model.path;
  const std::string text = read_text_file(path);
  if (is_usage_model(path, text)) {
    const Model model = options.model.load(text);
    return write_document(options.out, model.name, model.files(), size_remark(model) + '\n',
                          [&] { return model_page(model, analyze(model, Chances::exact_if_quick)); });
  }
  options.model.refuse_foreign_options(ModelFormat::specification);
  const Specification spec = parse_specification(text, path);
  const Enumeration enumeration = enumerate(spec);
  return write_document(options.out, spec.name, {path}, summary_of(spec, enumeration),
                        [&] { return specification_page(spec, enumeration); });
}

ExitCode code_spec(const Specification& spec, const std::string& out) {
  const fs::path source = out.empty() ? spec.name + "_machine.c" : out;
  const fs::path header = out == standard_output ? fs::path() : fs::path(source).replace_extension(".h");
  if (!header.empty() && source.extension() != ".c" && source.extension() != ".cpp")
    throw InputError({out}, "-o names the source file, and the header goes beside it",
                     "give a name that ends in .c");
  for (const fs::path& path : {source, header}) {
    if (std::error_code missing; !header.empty() && fs::is_regular_file(path, missing) &&
                                 !fs::is_empty(path, missing) && !read_file(path).starts_with(c_code_mark))
      throw InputError({path.native()}, "this would overwrite code that Manx did not make",
                       "choose another name with -o");
  }
  const Outputs outputs({source, header}, {spec.file});
  const Enumeration enumeration = finished_enumeration(spec);
  const CCode code = c_code_for(spec, enumeration, header.filename());
  Outputs::write(header, [&] { return code.header; });
  write_whole_file(source, code.source);
  if (out.empty()) say_written(source.native());
  if (!header.empty()) say_written(header.native());
  outputs.say(fmt::format("{}, {}: define {}_on_illegal in your own code\n",
                          count_of(enumeration.states.size(), "state"), count_of(spec.rows.size(), "row"),
                          spec.name));
  return exit_passed;
}

}  // namespace

Command extend_command() {
  return spec_command(
      {"extend", "Add the rows that must be decided next to a specification", "manx model extend alarm.spec"},
      extend_spec);
}

Command check_command() {
  return spec_command(
      {"check", "Prove a specification complete and consistent", "manx model check alarm.spec"}, check_spec);
}

Command doc_command() {
  const auto options = std::make_shared<DocOptions>();
  return options->model.added_to({"doc",
                                  "Write a specification or a usage model as an HTML page",
                                  "manx model doc alarm.spec --html alarm.html",
                                  {file_option("-o,--out,--html", "The page (NAME.html)", options->out)},
                                  [options] { return document(*options); }});
}

Command code_command() {
  return spec_command({"code", "Write a specification as a state machine in C",
                       "manx model code alarm.spec -o alarm_machine.c"},
                      code_spec, "-o,--out", "The source; the header goes beside it (NAME_machine.c)");
}

}  // namespace manx::model
