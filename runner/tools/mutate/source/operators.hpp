// operators.hpp: what each binary operator of C is changed to.
#pragma once
#include <string_view>

#include "tools/mutate/source/mutant.hpp"

namespace manx::mutate {

struct OperatorChange {
  std::string_view from;
  std::string_view to;
  Mutator mutator;
};

// A comparison's change of the kind `comparison` is its opposite.
constexpr OperatorChange operator_changes[] = {
    {"<", "<=", Mutator::boundary},    {"<=", "<", Mutator::boundary},    {">", ">=", Mutator::boundary},
    {">=", ">", Mutator::boundary},    {"<", ">=", Mutator::comparison},  {"<=", ">", Mutator::comparison},
    {">", "<=", Mutator::comparison},  {">=", "<", Mutator::comparison},  {"==", "!=", Mutator::comparison},
    {"!=", "==", Mutator::comparison}, {"&&", "||", Mutator::logic},      {"||", "&&", Mutator::logic},
    {"+", "-", Mutator::arithmetic},   {"-", "+", Mutator::arithmetic},   {"*", "/", Mutator::arithmetic},
    {"/", "*", Mutator::arithmetic},   {"%", "/", Mutator::arithmetic},   {"+=", "-=", Mutator::arithmetic},
    {"-=", "+=", Mutator::arithmetic}, {"*=", "/=", Mutator::arithmetic}, {"/=", "*=", Mutator::arithmetic},
    {"%=", "/=", Mutator::arithmetic}, {"&", "|", Mutator::bits},         {"|", "&", Mutator::bits},
    {"^", "|", Mutator::bits},         {"&=", "|=", Mutator::bits},       {"|=", "&=", Mutator::bits},
    {"^=", "|=", Mutator::bits},       {"<<", ">>", Mutator::shift},      {">>", "<<", Mutator::shift},
    {"<<=", ">>=", Mutator::shift},    {">>=", "<<=", Mutator::shift}};

// To exchange one of these for another changes the precedence.
constexpr bool is_loose(std::string_view name) {
  return name == "&" || name == "|" || name == "^" || name == "&&" || name == "||";
}

}  // namespace manx::mutate
