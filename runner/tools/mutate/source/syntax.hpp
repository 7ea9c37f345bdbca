// syntax.hpp: what the search for mutants asks about a node.
#pragma once
#include <optional>
#include <string>

#include "tools/instrument/source_map.hpp"

namespace manx::mutate {

using instrument::Node;
using instrument::SourceMap;

enum class ValueKind : uint8_t { boolean, small_integer, integer, enumeration, real, pointer, other };

ValueKind value_kind(CXType type);
ValueKind value_kind(const Node& node);

bool is_implicit(const Node& node);

// What stands below any conversions that the compiler added, and then also below any parentheses.
const Node& written(const Node& node);
const Node& bare(const Node& node);

// Such as "+" or "<<=". Empty for a node that is no binary operator.
std::string binary_operator(const Node& node);

// Of an expression that the compiler works out, and that has no effect. A real number is cut to a whole one.
std::optional<long long> constant_value(const Node& node);

// Whether it holds a call, or stores a value.
bool has_call(const Node& node);
bool has_store(const Node& node);

// The code in a range, on one line and without comments. Empty if that would change its meaning.
std::optional<std::string> one_line(const SourceMap& source, instrument::Range range);

}  // namespace manx::mutate
