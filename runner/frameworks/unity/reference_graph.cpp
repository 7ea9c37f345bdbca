#include "frameworks/unity/reference_graph.hpp"

#include <gelf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "processor/family.hpp"

namespace manx::unity {
namespace {

// What the symbols of one object say about one of its sections.
struct SectionSymbols {
  ReferenceGraph::Node whole = nullptr;
  std::vector<ReferenceGraph::Node> parts;

  [[nodiscard]] ReferenceGraph::Node at(uint64_t offset, const ProcessorFamily& family) const {
    const auto found = std::ranges::find_if(parts, [&](ReferenceGraph::Node part) {
      return offset - (part->value & ~(part->is_function ? family.function_flags : 0)) < part->size;
    });
    return found != parts.end() ? *found : whole;
  }
};

std::vector<GElf_Rel> relocations_in(Elf_Scn* table) {
  std::vector<GElf_Rel> relocations;
  Elf_Data* data = elf_getdata(table, nullptr);
  GElf_Rela with_addend;
  for (GElf_Rel entry;; relocations.push_back(entry)) {
    const auto index = static_cast<int>(relocations.size());
    if (gelf_getrela(data, index, &with_addend) != nullptr) {
      entry = {with_addend.r_offset, with_addend.r_info};
    } else if (gelf_getrel(data, index, &entry) == nullptr) {
      return relocations;
    }
  }
}

}  // namespace

ReferenceGraph::ReferenceGraph(const std::vector<const linking::ObjectFile*>& objects) {
  for (const linking::ObjectFile* object : objects) {
    for (const auto& [name, index] : object->globals) {
      const Node symbol = &object->symbols[index];
      Node& known = globals_.try_emplace(symbol->name, symbol).first->second;
      if (symbol->is_defined() && (!known->is_defined() || known->is_weak)) known = symbol;
    }
  }
  for (const linking::ObjectFile* object : objects) {
    if (object->kind == linking::ObjectFile::Kind::object) read(*object);
  }
}

void ReferenceGraph::read(const linking::ObjectFile& object) {
  std::unordered_map<std::string_view, SectionSymbols> sections;
  for (const linking::ObjectSymbol& symbol : object.symbols) {
    if (symbol.size != 0) sections[symbol.section].parts.push_back(&symbol);
    if (symbol.name.empty() && symbol.is_defined()) sections[symbol.section].whole = &symbol;
  }
  const auto resolve = [&](const linking::ObjectSymbol& symbol) -> Node {
    if (!symbol.is_local) return globals_.at(symbol.name);
    if (symbol.size != 0) return &symbol;
    const SectionSymbols& section = sections[symbol.section];
    return section.parts.size() == 1 ? section.parts[0] : section.whole;
  };
  std::string bytes = object.bytes;
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(bytes.data(), bytes.size()), elf_end);
  GElf_Ehdr file{};
  gelf_getehdr(elf.get(), &file);
  const ProcessorFamily* family = find_family(file.e_machine);
  if (family == nullptr) return;
  size_t names = 0;
  elf_getshdrstrndx(elf.get(), &names);
  for (Elf_Scn* table = nullptr; (table = elf_nextscn(elf.get(), table)) != nullptr;) {
    GElf_Shdr header{};
    gelf_getshdr(table, &header);
    if (header.sh_type != SHT_REL && header.sh_type != SHT_RELA) continue;
    if (gelf_getshdr(elf_getscn(elf.get(), header.sh_info), &header) == nullptr) continue;
    const char* name = elf_strptr(elf.get(), names, header.sh_name);
    if ((header.sh_flags & SHF_ALLOC) == 0 || name == nullptr || is_unwind_section(name)) continue;
    const bool is_code = (header.sh_flags & SHF_EXECINSTR) != 0 && header.sh_offset <= bytes.size();
    for (const GElf_Rel& relocation : relocations_in(table)) {
      if (GELF_R_SYM(relocation.r_info) >= object.symbols.size()) continue;
      const Node from = sections[name].at(relocation.r_offset, *family);
      const Node to = resolve(object.symbols[GELF_R_SYM(relocation.r_info)]);
      if (from == nullptr || to == nullptr || from == to) continue;
      const bool calls =
          is_code && family->is_call({file.e_machine, static_cast<uint32_t>(GELF_R_TYPE(relocation.r_info)),
                                      relocation.r_offset, std::string_view(bytes).substr(header.sh_offset)});
      links_[from].object = &object;
      links_[from].used.push_back({to, calls});
      links_[to].users.push_back({from, calls});
    }
  }
}

const ReferenceGraph::Links& ReferenceGraph::links_of(Node node) const {
  static const Links none;
  const auto found = links_.find(node);
  return found != links_.end() ? found->second : none;
}

const std::vector<ReferenceGraph::Reference>& ReferenceGraph::used_by(Node node) const {
  return links_of(node).used;
}

const std::vector<ReferenceGraph::Reference>& ReferenceGraph::users_of(Node node) const {
  return links_of(node).users;
}

const linking::ObjectFile* ReferenceGraph::object_of(Node node) const { return links_of(node).object; }

bool ReferenceGraph::has_global_starting(const std::string& prefix) const {
  const auto found = globals_.lower_bound(prefix);
  return found != globals_.end() && found->first.starts_with(prefix);
}

ReferenceGraph::Nodes ReferenceGraph::reaching(const std::function<bool(std::string_view)>& is_goal,
                                               const std::function<bool(Node)>& may_pass) const {
  std::vector<Node> waiting;
  for (const auto& [name, symbol] : globals_) {
    if (is_goal(name)) waiting.push_back(symbol);
  }
  Nodes found;
  while (!waiting.empty()) {
    const Node next = waiting.back();
    waiting.pop_back();
    for (const auto& [user, calls] : users_of(next)) {
      if (user->is_function && found.insert(user).second && may_pass(user)) waiting.push_back(user);
    }
  }
  return found;
}

}  // namespace manx::unity
