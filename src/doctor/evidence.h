// How closely a hypothesis must match the samples, and how much they can prove.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "doctor/case.h"
#include "doctor/hypothesis.h"
#include "doctor/least_squares.h"

namespace raypick::doctor {

// How far a right answer can seem to be out: between unit directions, and between origins.
struct Tolerance {
  double direction = 0;
  double origin = 0;
  double start = 0;  // More for the origin, but only along the ray.
};

class Evidence {
 public:
  // `given` must outlive this.
  explicit Evidence(const Case& given);

  [[nodiscard]] const Case& given() const { return *given_; }
  [[nodiscard]] bool has_origins() const { return has_origins_; }
  [[nodiscard]] Tolerance widest_tolerance() const { return widest_; }

  // The samples' indices. It opens with a few that lie far apart, which are enough to fit to.
  [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }
  [[nodiscard]] std::size_t spread_count() const;

  // For the first `count` of order(), in tolerances.
  void residuals(const Hypothesis& hypothesis, std::size_t count, Numbers& out) const;

  // The same for the directions alone, and blind to their sign.
  void line_residuals(const Hypothesis& hypothesis, std::size_t count, Numbers& out) const;

  // The mean squared error of those samples, in tolerances. Empty if they refute the hypothesis.
  [[nodiscard]] std::optional<double> misfit(const Hypothesis& hypothesis, std::size_t count) const;
  [[nodiscard]] bool allows(const Hypothesis& hypothesis) const;

  // False if the hypothesis has numbers enough to fit any samples at all.
  [[nodiscard]] bool can_confirm(const Hypothesis& hypothesis) const;

  // Whether so few digits were printed that an error of several pixels would pass.
  [[nodiscard]] bool is_coarse() const;

  // Whether a sample's direction could be a unit vector, were it this long.
  [[nodiscard]] static bool is_unit(const Sample& sample, double length);

 private:
  void order_samples();
  [[nodiscard]] std::vector<Tolerance> tolerances(const Hypothesis& hypothesis,
                                                  std::size_t count) const;

  const Case* given_;
  std::vector<std::size_t> order_;
  std::vector<Tolerance> tolerances_;  // Of a right picker, by order_.
  Tolerance widest_;
  int distinct_pixels_ = 0;
  bool has_origins_ = false;
};

}  // namespace raypick::doctor
