// docs_command.cpp: `manx story docs` writes the living documentation and the functional model.
#include <fmt/format.h>

#include <map>
#include <memory>

#include "cli/outputs.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/story/commands/commands.hpp"
#include "tools/story/know/iteration.hpp"
#include "tools/story/output/diagrams.hpp"
#include "tools/story/output/office.hpp"
#include "tools/story/output/xmi.hpp"

namespace manx::story {
namespace {

struct DocsOptions {
  StoryOptions stories;
  std::string title = "Stories";
  std::string history;
  std::string iteration;
  std::string html;
  std::string pdf;
  std::string odt;
  std::string uml;
  std::string xmi;
};

// The cases are made anew, so a scenario that was reworded since its run shows as not run.
void add_verdicts(Documentation& documentation, StoryHistory& history, const StoryOptions& stories) {
  const std::string name = documentation.iteration = history.iterations.back();
  documentation.caveat = history.caveat;
  const Design design = stories.generate(documentation.backlog);
  const Iteration iteration(name, snapshot_of(documentation.backlog, documentation.model, design.cases),
                            history.tables.verdicts(name));
  for (const Case& test : design.cases) {
    ++documentation.tally.counts[static_cast<size_t>(iteration.verdict(test.id))];
    // A path may pass a scenario twice, and counts once.
    std::map<const Scenario*, Verdict> scenarios;
    for (size_t part = 0; part < test.parts.size(); ++part) {
      const auto [verdict, cause] = iteration.verdict_of_part(test, part);
      const Scenario* scenario = test.parts[part]->scenario;
      Verdict& kept = scenarios.try_emplace(scenario, verdict).first->second;
      if (verdict == Verdict::fail) kept = verdict;
      ScenarioVerdicts& own = documentation.verdicts[scenario];
      if (cause != nullptr &&
          (own.note.empty() || (verdict == Verdict::fail && own.cases.count(verdict) == 0)))
        own.note = fmt::format("{} on {}: {}", name_of(cause->verdict), cause->platform, cause->note);
    }
    for (const auto& [scenario, verdict] : scenarios)
      ++documentation.verdicts[scenario].cases.counts[static_cast<size_t>(verdict)];
  }
}

std::string model_text(const FunctionalModel& model) {
  std::string text;
  for (const Fact* noun : model.facts_of_kind(FactKind::noun)) {
    text += noun->subject + '\n';
    for (const Fact* member : model.members_of(noun->subject)) text += "  " + member->declaration() + '\n';
  }
  for (const Case::Step& step : model.unused())
    text += fmt::format("{}:{}: not used: {}\n", step.unit->story->file, step.sentence->line,
                        step.sentence->whole());
  return fmt::format("{}{}; {} not used, of {}\n", text, model.tally(),
                     count_of(model.unused().size(), "sentence"), model.sentence_count());
}

std::string class_diagram_file(const FunctionalModel& model) {
  std::string svg = svg_of(class_diagram(model));
  if (svg.empty())
    throw InputError({}, "the model is too large to draw",
                     "give fewer stories, or open the --xmi file in a UML tool");
  if (const std::string gap = class_diagram_gap(model); !gap.empty())
    warn({}, gap, "for all of the model, open the --xmi file in a UML tool");
  return svg;
}

ExitCode write_docs(const DocsOptions& options) {
  if (options.history.empty() && !options.iteration.empty())
    throw InputError({}, "--iteration has no history to read", "add --history FILE");
  const Backlog backlog(options.stories.paths, options.stories.keywords);
  const FunctionalModel model(backlog);
  Documentation documentation{options.title, backlog, model, "", {}};
  std::vector<std::string> inputs = backlog.files();
  if (!options.history.empty()) {
    StoryHistory history(options.history, options.iteration);
    add_verdicts(documentation, history, options.stories);
    inputs.push_back(history.database->path());
  }
  const Outputs outputs({options.html, options.xmi, options.uml, options.odt, options.pdf}, inputs);
  Outputs::write(options.uml, [&] { return class_diagram_file(model); });
  Outputs::write(options.xmi, [&] { return model_xmi(model); });
  Outputs::write(options.html, [&] {
    return pages::page_text({.title = "Manx: " + options.title,
                             .body = documentation_html(documentation, inline_diagram),
                             .style = story_style});
  });
  if (!options.odt.empty() || !options.pdf.empty()) {
    const OfficeConverter office(documentation);
    Outputs::write(options.odt, [&] { return office.convert_to("odt"); });
    Outputs::write(options.pdf, [&] { return office.convert_to("pdf"); });
  }
  outputs.say(model_text(model));
  return exit_passed;
}

}  // namespace

Command docs_command() {
  const auto options = std::make_shared<DocsOptions>();
  Command command{"docs",
                  "Write the living documentation, and show the functional model",
                  "manx story docs stories --html stories.html --pdf stories.pdf",
                  {},
                  [options] { return write_docs(*options); }};
  add_story_options(command, options->stories);
  command.add_options(
      "",
      {file_option("--html", "Write the documentation as a page", options->html),
       file_option("--pdf", "Write it as PDF, through LibreOffice", options->pdf),
       file_option("--odt", "Write it as OpenDocument text, through LibreOffice", options->odt),
       file_option("--uml", "Write the model's class diagram as SVG", options->uml),
       file_option("--xmi", "Write the model as XMI", options->xmi),
       text_option("--title", "TEXT", "The documentation's title (Stories)", options->title),
       text_option("--history", "FILE", "Show each scenario's verdicts, from this history", options->history),
       iteration_option("The iteration of those verdicts (the latest)", options->iteration)});
  return command;
}

}  // namespace manx::story
