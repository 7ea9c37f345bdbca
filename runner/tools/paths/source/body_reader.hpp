// body_reader.hpp: follows one function's body, and finds its flow graph, its predicates and the places for
// its probes. libclang has no graph of its own.
//
// body_statements.cpp, body_expressions.cpp and body_predicates.cpp each have a part of it.
#pragma once
#include <map>

#include "tools/paths/graph/sketch.hpp"
#include "tools/paths/source/subjects.hpp"

namespace manx::paths {

// Of statements and expressions in each other. Each `else if` is one level.
constexpr size_t max_nesting = 2000;

class BodyReader {
 public:
  BodyReader(Function& function, CXCursor definition)
      : function_(function), definition_(definition), subjects_(definition) {}

  // Fills in the function, and returns the lambdas and classes that it defines. Throws InputError.
  std::vector<CXCursor> read();

 private:
  using Point = Sketch::Point;
  using Cursors = std::vector<CXCursor>;
  using SiteKind = ProbeSite::Kind;

  struct Case {
    std::string outcome;
    Point target;
    ValueSet values;
    bool is_default = false;
  };

  struct Selection {
    CXCursor subject;
    Point decision;
    std::vector<Case> cases;
  };

  struct Exit {
    Point after;
    bool is_probed = false;  // so a break must not be taken for the end of the loop
  };

  // An operand of && or || that is neither, while its predicate is being read.
  struct Operand {
    Point start;
    std::array<Point, 2> next;  // after false and after true
    std::optional<bool> fixed_truth;
    Condition condition;
    std::optional<size_t> site;
    Point end = 0;  // where its own code has run
  };

  struct OpenPredicate {
    CXCursor cursor;
    Point if_true;
    Point if_false;
    std::vector<Operand> operands;
  };

  // Keeps a cursor open while it lives.
  class Level {
   public:
    Level(BodyReader& reader, CXCursor cursor);
    Level(const Level&) = delete;
    ~Level() { open_.pop_back(); }

   private:
    Cursors& open_;
  };

  void statement(CXCursor cursor);
  void simple_statement(CXCursor cursor);
  void declaration(CXCursor cursor);
  void if_statement(CXCursor cursor, const Cursors& parts);
  void for_statement(CXCursor cursor, const Cursors& parts);
  void range_statement(CXCursor cursor, const Cursors& parts);
  void probe_loop(CXCursor loop, CXCursor body, const ProbeSite& model);
  void do_statement(const Cursors& parts);
  void loop_body(CXCursor body, Exit exit, Point next_round);
  void break_statement(CXCursor cursor);
  void switch_statement(CXCursor cursor, const Cursors& parts);
  void case_label(CXCursor cursor);
  void add_label_site(CXCursor labelled, Point decision, size_t outcome);
  void try_statement(const Cursors& parts);
  void list_handler_branches();
  void prepare_computed_gotos(CXCursor body);
  void begin_head(CXCursor cursor, std::span<const CXCursor> head);
  Point label(CXCursor labelled);
  ProbeSite& add_site(SiteKind kind, CXCursor cursor, std::optional<Point> point = {}, size_t number = 0);
  void refuse_probes(const char* obstacle);

  void value(CXCursor cursor);
  void logical_value(CXCursor logic);
  void choice(CXCursor test, CXCursor first_arm, CXCursor second_arm);
  // Returns the site of its last condition, if it has one that is not constant.
  std::optional<size_t> predicate(CXCursor cursor, Point if_true, Point if_false, bool is_value = false);
  void operand(OpenPredicate& open, CXCursor cursor, Point start, std::array<Point, 2> next, bool is_value);
  // A predicate whose one condition is no expression. Its site has yet to get a kind and a place.
  ProbeSite unwritten_predicate(CXCursor cursor, std::string text, Point if_true, Point if_false);
  Point decide(Decision decision, const Constraint& constraint, Point if_true, Point if_false);
  void finish_predicates();
  void call(CXCursor cursor, const Cursors& parts);
  void throw_expression(CXCursor cursor, const Cursors& parts);
  void note_comparison(CXCursor subject, CXCursor constant, std::string relation);

  Function& function_;
  CXCursor definition_;
  Subjects subjects_;
  Sketch sketch_;
  Cursors open_;  // the outermost first
  int line_ = 0;  // of the statement that is being read
  bool is_in_loop_head_ = false;
  std::optional<Constraint> loop_start_;  // until the loop's first decision
  bool follows_label_ = false;
  size_t last_counted_offset_ = 0;
  std::vector<Exit> breaks_;
  std::vector<Point> continues_;
  std::vector<Selection> selections_;
  std::map<unsigned, Point> labels_;
  std::optional<Point> dispatch_;  // the one decision that all computed gotos share
  std::vector<Point> dispatch_targets_;
  std::vector<std::string> caught_types_;
  std::map<size_t, Point> handler_starts_;  // by their places in the function's handlers
  std::vector<Point> assembly_targets_;
  std::vector<OpenPredicate> predicates_;
  Cursors inner_definitions_;
};

}  // namespace manx::paths
