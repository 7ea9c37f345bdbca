#include "tools/model/markov/near_visits.hpp"

#include <algorithm>

namespace manx::model {

std::optional<NearVisits> NearVisits::find(const Chain& chain, std::span<const Index> order,
                                           double max_work) {
  NearVisits near;
  near.ranks_.resize(order.size());
  near.nodes_.resize(order.size());
  for (Index rank = 0; rank < order.size(); ++rank) near.ranks_[order[rank]] = rank;
  if (!near.link_nodes(chain, max_work)) return std::nullopt;
  near.add_probabilities(chain);
  for (Node& node : near.nodes_) near.remove(node);
  for (size_t rank = order.size(); rank-- > 0;) near.restore(near.nodes_[rank]);
  return near;
}

std::optional<double> NearVisits::between(Index start, Index node) const {
  const auto [first, second] = std::minmax(ranks_[start], ranks_[node]);
  if (first == second) return nodes_[first].stay;
  const auto link = std::ranges::lower_bound(nodes_[first].links, second, {}, &Link::rank);
  if (link == nodes_[first].links.end() || link->rank != second) return std::nullopt;
  return first == ranks_[start] ? link->out : link->in;
}

// Removing a node joins all its neighbours. The first of them to go hands that on to the others.
bool NearVisits::link_nodes(const Chain& chain, double max_work) {
  std::vector<std::vector<Index>> neighbours(nodes_.size());
  for (const Move& move : chain.moves()) {
    if (move.to == the_end || move.to == move.from) continue;
    const auto [first, second] = std::minmax(ranks_[move.from], ranks_[move.to]);
    neighbours[first].push_back(second);
  }
  std::vector<double> sweeps(nodes_.size());  // by rank: how often its links are passed through
  double work = 0;
  for (size_t rank = 0; rank < nodes_.size(); ++rank) {
    std::vector<Index> own = std::move(neighbours[rank]);
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    work += sweeps[rank] * static_cast<double>(own.size());
    if (work > max_work) return false;
    if (own.empty()) continue;
    neighbours[own[0]].insert(neighbours[own[0]].end(), own.begin() + 1, own.end());
    nodes_[rank].links.reserve(own.size());
    for (const Index other : own) {
      nodes_[rank].links.push_back({other});
      ++sweeps[other];
    }
  }
  return true;
}

void NearVisits::add_probabilities(const Chain& chain) {
  for (const Move& move : chain.moves()) {
    if (move.to == the_end) nodes_[ranks_[move.from]].end += move.probability;
    if (move.to == the_end || move.to == move.from) continue;
    const auto [first, second] = std::minmax(ranks_[move.from], ranks_[move.to]);
    Link& link = *std::ranges::lower_bound(nodes_[first].links, second, {}, &Link::rank);
    (first == ranks_[move.from] ? link.out : link.in) += move.probability;
  }
}

// What went through the node now goes straight on. Nothing is subtracted, so no digit is lost.
void NearVisits::remove(Node& node) {
  double leaving = node.end;
  for (const Link& link : node.links) leaving += link.out;
  node.stay = 1 / leaving;
  for (auto first = node.links.begin(); first != node.links.end(); ++first) {
    const Link through{0, first->out * node.stay, first->in * node.stay};
    nodes_[first->rank].end += through.in * node.end;
    auto across = nodes_[first->rank].links.begin();
    for (const Link& second : std::span(first + 1, node.links.end())) {
      while (across->rank != second.rank) ++across;
      across->out += through.in * second.out;
      across->in += through.out * second.in;
    }
  }
}

// The visits among its neighbours are known by now, and every way out of it or into it passes one of them.
void NearVisits::restore(Node& node) {
  const std::vector<Link>& links = node.links;
  std::vector<Link> visits(links.size());
  double arrivals = 1;
  for (size_t first = 0; first < links.size(); ++first) {
    const auto [rank, out, in] = links[first];
    double onward = visits[first].out + out * nodes_[rank].stay;
    double back = visits[first].in + in * nodes_[rank].stay;
    auto across = nodes_[rank].links.begin();
    for (size_t second = first + 1; second < links.size(); ++second) {
      while (across->rank != links[second].rank) ++across;
      onward += links[second].out * across->in;
      back += links[second].in * across->out;
      visits[second].out += out * across->out;
      visits[second].in += in * across->in;
    }
    visits[first] = {rank, onward * node.stay, back * node.stay};
    arrivals += visits[first].out * in;
  }
  node.stay *= arrivals;
  node.links = std::move(visits);
}

}  // namespace manx::model
