#include "tools/paths/source/declarations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.hpp"
#include "tools/paths/source/syntax.hpp"

namespace manx::paths {
namespace {

Member::Kind member_kind_of(CXCursor member) {
  using enum Member::Kind;
  if (clang_CXXConstructor_isCopyConstructor(member) != 0) return copy_constructor;
  if (clang_CXXConstructor_isMoveConstructor(member) != 0) return move_constructor;
  if (clang_CXXMethod_isCopyAssignmentOperator(member) != 0) return copy_assignment;
  if (clang_CXXMethod_isMoveAssignmentOperator(member) != 0) return move_assignment;
  if (kind_of(member) == CXCursor_Constructor || clang_getTemplateCursorKind(member) == CXCursor_Constructor)
    return constructor;
  return kind_of(member) == CXCursor_Destructor ? destructor : method;
}

Member read_member(CXCursor member, const std::string& owner) {
  CXCursor* overridden = nullptr;
  unsigned overridden_count = 0;
  clang_getOverriddenCursors(member, &overridden, &overridden_count);
  clang_disposeOverriddenCursors(overridden);
  const std::string name = short_name_of(member);
  return {
      .id = id_of(member),
      .name = name,
      .signature = name + parameter_list_of(member),
      .owner = owner,
      .kind = member_kind_of(member),
      .access = std::array{"public", "public", "protected", "private"}[clang_getCXXAccessSpecifier(member)],
      .is_static = clang_CXXMethod_isStatic(member) != 0,
      .is_virtual = clang_CXXMethod_isVirtual(member) != 0,
      .is_pure = clang_CXXMethod_isPureVirtual(member) != 0,
      .is_deleted = clang_CXXMethod_isDeleted(member) != 0,
      .overrides = overridden_count != 0,
      .parameters = parameters_of(member)};
}

// libclang shows no members of an instantiation, so a base is read from its template.
CXCursor definition_of_base(CXCursor specifier) {
  const CXCursor declaration =
      clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(specifier)));
  const std::vector<CXCursor> parts = clang::children(declaration);
  return clang_getCursorDefinition(std::ranges::any_of(parts, is_function) ? declaration
                                                                           : pattern_of(declaration));
}

}  // namespace

std::string id_of(CXCursor declaration) { return clang::take(clang_getCursorUSR(declaration)); }

CXCursor pattern_of(CXCursor declaration) {
  for (CXCursor pattern;
       clang_Cursor_isNull(pattern = clang_getSpecializedCursorTemplate(declaration)) == 0 &&
       clang_equalCursors(pattern, declaration) == 0;)
    declaration = pattern;
  return declaration;
}

// The constructor of a template is spelt with the template's parameters.
std::string short_name_of(CXCursor declaration) {
  if (kind_of(declaration) == CXCursor_LambdaExpr) return "lambda";
  if (is_class(declaration) && clang_Cursor_isAnonymous(declaration) != 0) return "(unnamed)";
  const std::string name = printable(clang::spelling(declaration));
  return name.starts_with("operator") ? name : name.substr(0, name.find('<'));
}

std::string qualified_name_of(CXCursor declaration) {
  std::string name = short_name_of(declaration);
  for (CXCursor scope = declaration;
       clang_isDeclaration(kind_of(scope = clang_getCursorSemanticParent(scope))) != 0;) {
    if (const std::string part = short_name_of(scope); !part.empty()) name.insert(0, part + "::");
  }
  return name;
}

std::string parameter_list_of(CXCursor function) {
  std::vector<std::string> types;
  for (const Variable& parameter : parameters_of(function)) types.push_back(parameter.type.spelling);
  return fmt::format("({}){}", fmt::join(types, ", "),
                     clang_CXXMethod_isConst(function) != 0 ? " const" : "");
}

bool is_function(CXCursor cursor) {
  constexpr CXCursorKind kinds[] = {CXCursor_FunctionDecl,       CXCursor_CXXMethod,
                                    CXCursor_Constructor,        CXCursor_Destructor,
                                    CXCursor_ConversionFunction, CXCursor_FunctionTemplate};
  return std::ranges::count(kinds, kind_of(cursor)) != 0;
}

bool is_class(CXCursor cursor) {
  constexpr CXCursorKind kinds[] = {CXCursor_ClassDecl, CXCursor_StructDecl, CXCursor_UnionDecl,
                                    CXCursor_ClassTemplate, CXCursor_ClassTemplatePartialSpecialization};
  return std::ranges::count(kinds, kind_of(cursor)) != 0;
}

bool is_in_template(CXCursor declaration) {
  for (; clang_isDeclaration(kind_of(declaration)) != 0;
       declaration = clang_getCursorSemanticParent(declaration)) {
    if (clang_getTemplateCursorKind(declaration) != CXCursor_NoDeclFound) return true;
  }
  return false;
}

std::string exception_type_of(CXType type) {
  const CXType plain = clang_getUnqualifiedType(clang_getNonReferenceType(type));
  const std::string canonical = clang::spelling(clang_getUnqualifiedType(clang_getCanonicalType(plain)));
  return printable(contains(canonical, "type-parameter") ? clang::spelling(plain) : canonical);
}

ValueType value_type_of(CXType written) {
  using enum ValueType::Kind;
  ValueType value{.spelling = printable(clang::spelling(written))};
  const CXType type = clang_getCanonicalType(clang_getNonReferenceType(written));
  const CXType target =
      type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
  const CXCursor declaration = clang_getTypeDeclaration(type.kind == CXType_Pointer ? target : type);
  if (is_class(declaration)) value.class_id = id_of(pattern_of(declaration));
  if (type.kind == CXType_Bool) {
    value.kind = boolean;
  } else if (type.kind >= CXType_Char_U && type.kind <= CXType_LongLong && clang_Type_getSizeOf(type) <= 8) {
    const Integer count = Integer{1} << (8 * clang_Type_getSizeOf(type));
    value.kind = integer;
    value.least = type.kind >= CXType_Char_S ? -count / 2 : 0;
    value.most = value.least + count - 1;
  } else if (type.kind >= CXType_Float && type.kind <= CXType_LongDouble) {
    value.kind = real;
  } else if (type.kind == CXType_Enum) {
    value.kind = enumeration;
    value.least = INT64_MIN;
    for (const CXCursor part : clang::children(declaration)) {
      if (kind_of(part) == CXCursor_EnumConstantDecl)
        value.enumerators.emplace_back(short_name_of(part), clang_getEnumConstantDeclValue(part));
    }
  } else if (target.kind != CXType_Invalid) {
    const bool is_char = target.kind == CXType_Char_S || target.kind == CXType_Char_U;
    value.kind = is_char && contains(clang::spelling(type), "const char") ? text : pointer;
  }
  return value;
}

std::vector<Variable> parameters_of(CXCursor function) {
  std::vector<Variable> parameters;
  for (const CXCursor part : clang::children(function)) {
    if (kind_of(part) == CXCursor_ParmDecl)
      parameters.push_back({short_name_of(part), value_type_of(clang_getCursorType(part))});
  }
  return parameters;
}

Class read_class(CXCursor definition) {
  Class type{id_of(definition), qualified_name_of(definition), "", clang::locate(definition).line,
             is_in_template(definition)};
  std::vector classes{definition};
  for (size_t index = 0; index < classes.size(); ++index) {
    const std::string owner = qualified_name_of(classes[index]);
    for (const CXCursor part : clang::children(classes[index])) {
      if (is_function(part))
        (index == 0 ? type.members : type.members_of_bases).push_back(read_member(part, owner));
      if (kind_of(part) != CXCursor_CXXBaseSpecifier) continue;
      if (index == 0) type.bases.push_back(printable(clang::spelling(clang_getCursorType(part))));
      const CXCursor base = definition_of_base(part);
      if (is_class(base) && id_of(base) != type.id && type.base_ids.insert(id_of(base)).second)
        classes.push_back(base);
    }
  }
  // Under a base that depends on a template's parameters, Clang cannot yet know what is overridden.
  for (Member& member : type.members) {
    member.overrides |=
        type.is_template && std::ranges::any_of(type.members_of_bases, [&](const Member& it) {
          return it.is_virtual && it.name == member.name && it.parameters.size() == member.parameters.size();
        });
  }
  return type;
}

}  // namespace manx::paths
