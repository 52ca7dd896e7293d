#include "doctor/least_squares.h"

#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

namespace raypick::doctor {
namespace {

constexpr int kMaxSteps = 60;
constexpr int kMaxRetries = 7;
constexpr double kDifferenceStep = 1e-7;

// Most fits are of the wrong hypothesis, so time goes on noticing that they have stopped gaining.
constexpr double kLeastGain = 0.01;
constexpr int kMaxStalls = 2;

using Matrix = std::vector<Numbers>;

double dot(const Numbers& a, const Numbers& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
Numbers solve(Matrix matrix, Numbers right) {
  const std::size_t count = right.size();
  for (std::size_t pivot = 0; pivot < count; ++pivot) {
    for (std::size_t row = 0; row < count; ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t i = pivot; i < count; ++i) matrix[row][i] -= factor * matrix[pivot][i];
      right[row] -= factor * right[pivot];
    }
  }
  for (std::size_t row = 0; row < count; ++row) right[row] /= matrix[row][row];
  return right;
}

// One row for each unknown.
Matrix jacobian(ResidualFunction function, const Numbers& unknowns, const Numbers& residuals) {
  Matrix slopes(unknowns.size());
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    Numbers moved = unknowns;
    moved[i] += kDifferenceStep;
    function(moved, slopes[i]);
    for (std::size_t j = 0; j < residuals.size(); ++j) {
      slopes[i][j] = (slopes[i][j] - residuals[j]) / kDifferenceStep;
    }
  }
  return slopes;
}

Numbers damped_step(const Matrix& slopes, const Numbers& residuals, double damping) {
  const std::size_t count = slopes.size();
  Matrix normal(count, Numbers(count));
  Numbers downhill(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j <= i; ++j) normal[i][j] = normal[j][i] = dot(slopes[i], slopes[j]);
    // The constant holds still an unknown that nothing depends on.
    normal[i][i] += damping * (normal[i][i] + 1);
    downhill[i] = -dot(slopes[i], residuals);
  }
  return solve(std::move(normal), std::move(downhill));
}

}  // namespace

Numbers least_squares(int count, ResidualFunction function) {
  Numbers unknowns(count);
  Numbers residuals;
  Numbers trial_residuals;
  function(unknowns, residuals);
  double cost = dot(residuals, residuals);
  double damping = 1e-4;

  for (int step = 0, stalls = 0; step < kMaxSteps && stalls < kMaxStalls; ++step) {
    if (!std::isfinite(cost) || cost < 1e-6) break;
    const Matrix slopes = jacobian(function, unknowns, residuals);
    const double before = cost;
    for (int retry = 0; retry < kMaxRetries && cost == before; ++retry) {
      Numbers trial = damped_step(slopes, residuals, damping);
      for (int i = 0; i < count; ++i) trial[i] += unknowns[i];
      function(trial, trial_residuals);
      const double trial_cost = dot(trial_residuals, trial_residuals);
      damping *= trial_cost < cost ? 0.1 : 10;
      if (!(trial_cost < cost)) continue;
      cost = trial_cost;
      unknowns = std::move(trial);
      std::swap(residuals, trial_residuals);
    }
    if (cost == before) break;
    stalls = cost > (1 - kLeastGain) * before ? stalls + 1 : 0;
  }
  return unknowns;
}

}  // namespace raypick::doctor
