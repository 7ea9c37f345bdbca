// reference_graph.hpp: which functions and variables of a link refer to which, from the objects' relocations.
#pragma once
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "linker/object_file.hpp"

namespace manx::unity {

// The objects must outlive it.
class ReferenceGraph {
 public:
  // A definition, a section whose contents have no symbol, or a symbol that no object defines.
  using Node = const linking::ObjectSymbol*;
  using Nodes = std::unordered_set<Node>;
  struct Reference {
    Node other;
    bool is_call;  // otherwise the address is taken
  };

  explicit ReferenceGraph(const std::vector<const linking::ObjectFile*>& objects);

  [[nodiscard]] const std::vector<Reference>& used_by(Node node) const;
  [[nodiscard]] const std::vector<Reference>& users_of(Node node) const;
  [[nodiscard]] const linking::ObjectFile* object_of(Node node) const;  // null if it uses nothing
  [[nodiscard]] bool has_global_starting(const std::string& prefix) const;

  // The functions that use a symbol which `is_goal` accepts, directly or through others that `may_pass`
  // accepts.
  [[nodiscard]] Nodes reaching(const std::function<bool(std::string_view)>& is_goal,
                               const std::function<bool(Node)>& may_pass) const;

 private:
  void read(const linking::ObjectFile& object);

  struct Links {
    const linking::ObjectFile* object = nullptr;
    std::vector<Reference> used;
    std::vector<Reference> users;
  };
  [[nodiscard]] const Links& links_of(Node node) const;

  std::map<std::string_view, Node> globals_;
  std::unordered_map<Node, Links> links_;
};

}  // namespace manx::unity
