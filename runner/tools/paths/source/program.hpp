// program.hpp: what `manx paths` has read in the sources. Nothing that uses it needs libclang.
//
// All its text is printable, except the paths of files.
#pragma once
#include <cstdint>
#include <set>
#include <tuple>

#include "tools/paths/graph/mark.hpp"
#include "tools/paths/graph/predicate.hpp"
#include "tools/paths/source/probe_site.hpp"

namespace manx::paths {

struct ValueType {
  enum class Kind : uint8_t { other, boolean, integer, enumeration, real, text, pointer };

  Kind kind = Kind::other;
  std::string spelling;
  Integer least = 0;
  Integer most = 0;
  std::vector<std::pair<std::string, Integer>> enumerators;
  std::string class_id;  // if it is a class, or a reference or pointer to one
};

struct Variable {
  std::string name;
  ValueType type;
};

// A condition such as `size > 16`, or a case of a switch. The constant is on the right.
struct Comparison {
  Variable subject;  // its name is its text
  std::string relation;
  Integer constant = 0;
  double real_constant = 0;
};

struct Handler {
  std::string type;
  int line = 0;
  int last_line = 0;
  size_t complexity = 1;
  std::vector<size_t> branches;  // those of Function::handler_branches that it leads to
};

// One that only a handler leads to, and that is therefore no part of the graph.
struct HandlerBranch {
  size_t point = 0;   // of its decision
  size_t number = 0;  // of its outcome
  int line = 0;
  std::string outcome;
};

struct CallForm {
  struct Argument {
    std::string type;  // of a variable that can be passed. Empty if none can be made
    bool is_scalar = false;
  };

  bool is_cpp = false;
  bool needs_object = false;
  std::vector<Argument> arguments;
  // One of these declares it. With neither, no other file can call it as it is.
  std::string header;
  std::string prototype;
};

// Parts the class from the name in a call such as Base<T>::add, which is not resolved yet.
constexpr char qualifier_end = '\n';

struct Function {
  std::string id;  // the same in every file that declares it
  std::string class_id;
  std::string name;        // with its namespaces and classes
  std::string short_name;  // "lambda" for one
  std::string signature;   // the name, and in C++ the parameters' types
  std::string file;        // absolute, with no links
  int line = 0;
  int column = 0;  // where its definition begins
  LineRange lines;
  bool is_lambda = false;
  bool is_template = false;  // or in one
  bool may_be_constexpr = false;
  size_t statements = 0;
  FlowGraph graph;
  std::vector<Predicate> predicates;
  std::vector<ProbeSite> sites;  // each before those within it
  std::string obstacle;          // why it can have no probes
  bool returns_twice = false;    // it calls setjmp
  std::vector<Mark> marks;
  std::vector<Handler> handlers;
  std::vector<HandlerBranch> handler_branches;
  std::set<std::string> raises;
  std::set<std::string> calls;  // ids, or in a template the bare names that are not resolved yet
  std::vector<Variable> parameters;
  std::vector<Comparison> comparisons;
  CallForm call_form;
  std::string object;  // the first with this form of it, if macros give it several

  [[nodiscard]] auto place() const { return std::tuple(file, line, column, signature); }
};

// The probes of one would fit the other.
bool has_same_shape(const Function& first, const Function& second);
// Their conditions are also on the same lines.
bool has_same_form(const Function& first, const Function& second);

// Nothing is known of its paths and conditions, so each line counts as one of each that no test covers.
struct UnreadCode {
  std::string file;
  int line = 0;  // the first
  size_t line_count = 0;
  std::string function;  // around it, or the variable that it initializes, if any
  std::string reason;
};

struct Member {
  enum class Kind : uint8_t {
    method,
    constructor,
    copy_constructor,
    move_constructor,
    copy_assignment,
    move_assignment,
    destructor
  };

  std::string id;
  std::string name;
  std::string signature;  // with no class
  std::string owner;      // the class that declares it
  Kind kind = Kind::method;
  std::string access;
  bool is_static = false;
  bool is_virtual = false;
  bool is_pure = false;
  bool is_deleted = false;
  bool overrides = false;
  std::vector<Variable> parameters;
};

struct Class {
  std::string id;
  std::string name;
  std::string file;
  int line = 0;
  bool is_template = false;
  std::vector<std::string> bases;
  std::set<std::string> base_ids;  // also of their bases
  std::vector<Member> members;
  std::vector<Member> members_of_bases;  // the nearest base's first
};

// Each is in the order of files, and then lines.
struct Program {
  std::vector<Function> functions;
  std::vector<Class> classes;
  std::vector<UnreadCode> unread;
  std::set<std::string> files;  // those under test that were read
};

}  // namespace manx::paths
