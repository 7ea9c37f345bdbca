#include "tools/ceedling/mocks/mocked_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/ceedling/project/expansion.hpp"
#include "tools/ceedling/source/parsed.hpp"
#include "tools/fake/functions.hpp"

namespace manx::ceedling {
namespace {

using clang::spelling;
using Shape = Argument::Shape;

bool has_word(const Words& words, std::string_view word) { return std::ranges::count(words, word) != 0; }

// The project may have no bool, or one of its own.
std::string type_in_c(std::string text, CXType type) {
  if (contains(spelling(type), "_Bool")) {
    static const std::regex word(R"(\bbool\b)");
    text = std::regex_replace(text, word, "_Bool");
  }
  return text.find_first_of("([") != npos && !text.starts_with("__typeof__") ? "__typeof__(" + text + ")"
                                                                             : text;
}

std::string without_qualifiers(const std::string& type) {
  static const std::regex qualifier(R"(\b(const|volatile|restrict|__restrict)\b *)");
  return std::string(
      trim(replaced(replaced(std::regex_replace(type, qualifier, ""), " *", "*"), "_Bool", "bool")));
}

bool is_function(CXType type) {
  const CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind == CXType_FunctionProto || kind == CXType_FunctionNoProto;
}

bool is_array(CXType type) { return clang_getArrayElementType(type).kind != CXType_Invalid; }

// CMock knows a type by how it is written. So a typedef hides a pointer, and any char* is a string.
Argument describe_argument(CXCursor cursor, const std::string& parsed_type, const MockOptions& options) {
  const CXType type = clang_getCursorType(cursor);
  const CXType canonical = clang_getCanonicalType(type);
  const std::string text = spelling(type);
  Argument argument{spelling(cursor), type_in_c(parsed_type, type), without_qualifiers(text)};
  argument.is_struct = canonical.kind == CXType_Record;
  argument.is_whole_number = (canonical.kind >= CXType_Bool && canonical.kind <= CXType_LongLong) ||
                             canonical.kind == CXType_Enum || canonical.kind == CXType_Pointer;
  argument.is_const = clang_isConstQualifiedType(type) != 0;
  const bool is_written_as_array = text.ends_with(']') && is_array(canonical);
  if (!is_written_as_array && (is_array(canonical) || is_function(type))) {
    argument.type = fmt::format("__typeof__((void)0, *(__typeof__({})*)0)", text);
    argument.shape = Shape::address;
  }
  if (const auto element = options.treat_as_array.find(argument.written);
      element != options.treat_as_array.end()) {
    argument.pointee = element->second;
    argument.shape = Shape::pointer;
    argument.written = element->second + '*';
    return argument;
  }
  if (!is_written_as_array && (!contains(text, "*") || canonical.kind != CXType_Pointer)) return argument;

  CXType pointee = is_written_as_array ? type : clang_getPointeeType(type);
  if (is_function(pointee) && contains(text, "(")) {
    argument.shape = Shape::address;
    return argument;
  }
  argument.is_const = clang_isConstQualifiedType(is_written_as_array ? canonical : pointee) != 0;
  argument.shape = !is_written_as_array && contains(text, "[") ? Shape::pointer_to_array : Shape::pointer;
  while (is_written_as_array && is_array(pointee)) pointee = clang_getArrayElementType(pointee);
  argument.pointee = type_in_c(spelling(pointee), pointee);
  argument.written = without_qualifiers(spelling(pointee)) + '*';
  if (argument.written == "char*" || argument.written.ends_with(" char*")) argument.shape = Shape::string;
  argument.pointee_bytes = clang_Type_getSizeOf(pointee);
  // CMock's code would not compile for a pointer to an incomplete type.
  if (clang_getCanonicalType(pointee).kind != CXType_Void && argument.pointee_bytes < 0)
    argument.pointee = "";
  return argument;
}

// How well the name of a pointer fits that of a size, such as "data" and "data_len".
int likeness(const std::string& pointer, const std::string& size, const MockOptions& options) {
  for (const std::string_view word : split(options.size_names, "|")) {
    const std::string after = fmt::format("_{}", word);
    const std::string before = fmt::format("{}_", word);
    for (const std::string& root : {size.ends_with(after) ? size.substr(0, size.size() - after.size()) : "",
                                    size.starts_with(before) ? size.substr(before.size()) : ""}) {
      if (root.empty()) continue;
      if (root == pointer) return 10;
      if (pointer.starts_with(root) || root.starts_with(pointer)) return 7;
      if (contains(pointer, root) || contains(root, pointer)) return 5;
    }
  }
  return 0;
}

void pair_sizes(std::vector<Argument>& arguments, const MockOptions& options) {
  for (size_t size = 0; size < arguments.size(); ++size) {
    const std::string& name = arguments[size].name;
    if (!has_word(options.size_types, arguments[size].written) || !std::regex_search(name, options.size_name))
      continue;
    Argument* best = nullptr;
    int most = 0;
    for (size_t index = 0; index < arguments.size(); ++index) {
      Argument& pointer = arguments[index];
      if (!pointer.has_elements() || (!options.is_2_7 && pointer.shape == Shape::string)) continue;
      const int score = (index + 1 == size ? 2 : 0) +
                        (options.is_2_7 ? likeness(lower_case(pointer.name), lower_case(name), options) : 0);
      if (score > most) best = &pointer;
      most = std::max(most, score);
    }
    if (best != nullptr) best->size_argument = size;
  }
}

MockedFunction describe_function(const fake::Function& parsed, const MockOptions& options) {
  MockedFunction function{parsed.name, type_in_c(parsed.result, clang_getCursorResultType(parsed.cursor))};
  int unnamed = 0;
  for (const fake::Parameter& parameter : parsed.parameters) {
    const CXCursor cursor =
        clang_Cursor_getArgument(parsed.cursor, static_cast<unsigned>(function.arguments.size()));
    Argument& argument = function.arguments.emplace_back(describe_argument(cursor, parameter.type, options));
    if (argument.name.empty()) argument.name = fmt::format("cmock_arg{}", ++unnamed);
    // Clang gives these one name, and CMock compares only 32 bits of the shorter.
    if (argument.written.starts_with("unsigned long") && has_word(tokens_of(cursor), "int"))
      argument.written = replaced(argument.written, "long", "long int");
  }
  function.is_variadic = clang_Cursor_isVariadic(parsed.cursor) != 0 && !function.arguments.empty();
  pair_sizes(function.arguments, options);
  return function;
}

bool is_inline(CXCursor function) { return clang_Cursor_isFunctionInlined(function) != 0; }

bool is_mocked(const fake::Function& function, std::string_view text, const MockOptions& options) {
  const CXCursor cursor = function.cursor;
  if (function.obstacle.starts_with("a type")) return false;
  if (is_inline(cursor)) return options.mocks_inlines;
  if (clang_getCursorLinkage(cursor) != CXLinkage_External) return false;
  // Without its preprocessor, Ceedling does not see an extern that a macro writes.
  const bool is_extern = clang_Cursor_getStorageClass(cursor) == CX_SC_Extern &&
                         (options.reads_expanded_text || has_word(tokens_of(cursor), "extern"));
  if (is_extern && !options.mocks_externs) return false;
  // Projects use :strippables to take whole functions out.
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  const size_t start = std::min(clang::locate(clang_getRangeStart(extent)).offset, text.size());
  std::string declaration(text.substr(start, clang::locate(clang_getRangeEnd(extent)).offset + 1 - start));
  if (!contains(declaration, function.name)) return true;
  for (const std::regex& pattern : options.strippables)
    declaration = std::regex_replace(declaration, pattern, "$1");
  return contains(declaration, function.name);
}

// Each inline function becomes a prototype, and all else keeps its line.
std::string without_inlines(const clang::Unit& unit, const std::string& path, std::string_view text,
                            const std::vector<MockedFunction>& functions) {
  std::string result;
  size_t done = 0;
  std::set<std::string> inlined;
  const std::vector<CXCursor> cursors = clang::children(unit.root());
  for (const CXCursor cursor : cursors) {
    if (cursor.kind == CXCursor_FunctionDecl && is_inline(cursor)) inlined.insert(spelling(cursor));
  }
  for (const CXCursor cursor : cursors) {
    if (cursor.kind != CXCursor_FunctionDecl || !inlined.contains(spelling(cursor))) continue;
    const auto function = std::ranges::find(functions, spelling(cursor), &MockedFunction::name);
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const clang::Location start = clang::locate(clang_getRangeStart(extent));
    if (function == functions.end() || start.file != path) continue;
    const size_t first = std::max(done, start.offset);
    const size_t end = std::max(first, clang::locate(clang_getRangeEnd(extent)).offset);
    result += text.substr(done, first - done);
    result += function->prototype() + (clang_isCursorDefinition(cursor) != 0 ? ";" : "");
    result.append(static_cast<size_t>(std::ranges::count(text.substr(first, end - first), '\n')), '\n');
    done = end;
  }
  return done == 0 ? "" : result.append(text.substr(done));
}

// Each is a macro UNITY_TEST_ASSERT_EQUAL_type, with one parameter more if it ends in _ARRAY.
void find_helper_assertions(const clang::Unit& unit, const MockOptions& options, MockedHeader& header) {
  constexpr std::string_view start = "UNITY_TEST_ASSERT_EQUAL_";
  for (const std::string& helper : options.helpers) {
    for (const CXCursor cursor : clang::children(unit.root())) {
      if (cursor.kind != CXCursor_MacroDefinition) continue;
      const std::string name = spelling(cursor);
      CXFile file = nullptr;
      clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
      if (!name.starts_with(start) ||
          clang_File_isEqual(file, clang_getFile(unit.get(), helper.c_str())) == 0)
        continue;
      const Words tokens = tokens_of(cursor);
      const auto commas = std::count(tokens.begin(), std::ranges::find(tokens, ")"), ",");
      if (commas == (contains(name, "_ARRAY") ? 4 : 3))
        header.helper_assertions[replaced(name.substr(start.size()), "_ARRAY", "*")] =
            name.substr(start.size());
    }
  }
}

}  // namespace

std::string MockedFunction::parameters() const {
  Words parts;
  for (const Argument& argument : arguments)
    parts.push_back(fmt::format("{} manx_{}", argument.type, parts.size()));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string MockedFunction::prototype() const {
  return fmt::format("{} ({})({}{})", result, name, arguments.empty() ? "void" : parameters(),
                     is_variadic ? ", ..." : "");
}

MockedHeader read_mocked_header(const std::string& path, const Words& flags, const MockOptions& options) {
  const std::string source =
      std::string(library_includes) + include_lines(options.before_header) + options.lines_around(path);
  const std::string name = "/manx mocks/mock.c";
  CXUnsavedFile file{name.c_str(), source.data(), source.size()};
  const clang::Unit unit(name, flags, {&file, 1},
                         options.mocks_inlines ? 0 : CXTranslationUnit_SkipFunctionBodies);
  const std::string text = clang::read_source(path);
  MockedHeader header{.inputs = files_read(unit), .lookups = lookups_of(unit)};
  // The compiler judges the rest, such as a chip's assembly code in a function that is never called.
  bool is_misread = false;
  for (const fake::Function& function : fake::functions_of(unit, path, false)) {
    if (!is_mocked(function, text, options)) continue;
    is_misread |= clang_isInvalidDeclaration(function.cursor) != 0;
    header.functions.push_back(describe_function(function, options));
  }
  unit.refuse_errors(
      "a mocked header must compile alone, or after the :includes of :cmock", [&](CXDiagnostic error) {
        return is_misread || contains(clang::take(clang_getDiagnosticSpelling(error)), "file not found");
      });
  if (header.functions.empty() && options.needs_prototypes) {
    throw InputError({shown_path(path)},
                     "the header declares no function to mock, and :when_no_prototypes is :error",
                     "include the header itself in the test");
  }
  find_helper_assertions(unit, options, header);
  if (options.mocks_inlines) header.without_inlines = without_inlines(unit, path, text, header.functions);
  return header;
}

}  // namespace manx::ceedling
