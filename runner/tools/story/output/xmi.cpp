#include "tools/story/output/xmi.hpp"

#include <fmt/format.h>

#include <set>

#include "support/text.hpp"
#include "tools/story/output/xml.hpp"

namespace manx::story {
namespace {

// It stays the same from one iteration to the next, so that a tool can merge them.
std::string xmi_id(std::string_view key) { return fmt::format("_{:016x}", stable_hash(0, key)); }

class XmiWriter {
 public:
  std::string write(const FunctionalModel& model) {
    const pugi::xml_node root = add_element(document_, "xmi:XMI",
                                            {{"xmi:version", "2.1"},
                                             {"xmlns:xmi", "http://schema.omg.org/spec/XMI/2.1"},
                                             {"xmlns:uml", "http://schema.omg.org/spec/UML/2.1"}});
    package_ = add(root, "uml:Model", "Model", "model", "Functional model");
    for (const Fact* noun : model.facts_of_kind(FactKind::noun)) {
      const pugi::xml_node owner = add(package_, "packagedElement", "Class", noun->key(), noun->subject);
      for (const Fact* member : model.members_of(noun->subject)) add_member(owner, *member);
    }
    return xml_declaration + text_of(document_);
  }

 private:
  static pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& type,
                            const std::string& key, const std::string& name) {
    return add_element(parent, tag, {{"xmi:type", "uml:" + type}, {"xmi:id", xmi_id(key)}, {"name", name}});
  }

  static void refer(pugi::xml_node element, const char* attribute, const std::string& key) {
    element.append_attribute(attribute) = xmi_id(key).c_str();
  }

  void add_member(pugi::xml_node owner, const Fact& fact) {
    if (fact.kind == FactKind::relationship) return add_association(fact);
    const std::string key = fact.key();
    if (fact.kind == FactKind::attribute)
      return set_type(add(owner, "ownedAttribute", "Property", key, fact.name), key, fact.values);
    const pugi::xml_node operation = add(owner, "ownedOperation", "Operation", key, fact.name);
    for (const auto& [name, values] : fact.parameters)
      set_type(add(operation, "ownedParameter", "Parameter", key + '.' + name, name), key + '.' + name,
               values);
  }

  void set_type(pugi::xml_node element, const std::string& key, const ValueSet& values) {
    const std::string type = values.type();
    if (values.is_enumeration()) {
      const pugi::xml_node words =
          add(package_, "packagedElement", "Enumeration", "words " + key, key.substr(key.find(' ') + 1));
      for (const std::string& word : values.words)
        add(words, "ownedLiteral", "EnumerationLiteral", key + '=' + word, word);
      refer(element, "type", "words " + key);
    } else if (!type.empty()) {
      // A concept's name has no capitals.
      const bool is_primitive = type != lower_case(type);
      if (is_primitive && primitives_.insert(type).second)
        add(package_, "packagedElement", "PrimitiveType", type, type);
      refer(element, "type", is_primitive ? type : Fact{FactKind::noun, type}.key());
    }
  }

  void add_association(const Fact& fact) {
    const std::string key = fact.key();
    pugi::xml_node association = add(package_, "packagedElement", "Association", key, fact.name);
    association.append_attribute("memberEnd") = (xmi_id(key + " from") + ' ' + xmi_id(key + " to")).c_str();
    refer(association, "navigableOwnedEnd", key + " to");
    const auto add_end = [&](const std::string& end_key, const std::string& name, const std::string& noun) {
      const pugi::xml_node end = add(association, "ownedEnd", "Property", end_key, name);
      refer(end, "type", Fact{FactKind::noun, noun}.key());
      refer(end, "association", key);
      return end;
    };
    add_end(key + " from", fact.subject == fact.object ? "owner" : fact.subject, fact.subject);
    const pugi::xml_node target = add_end(key + " to", fact.object, fact.object);
    if (!fact.has_many) return;
    add(target, "lowerValue", "LiteralInteger", key + " least", "").append_attribute("value") = 0;
    add(target, "upperValue", "LiteralUnlimitedNatural", key + " most", "").append_attribute("value") = "*";
  }

  pugi::xml_document document_;
  pugi::xml_node package_;
  std::set<std::string> primitives_;
};

}  // namespace

std::string model_xmi(const FunctionalModel& model) { return XmiWriter().write(model); }

}  // namespace manx::story
