// trouble_listener.hpp: keeps the problem of a run whose results are not reported, such as a listing.
#pragma once
#include <optional>
#include <string>

#include "events/event_stream.hpp"

namespace manx {

class TroubleListener : public Listener {
 public:
  explicit TroubleListener(std::optional<std::string>& trouble) : trouble_(trouble) {}
  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& /*result*/) override {}
  void on_problem(const Problem& problem) override { trouble_ = problem.message; }
  void on_finish(const Summary& /*summary*/) override {}

 private:
  std::optional<std::string>& trouble_;
};

}  // namespace manx
