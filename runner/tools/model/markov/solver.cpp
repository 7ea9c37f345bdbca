#include "tools/model/markov/solver.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/LU>
#include <Eigen/OrderingMethods>
#include <Eigen/SparseLU>
#include <algorithm>
#include <array>
#include <unsupported/Eigen/SpecialFunctions>
#include <utility>

#include "support/error.hpp"
#include "tools/model/usage/long_work.hpp"

namespace manx::model {
namespace {

using Sparse = Eigen::SparseMatrix<double>;
using Vector = Eigen::VectorXd;

// Multiplications that take no time to speak of.
constexpr double little_work = 2e8;

// Iteration ends within so many rounds on most graphs that are too well mixed for elimination.
constexpr int usual_rounds = 100;

// Even a dense matrix of this size is soon eliminated.
constexpr int few_nodes = 2000;

constexpr double max_expected_length = 1e10;

// The share of all cases that rounding may lose or invent.
constexpr double max_lost_share = 1e-6;

// Each level of a breadth-first search parts the graph, so elimination needs at most a dense block for each.
double elimination_work(const Sparse& matrix, const Sparse& transposed) {
  std::vector<bool> is_seen(static_cast<size_t>(matrix.rows()));
  is_seen[0] = true;
  double work = 0;
  for (std::vector<Eigen::Index> level{0}, next; !level.empty(); level = std::exchange(next, {})) {
    work += std::pow(static_cast<double>(level.size()), 3);
    for (const Eigen::Index node : level) {
      for (const Sparse* side : {&matrix, &transposed}) {
        for (Sparse::InnerIterator entry(*side, node); entry; ++entry) {
          if (!is_seen[static_cast<size_t>(entry.row())]) next.push_back(entry.row());
          is_seen[static_cast<size_t>(entry.row())] = true;
        }
      }
    }
  }
  return work;
}

InputError endless_error(Place place) {
  return {place, "a case of this model is too unlikely to end for its figures to be worked out",
          "raise the probabilities of the arcs that lead to the end"};
}

}  // namespace

// Symmetric Gauss-Seidel, as a preconditioner. It carries a value along a whole run of states in one round.
class Sweeps {
 public:
  template <class Matrix>
  Sweeps& compute(const Matrix& matrix) {
    lower_ = matrix.template triangularView<Eigen::Lower>();
    upper_ = matrix.template triangularView<Eigen::Upper>();
    diagonal_ = lower_.diagonal();
    return *this;
  }

  [[nodiscard]] Vector solve(Vector values) const {
    lower_.triangularView<Eigen::Lower>().solveInPlace(values);
    values.array() *= diagonal_.array();
    upper_.triangularView<Eigen::Upper>().solveInPlace(values);
    return values;
  }

  static Eigen::ComputationInfo info() { return Eigen::Success; }

 private:
  Sparse lower_;
  Sparse upper_;
  Vector diagonal_;
};

class Solver::System {
 public:
  System(const Chain& chain, std::span<const double> factors, Place place)
      : place_(place), losses_(chain.node_count()) {
    const auto size = static_cast<int>(chain.node_count());
    std::vector<Eigen::Triplet<double>> entries;
    for (const Move& move : chain.moves()) {
      const double kept = move.probability * (factors.empty() ? 1 : factors[move.arc]);
      // The diagonal is summed from what leaves the node, since 1 minus a likely loop loses digits.
      entries.emplace_back(move.from, move.from, move.probability - (move.to == move.from ? kept : 0));
      if (move.to != the_end && move.to != move.from) entries.emplace_back(move.from, move.to, -kept);
      losses_[move.from] += move.probability - (move.to == the_end ? 0 : kept);
    }
    matrices_[0].resize(size, size);
    matrices_[0].setFromTriplets(entries.begin(), entries.end());
    matrices_[1] = matrices_[0].transpose();
    const double work = elimination_work(matrices_[0], matrices_[1]);
    if (work < little_work) {
      factorize();
      return;
    }
    max_rounds_ = static_cast<int>(std::min(work / round_work() / 10, 5000.0));
    for (size_t side = 0; side < 2; ++side)
      iterations_[side].setTolerance(1e-14).setMaxIterations(usual_rounds).compute(matrices_[side]);
  }

  std::vector<double> solve(const Vector& right, bool is_transposed) {
    Vector found;
    const size_t side = is_transposed ? 1 : 0;
    if (!lu_ && !iterate(side, right, found)) {
      refuse_if_endless();
      iterations_[side].setMaxIterations(max_rounds_);
      do_long_work("solving the model's equations", [&] {
        if (!iterate(side, right, found)) factorize();
      });
    }
    if (lu_ && is_transposed) found = lu_->transpose().solve(right);
    if (lu_ && !is_transposed) found = lu_->solve(right);
    if (!found.allFinite() || found.minCoeff() < -1e-6 * (1 + found.maxCoeff())) throw endless_error(place_);
    // What starts must end. If that takes long enough, rounding leaks more than the arcs to the end do.
    if (is_transposed &&
        std::abs(found.dot(Vector::Map(losses_.data(), size())) / right.sum() - 1) > max_lost_share)
      throw endless_error(place_);
    found = found.cwiseMax(0);
    return {found.begin(), found.end()};
  }

  [[nodiscard]] Eigen::Index size() const { return matrices_[0].rows(); }
  [[nodiscard]] double work() const {
    return lu_ ? static_cast<double>(lu_->nnzL() + lu_->nnzU() + 20 * size())
               : round_work() * static_cast<double>(iterations_[1].iterations() + 1);
  }

  [[nodiscard]] std::vector<Index> elimination_order() const {
    Eigen::AMDOrdering<int>::PermutationType order;
    if (lu_ || size() <= few_nodes) Eigen::AMDOrdering<int>()(matrices_[0], order);
    return {order.indices().begin(), order.indices().end()};
  }

 private:
  [[nodiscard]] double round_work() const {
    return 5 * static_cast<double>(matrices_[0].nonZeros() + 4 * size());
  }

  bool iterate(size_t side, const Vector& right, Vector& found) {
    // A guess of zeros breaks down when the right side has one entry.
    found = iterations_[side].solveWithGuess(right, Vector::Constant(right.size(), right.mean()));
    return iterations_[side].info() == Eigen::Success &&
           (matrices_[side] * found - right).norm() <= 1e-12 * (right.norm() + found.norm());
  }

  // If no step lowers some value of the nodes by more than d on average, a case needs value / d steps to
  // bring it to 0. The chance of outlasting a few sweeps is such a value, and costs far less than
  // elimination.
  void refuse_if_endless() const {
    Vector values = Vector::Ones(size());
    for (int round = 0; round < usual_rounds; ++round) {
      const Vector drops = matrices_[0] * values;
      if (values[0] > max_expected_length * std::max(drops.maxCoeff(), 1e-14)) throw endless_error(place_);
      values -= iterations_[0].preconditioner().solve(drops);
    }
  }

  void factorize() {
    lu_ = std::make_unique<Eigen::SparseLU<Sparse>>(matrices_[0]);
    if (lu_->info() != Eigen::Success) throw endless_error(place_);
  }

  Place place_;
  int max_rounds_ = 0;
  std::vector<double> losses_;      // by node: the sum of its row
  std::array<Sparse, 2> matrices_;  // I - Q, and its transpose
  std::array<Eigen::BiCGSTAB<Sparse, Sweeps>, 2> iterations_;
  std::unique_ptr<Eigen::SparseLU<Sparse>> lu_;
};

Solver::Solver(const Model& model, std::span<const double> factors)
    : system_(std::make_unique<System>(model.chain, factors, model.states[0].place)) {}

Solver::~Solver() = default;

std::vector<double> Solver::totals_of(std::span<const double> gains) {
  return system_->solve(Vector::Map(gains.data(), system_->size()), false);
}

std::vector<double> Solver::visits_from(Index node) {
  return system_->solve(Vector::Unit(system_->size(), node), true);
}

double Solver::work() const { return system_->work(); }

std::vector<Index> Solver::elimination_order() const { return system_->elimination_order(); }

std::vector<double> solve_dense(std::span<const double> matrix, std::span<const double> right) {
  if (right.size() == 1) return {right[0] / matrix[0]};
  const auto size = static_cast<Eigen::Index>(right.size());
  const Vector found = Eigen::PartialPivLU<Eigen::MatrixXd>(Eigen::MatrixXd::Map(matrix.data(), size, size))
                           .solve(Vector::Map(right.data(), size));
  return {found.begin(), found.end()};
}

double beta_quantile(double alpha, double beta, double chance) {
  double low = 0;
  double high = 1;
  for (int bit = 0; bit < 53; ++bit) {
    const double middle = (low + high) / 2;
    (Eigen::numext::betainc(alpha, beta, middle) < chance ? low : high) = middle;
  }
  return low;
}

}  // namespace manx::model
