#include "tools/paths/source/call_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.hpp"
#include "tools/clang/parsing.hpp"
#include "tools/paths/source/declarations.hpp"
#include "tools/paths/source/syntax.hpp"

namespace manx::paths {
namespace {

bool is_built_in(CXType type) {
  while (type.kind == CXType_Pointer) type = clang_getPointeeType(type);
  return type.kind >= CXType_Void && type.kind <= CXType_LongDouble;
}

// Clang's name for it is not C++'s, and <manx/test.h> gives C this one too.
std::string portable_spelling(CXType type) {
  std::string text = clang::spelling(type);
  if (const size_t at = text.find("_Bool"); at != npos) text.replace(at, 5, "bool");
  return printable(text);
}

bool can_be_made_from_nothing(CXCursor type) {
  if (clang_CXXRecord_isAbstract(type) != 0) return false;
  bool has_constructor = false;
  for (const CXCursor part : clang::children(type)) {
    const bool is_open =
        clang_getCXXAccessSpecifier(part) == CX_CXXPublic && clang_CXXMethod_isDeleted(part) == 0;
    if (kind_of(part) == CXCursor_Destructor && !is_open) return false;
    if (kind_of(part) != CXCursor_Constructor) continue;
    if (is_open && clang_CXXConstructor_isDefaultConstructor(part) != 0) return true;
    has_constructor = true;
  }
  return !has_constructor;
}

CallForm::Argument argument_of(CXType type, bool is_cpp) {
  const CXType plain = clang_getUnqualifiedType(clang_getNonReferenceType(type));
  const CXCursor declaration = clang_getCursorDefinition(clang_getTypeDeclaration(plain));
  const std::string spelling = portable_spelling(plain);
  const bool is_scalar = value_type_of(plain).kind != ValueType::Kind::other;
  const bool can_be_made =
      is_scalar || (is_class(declaration) && (!is_cpp || can_be_made_from_nothing(declaration)));
  // Such a type has no name, or one that a variable's name would have to stand inside.
  const bool is_plain = spelling.find_first_of("([") == npos && type.kind != CXType_RValueReference;
  return {can_be_made && is_plain ? spelling : "", is_scalar};
}

}  // namespace

CallForm call_form_of(CXCursor definition, bool is_cpp) {
  CallForm form{.is_cpp = is_cpp};
  const CXType type = clang_getCanonicalType(clang_getCursorType(definition));
  bool has_plain_types = is_built_in(clang_getResultType(type)) && clang_isFunctionTypeVariadic(type) == 0;
  std::vector<std::string> types;
  for (int index = 0; index < clang_getNumArgTypes(type); ++index) {
    const CXType parameter = clang_getArgType(type, static_cast<unsigned>(index));
    form.arguments.push_back(argument_of(parameter, is_cpp));
    has_plain_types &= is_built_in(parameter);
    types.push_back(portable_spelling(parameter));
  }
  const CXCursor scope = clang_getCursorSemanticParent(definition);
  const bool is_hidden = is_class(scope) && clang_getCXXAccessSpecifier(definition) != CX_CXXPublic;
  form.needs_object = is_class(scope) && clang_CXXMethod_isStatic(definition) == 0 &&
                      kind_of(definition) != CXCursor_Constructor;
  const std::string declared_in = clang::locate(clang_getCanonicalCursor(definition)).file;
  const bool can_be_called =
      (kind_of(definition) == CXCursor_FunctionDecl || kind_of(definition) == CXCursor_CXXMethod) &&
      !is_hidden && !is_in_template(definition) && (!form.needs_object || can_be_made_from_nothing(scope)) &&
      std::ranges::count(form.arguments, "", &CallForm::Argument::type) == 0;
  const bool is_external = clang_getCursorLinkage(definition) == CXLinkage_External;
  if (can_be_called && clang::is_header(declared_in) &&
      (is_external || declared_in == clang::locate(definition).file)) {
    form.header = declared_in;
  } else if (can_be_called && !is_cpp && is_external && has_plain_types) {
    form.prototype =
        fmt::format("{} {}({});", portable_spelling(clang_getResultType(type)), short_name_of(definition),
                    types.empty() ? "void" : fmt::format("{}", fmt::join(types, ", ")));
  }
  return form;
}

}  // namespace manx::paths
