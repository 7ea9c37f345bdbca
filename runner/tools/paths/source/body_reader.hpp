// body_reader.hpp: follows one function's body, and makes its flow graph. libclang has no graph of its own.
//
// body_statements.cpp and body_expressions.cpp each have half of it.
#pragma once
#include <map>

#include "tools/paths/graph/sketch.hpp"
#include "tools/paths/source/syntax.hpp"

namespace manx::paths {

// Of statements and expressions in each other. Each `else if` is one level.
constexpr size_t max_nesting = 2000;

class BodyReader {
 public:
  BodyReader(Function& function, bool is_cpp, int gcc_release)
      : function_(function), is_cpp_(is_cpp), gcc_release_(gcc_release) {}

  // Fills in the function, and returns the lambdas and classes that it defines. Throws InputError.
  std::vector<CXCursor> read(CXCursor definition);

 private:
  using Point = Sketch::Point;
  using Cursors = std::vector<CXCursor>;

  struct Case {
    std::string outcome;
    Point target;
    int line;
  };

  struct Selection {
    CXCursor subject;
    std::vector<Case> cases;
    bool has_default = false;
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
  void do_statement(const Cursors& parts);
  void loop_body(CXCursor body, Point after, Point next_round);
  void switch_statement(CXCursor cursor, const Cursors& parts);
  void case_label(CXCursor cursor);
  void try_statement(const Cursors& parts);
  void begin_head(CXCursor cursor, std::span<const CXCursor> head);
  Point label(CXCursor labelled);

  // GCC may test the opposite of what is written, so that is followed down to each decision.
  void value(CXCursor cursor, bool is_inverted = false);
  void logical_value(CXCursor logic, bool is_inverted);
  void choice(const Cursors& parts, CXCursor cursor);
  void whole_value(CXCursor cursor);
  void whole_condition(CXCursor cursor, Point if_true, Point if_false);
  void note_cleanups(CXCursor cursor, size_t earlier_layout_size);
  void condition(CXCursor cursor, Point if_true, Point if_false, Decision model);
  void decide(Decision decision, Point if_true, Point if_false);
  void note_hidden(Decision::Kind kind);
  void call(CXCursor cursor, const Cursors& parts);
  void throw_expression(const Cursors& parts);
  void note_comparison(CXCursor subject, CXCursor constant, std::string relation);

  Function& function_;
  bool is_cpp_;
  int gcc_release_;
  Sketch sketch_;
  Cursors open_;     // the outermost first. A null one stands around a condition.
  LineRange lines_;  // of the statement, or the head, that is being read
  bool is_in_loop_head_ = false;
  bool follows_label_ = false;
  size_t last_counted_offset_ = 0;
  std::vector<Point> breaks_;
  std::vector<Point> continues_;
  std::vector<Selection> selections_;
  std::map<unsigned, Point> labels_;
  std::vector<std::string> caught_types_;
  Cursors inner_definitions_;
};

}  // namespace manx::paths
