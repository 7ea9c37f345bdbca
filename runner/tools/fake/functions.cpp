#include "tools/fake/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"
#include "tools/fake/interfaces.hpp"

namespace manx::fake {
namespace {

using clang::spelling;

// <manx/detail/parameter_lists.h> sets these.
constexpr size_t max_parameters = 15;
constexpr size_t max_parameters_before_dots = 8;

// As both C and C++ spell it.
std::string portable(std::string_view type) {
  std::string text;
  for (size_t at = 0; at < type.size();) {
    const std::string_view word = is_word_byte(type[at]) ? word_at(type, at) : type.substr(at, 1);
    text += word == "_Bool" ? "bool" : word == "restrict" ? "__restrict" : word;
    at += word.size();
  }
  return text;
}

// One argument of a macro, which starts with a word.
std::string enclosed(const std::string& type) {
  return type.find_first_of("([,") != std::string::npos || type.starts_with(':') ? "__typeof__(" + type + ")"
                                                                                 : type;
}

// An array's size may name another parameter, or be `static`.
std::string parameter_type(CXType type) {
  const CXType element = clang_getArrayElementType(type);
  if (element.kind != CXType_Invalid) {
    const std::string whole = spelling(type);
    const std::string name = portable(spelling(element));
    // An array holds the qualifiers of its elements.
    const bool adds_const = whole.starts_with("const ") && !name.starts_with("const ");
    return (adds_const ? "const " : "") + enclosed(name) + " *";
  }
  const std::string name = portable(spelling(type));
  return contains(name, "<") ? enclosed(name) : name;
}

std::string_view obstacle_of_type(CXType type, bool is_cpp) {
  const CXType canonical = clang_getCanonicalType(type);
  const CXType element = clang_getArrayElementType(canonical);
  const CXType pointee = clang_getPointeeType(canonical);
  if (contains(spelling(type), "(unnamed") || contains(spelling(type), "(anonymous"))
    return "a type has no name";
  if (element.kind == CXType_VariableArray || pointee.kind == CXType_VariableArray)
    return "a type depends on another parameter";
  if (canonical.kind == CXType_RValueReference) return "it has an rvalue reference";
  if (canonical.kind != CXType_Record) return "";
  if (clang_Type_getSizeOf(canonical) < 0) return "a type is incomplete";
  return is_cpp && clang_isPODType(canonical) == 0 ? "it passes a class by value" : "";
}

class Collector {
 public:
  Collector(const clang::Unit& unit, const std::string& header, bool is_nested)
      : header_(clang_getFile(unit.get(), header.c_str())), is_nested_(is_nested) {
    const std::vector<CXCursor> top = clang::children(unit.root());
    for (const CXCursor cursor : top) {
      if (clang_Cursor_isMacroFunctionLike(cursor) != 0) macros_.insert(spelling(cursor));
      is_cpp_ |= cursor.kind == CXCursor_MacroDefinition && spelling(cursor) == "__cplusplus";
    }
    collect(top, "");
  }

  std::vector<Function> take() { return std::move(functions_); }

 private:
  void collect(const std::vector<CXCursor>& cursors, const std::string& scope) {
    for (const CXCursor cursor : cursors) {
      if (cursor.kind == CXCursor_Namespace) {
        collect(clang::children(cursor), scope + (scope.empty() ? "" : "::") + spelling(cursor));
      } else if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl) {
        collect(clang::children(cursor), scope);
      } else if (cursor.kind == CXCursor_ClassDecl || cursor.kind == CXCursor_StructDecl) {
        if (is_wanted(cursor)) collect_class(cursor, scope, "");
      } else if (cursor.kind == CXCursor_FunctionDecl && is_wanted(cursor) &&
                 seen_.insert(clang::take(clang_getCursorUSR(cursor))).second) {
        functions_.emplace_back(describe(cursor, scope)).cursor = cursor;
      }
    }
  }

  void collect_class(CXCursor type, const std::string& scope, const std::string& outer) {
    const std::string name = spelling(type);
    if (name.empty() || !std::ranges::all_of(name, is_word_byte)) return;
    const VirtualMethods found = virtual_methods_of(type);
    std::set<std::string> aliases;
    for (const CXCursor method : found.methods) {
      Function function = signature_of(method, scope);
      function.owner = outer + name;
      function.qualifiers = qualifiers_of(method);
      const std::string stem =
          std::ranges::all_of(function.name, is_word_byte) ? function.name : "its_operator";
      function.alias = stem;
      for (int number = 2; !aliases.insert(function.alias).second; ++number)
        function.alias = fmt::format("{}_{}", stem, number);
      if (method.kind == CXCursor_ConversionFunction || function.form.starts_with("VARIADIC")) {
        function.obstacle = "it is a conversion, or variadic";
      } else if (function.parameters.size() >= max_parameters) {
        function.obstacle = fmt::format("it has {}", count_of(function.parameters.size(), "parameter"));
      }
      functions_.push_back(std::move(function));
    }
    if (!found.unread_base.empty())
      functions_.push_back({.scope = scope,
                            .name = found.unread_base,
                            .obstacle = "it is a template, so add its methods in a subclass",
                            .owner = outer + name});
    for (const CXCursor member : clang::children(type)) {
      if ((member.kind == CXCursor_ClassDecl || member.kind == CXCursor_StructDecl) &&
          clang_getCXXAccessSpecifier(member) == CX_CXXPublic)
        collect_class(member, scope, outer + name + "::");
    }
  }

  [[nodiscard]] bool is_wanted(CXCursor cursor) const {
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    CXFile file = nullptr;
    clang_getExpansionLocation(location, &file, nullptr, nullptr, nullptr);
    return clang_File_isEqual(file, header_) != 0 ||
           (is_nested_ && clang_Location_isInSystemHeader(location) == 0);
  }

  static Function signature_of(CXCursor cursor, const std::string& scope) {
    const CXType result = clang_getCursorResultType(cursor);
    const bool is_void = clang_getCanonicalType(result).kind == CXType_Void;
    const bool is_variadic = clang_Cursor_isVariadic(cursor) != 0;
    Function function{scope, spelling(cursor), is_variadic ? "VARIADIC" : "PLAIN",
                      is_void ? "void" : enclosed(portable(spelling(result)))};
    if (clang::never_returns(cursor)) function.form = is_variadic ? "VARIADIC_NORETURN" : "NORETURN";
    for (int index = 0; index < clang_Cursor_getNumArguments(cursor); ++index) {
      const CXCursor parameter = clang_Cursor_getArgument(cursor, static_cast<unsigned>(index));
      const std::string name = spelling(parameter);
      function.parameters.push_back({parameter_type(clang_getCursorType(parameter)),
                                     name.empty() ? fmt::format("argument_{}", index) : name});
    }
    return function;
  }

  Function describe(CXCursor cursor, const std::string& scope) {
    Function function = signature_of(cursor, scope);
    const bool is_variadic = clang_Cursor_isVariadic(cursor) != 0;
    const size_t count = function.parameters.size();
    function.obstacle = obstacle_of_type(clang_getCursorResultType(cursor), is_cpp_);
    for (unsigned index = 0; index < count && function.obstacle.empty(); ++index)
      function.obstacle =
          obstacle_of_type(clang_getCursorType(clang_Cursor_getArgument(cursor, index)), is_cpp_);

    if (clang_Cursor_isNull(clang_getCursorDefinition(cursor)) == 0 ||
        clang_getCursorLinkage(cursor) != CXLinkage_External) {
      function.obstacle = "the header defines it, so its callers have their own copy";
    } else if (macros_.contains(function.name)) {
      function.obstacle = "a macro of that name takes its calls";
    } else if (!std::ranges::all_of(function.name, is_word_byte) ||
               clang_getCursorAvailability(cursor) == CXAvailability_NotAvailable) {
      function.obstacle = "it is an operator, or deleted";
    } else if (count > (is_variadic ? max_parameters_before_dots : max_parameters) ||
               (is_variadic && count == 0)) {
      function.obstacle = fmt::format("it has {}", count_of(count, "named parameter"));
    } else if (function.obstacle.empty() && !names_.insert(function.name).second) {
      function.obstacle = "an earlier fake has that name";
    }
    return function;
  }

  CXFile header_;
  bool is_nested_;
  bool is_cpp_ = false;
  std::set<std::string> macros_;
  std::set<std::string> seen_;
  std::set<std::string> names_;
  std::vector<Function> functions_;
};

}  // namespace

std::vector<Function> functions_of(const clang::Unit& unit, const std::string& header, bool is_nested) {
  return Collector(unit, header, is_nested).take();
}

}  // namespace manx::fake
