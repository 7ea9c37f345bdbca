// model_part.cpp: each part of `manx model`, on up to 10,000 states and 100,000 arcs.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

constexpr double max_model_seconds = 2;

// Each state has ten arcs, the first to the next state. In a mixed model the others lead anywhere, which is
// the worst case for elimination. In a banded one they stay near, so cases are long, which is the worst for
// iteration. In an endless one they lead back, which defeats both.
Path usage_model(size_t states, const std::string& shape) {
  std::mt19937 random(1);
  const auto name = [&](size_t state) {
    return state == 0 ? "Enter" : state >= states ? "Exit" : fmt::format("S{}", state);
  };
  std::string text = "($ normalize(1) $) model wide\n";
  for (size_t state = 0; state < states; ++state) {
    text += fmt::format("[{}]\n", name(state));
    for (size_t arc = 0; arc < 10; ++arc) {
      const size_t other = shape == "banded"
                               ? std::max<size_t>(state + random() % 41, 20) - 20
                               : random() % (shape == "mixed" ? states + states / 100 : state + 1);
      text += fmt::format("  ($ {} $) \"key{}\" [{}]\n", 1 + random() % 9, arc,
                          name(arc == 0 ? state + 1 : other));
    }
  }
  return write_if_changed(scratch_file(fmt::format("{}{}.tml", shape, states)), text + "end\n");
}

// Its canonical sequences make a tree, and each has ten rows.
Path wide_specification(size_t states, bool lacks_a_row = false) {
  std::string text = "specification: wide\nrequirement R1: All of it.\nresponse done\n";
  for (size_t key = 0; key < 10; ++key) text += fmt::format("stimulus k{}\n", key);
  std::vector<std::string> sequences{""};
  for (size_t state = 0; state < states; ++state) {
    for (size_t key = 0; key < 10; ++key) {
      const std::string row = fmt::format("{}k{} ", sequences[state], key);
      text += row + (sequences.size() < states ? "| null | new | R1\n" : "| done | empty | R1\n");
      if (sequences.size() < states) sequences.push_back(row);
    }
  }
  if (lacks_a_row) text.resize(text.rfind('\n', text.size() - 2));
  return write_if_changed(scratch_file(fmt::format("wide{}.spec", states)), text);
}

// The first edge leads from Start into a ring.
Path graphml_ring(size_t edges) {
  std::string text = "<graphml><graph>\n";
  for (size_t at = 0; at < edges; ++at) {
    text += fmt::format(
        R"(<node id="n{0}"><data><y:ShapeNode><y:NodeLabel>{1}</y:NodeLabel></y:ShapeNode></data></node>
<edge id="e{0}" source="n{0}" target="n{2}"><data><y:ArcEdge><y:EdgeLabel>e_{0}</y:EdgeLabel></y:ArcEdge></data></edge>
)",
        at, at == 0 ? "Start" : fmt::format("v_{}", at), at + 1 == edges ? 1 : at + 1);
  }
  return write_if_changed(scratch_file(fmt::format("ring{}.graphml", edges)), text + "</graph></graphml>\n");
}

Job model_job(Words words, std::vector<Proof> proofs) {
  words.insert(words.begin(), {runner(), "model"});
  return {std::move(words), std::move(proofs)};
}

void measure_the_goal(Scoreboard& scores) {
  for (const std::string shape : {"mixed", "banded"}) {
    const auto analyzing = [=](size_t states) {
      const Path json = scratch_file("analysis.json");
      return model_job({"analyze", usage_model(states, shape), "--json", json},
                       {{"\"mean_uses\"", states * 10, json}});
    };
    const auto covering = [=](size_t states) {
      return model_job({"cover", usage_model(states, shape), "-o", scratch_file("cover.tests")},
                       {{fmt::format("{} arcs covered: proved the shortest", states * 10)}});
    };
    const double seconds = measure_growth({"analyze-" + shape, "states", 1'000, analyzing}, scores).second +
                           measure_growth({"cover-" + shape, "states", 1'000, covering}, scores).second;
    fmt::print("The {} model is analysed and covered in {:.2f} s; the goal is {} s\n", shape, seconds,
               max_model_seconds);
    if (seconds > max_model_seconds)
      scores.misses.push_back(fmt::format("model: {} takes {:.2f} s", shape, seconds));
  }
}

void measure_models(Scoreboard& scores) {
  measure_the_goal(scores);
  const Path model = usage_model(1'000, "mixed");
  const Path list = scratch_file("cases.tests");
  const Path image = build_manx_source(own_file("model_steps.c"), "pc");
  const auto listing = [=](const Words& words) {
    return [=](size_t cases) {
      Job job = model_job(words, {{"\nscenario ", cases, list}});
      job.command.insert(job.command.end(), {model, "-n", std::to_string(cases), "-o", list});
      return job;
    };
  };
  const auto drawing = listing({"random", "--seed", "1"});
  const auto certifying = [&](size_t cases) {
    const Path results = scratch_file(fmt::format("results{}.jsonl", cases));
    output_of(drawing(cases).command);
    output_of({runner(), "run", image, "--list", list, "--json", results});
    return model_job({"certify", model, results, "--json", scratch_file("certificate.json")},
                     {{fmt::format("{} passed", cases)}});
  };
  const auto refusing = [](size_t states) {
    return Job{{runner(), "model", "analyze", usage_model(states, "endless")}, {{"too unlikely to end"}}, 2};
  };
  // Each level takes ten times the runs.
  const auto learning = [&](size_t runs) {
    return model_job({"learn", image, "--suite", "dial", "--depth", runs == 500 ? "1" : "2"},
                     {{"5 canonical sequences"}});
  };
  const auto reading = [](const char* command, const char* out) {
    return [=](size_t states) {
      Job job = model_job({command, wide_specification(states)}, {{fmt::format("{} rows", states * 10)}});
      if (out != nullptr) job.command.insert(job.command.end(), {"-o", scratch_file(out)});
      return job;
    };
  };
  // An extra state makes ten rows of each, and the suite at least ten times as long.
  const auto conforming = [=](size_t rows) {
    const char* extra_states = rows == 500 ? "0" : "1";
    return model_job({"conform", wide_specification(50), "--extra-states", extra_states, "-o", list},
                     {{fmt::format("complete up to {} extra state", extra_states)}});
  };
  const auto drawing_page = [](size_t states) {
    return model_job({"doc", usage_model(states, "mixed"), "-o", scratch_file("model.html")},
                     {{fmt::format("{} arcs", states * 10)}});
  };
  const auto covering_graphml = [=](size_t edges) {
    return model_job({"cover", graphml_ring(edges), "-o", list}, {{fmt::format("{} steps", edges)}});
  };
  const auto extending = [](size_t states) {
    Job job = model_job({"extend", wide_specification(states)}, {{"1 row added"}});
    job.start_board = [=] { return std::make_shared<Path>(wide_specification(states, true)); };
    return job;
  };
  for (const WideCase& wide :
       {WideCase{"analyze-endless", "states", 1'000, refusing}, WideCase{"random", "cases", 500, drawing},
        WideCase{"likely", "cases", 5'000, listing({"likely"})},
        WideCase{"certify", "cases", 100, certifying}, WideCase{"learn", "runs", 500, learning},
        WideCase{"extend", "states", 1'000, extending},
        WideCase{"check", "states", 1'000, reading("check", nullptr)},
        WideCase{"code", "states", 500, reading("code", "wide_machine.c")},
        WideCase{"doc", "states", 400, reading("doc", "wide.html")},
        WideCase{"conform", "rows", 500, conforming}, WideCase{"doc-model", "states", 1'000, drawing_page},
        WideCase{"cover-graphml", "edges", 2'000, covering_graphml}})
    measure_growth(wide, scores);
}

const Part model_part("model", measure_models);

}  // namespace
}  // namespace bench
