#include "tools/fake/interfaces.hpp"

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace manx::fake {
namespace {

bool is_final(CXCursor cursor) {
  return std::ranges::any_of(clang::children(cursor),
                             [](CXCursor child) { return child.kind == CXCursor_CXXFinalAttr; });
}

// One override serves the methods of all bases that have its name and parameters.
std::string override_key(CXCursor method) {
  std::string key = clang::spelling(method);
  const CXType type = clang_getCanonicalType(clang_getCursorType(method));
  for (int index = 0; index < clang_getNumArgTypes(type); ++index)
    key += ',' + clang::spelling(clang_getArgType(type, static_cast<unsigned>(index)));
  const std::string qualifiers = qualifiers_of(method);
  return key + ')' + std::string(trim(std::string_view(qualifiers).substr(0, qualifiers.find("noexcept"))));
}

void add_methods(CXCursor type, std::set<std::string>& seen, VirtualMethods& found) {
  const std::vector<CXCursor> members = clang::children(type);
  for (const CXCursor member : members) {
    const bool is_method = member.kind == CXCursor_CXXMethod || member.kind == CXCursor_ConversionFunction;
    if (is_method && clang_CXXMethod_isVirtual(member) != 0 && seen.insert(override_key(member)).second &&
        !is_final(member))
      found.methods.push_back(member);
  }
  for (const CXCursor member : members) {
    if (member.kind != CXCursor_CXXBaseSpecifier) continue;
    const CXCursor base = clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(member)));
    if (clang::children(base).empty() && clang_CXXRecord_isAbstract(base) != 0)
      found.unread_base = clang::spelling(member);
    add_methods(base, seen, found);
  }
}

}  // namespace

VirtualMethods virtual_methods_of(CXCursor type) {
  VirtualMethods found;
  std::set<std::string> seen;
  if (!is_final(type)) add_methods(type, seen, found);
  return found;
}

std::string qualifiers_of(CXCursor method) {
  const CXRefQualifierKind reference = clang_Type_getCXXRefQualifier(clang_getCursorType(method));
  std::string text = clang_CXXMethod_isConst(method) != 0 ? " const" : "";
  // libclang has no question for volatile, nor for the value of a noexcept.
  const std::string type = clang::spelling(clang_getCanonicalType(clang_getCursorType(method)));
  if (contains(type.substr(type.rfind(')')), "volatile")) text += " volatile";
  if (reference != CXRefQualifier_None) text += reference == CXRefQualifier_LValue ? " &" : " &&";
  if (type.ends_with("noexcept")) text += " noexcept";
  return std::string(trim(text));
}

}  // namespace manx::fake
