#include "scene/model/round_part.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scrutineer::model {
namespace {

using formats::Point;
using Covariance = std::array<Point, 3>;

Point scaled(const Point& vector, double factor) {
  const auto by = static_cast<float>(factor);
  return {vector[0] * by, vector[1] * by, vector[2] * by};
}

Point unit(const Point& vector) {
  const double length = formats::length(vector);
  return length > 0 ? scaled(vector, 1 / length) : vector;
}

Point times(const Covariance& matrix, const Point& vector) {
  const auto row = [&](size_t i) { return static_cast<float>(formats::dot(matrix[i], vector)); };
  return {row(0), row(1), row(2)};
}

Covariance in_car_space(const Covariance& own, const formats::Matrix& world) {
  const auto column = [&](size_t i) { return Point{world.cells[i], world.cells[4 + i], world.cells[8 + i]}; };
  const Covariance columns{column(0), column(1), column(2)};
  const auto row = [&](size_t i) { return times(columns, times(own, columns[i])); };
  return {row(0), row(1), row(2)};
}

/// The variances along the three principal axes, smallest first.
std::array<double, 3> principal_variances(Covariance matrix) {
  const double mean = (double{matrix[0][0]} + matrix[1][1] + matrix[2][2]) / 3;
  double squares = 0;
  for (size_t i = 0; i < 3; ++i) {
    matrix[i][i] -= static_cast<float>(mean);
    squares += formats::dot(matrix[i], matrix[i]);
  }
  const double size = std::sqrt(squares / 6);
  if (!(size > 0)) return {mean, mean, mean};
  for (Point& row : matrix) row = scaled(row, 1 / size);
  const double determinant = formats::dot(matrix[0], formats::cross(matrix[1], matrix[2]));
  const double angle = std::acos(std::clamp(determinant / 2, -1.0, 1.0)) / 3;
  const double high = mean + 2 * size * std::cos(angle);
  const double low = mean + 2 * size * std::cos(angle + 2 * std::numbers::pi / 3);
  return {low, 3 * mean - low - high, high};
}

Point axis_with(double variance, Covariance matrix) {
  for (size_t i = 0; i < 3; ++i) matrix[i][i] -= static_cast<float>(variance);
  Point axis{};
  for (size_t i = 0; i < 3; ++i) {
    const Point across = formats::cross(matrix[i], matrix[(i + 1) % 3]);
    if (formats::length(across) > formats::length(axis)) axis = across;
  }
  return unit(axis);
}

}  // namespace

double RoundPart::lean(const Point& direction) const {
  const Point along = unit(direction);
  const Point shared = times(covariance, along);
  const double in_plane =
      (double{covariance[0][0]} + covariance[1][1] + covariance[2][2] - formats::dot(shared, along)) / 2;
  return std::atan2(formats::length(formats::cross(shared, along)), in_plane) * 180 / std::numbers::pi;
}

double RoundPart::distance_from(const Point& through, const Point& direction) const {
  const auto of = [&](const Point& point) {
    return formats::length(formats::cross(formats::difference(point, through), unit(direction)));
  };
  return std::min(of(centre), of(box_centre));
}

std::optional<RoundPart> round_part(const Node& mesh) {
  // Of variances, so the sizes are within 5% of each other, or 13% apart.
  constexpr double alike = 0.9;
  constexpr double unlike = 0.75;
  if (mesh.mesh == nullptr || mesh.mesh->spread.area == 0) return std::nullopt;
  RoundPart part{.centre = mesh.mesh->spread.centre * mesh.world,
                 .covariance = in_car_space(mesh.mesh->spread.covariance, mesh.world)};
  const auto [low, middle, high] = principal_variances(part.covariance);
  part.is_flat = middle > alike * high && low < unlike * middle;
  if (!part.is_flat && !(low > alike * middle && middle < unlike * high)) return std::nullopt;
  part.axis = axis_with(part.is_flat ? low : high, part.covariance);
  const formats::Box& box = mesh.mesh->bounds;
  std::array<double, 3> sides{};
  for (size_t i = 0; i < 3; ++i) {
    sides[i] = (box.high[i] - box.low[i]) * formats::length(mesh.world.row(i));
    part.box_centre[i] = (box.high[i] + box.low[i]) / 2;
  }
  part.box_centre = part.box_centre * mesh.world;
  part.diameter = std::clamp(sides[0], std::min(sides[1], sides[2]), std::max(sides[1], sides[2]));
  return part;
}

}  // namespace scrutineer::model
