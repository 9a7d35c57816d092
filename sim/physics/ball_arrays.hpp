#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/physics/balls.hpp"
#include "sim/physics/geometry.hpp"
#include "sim/physics/jobs.hpp"

namespace ballworld::sim::physics {

/// Makes `column` long enough for `count` values and the block that a kernel may run on into.
template <class T>
void fit(std::vector<T>& column, std::size_t count) {
  if (column.size() < count + kBlock) {
    column.resize(count + kBlock);
  }
}

/// Closes the gaps at the rising `indices` among the first `count` values.
template <class T>
void erase_at(std::vector<T>& column, std::size_t count, std::span<const Index> indices) {
  for (std::size_t gap = 0; gap < indices.size(); ++gap) {
    const std::size_t end = gap + 1 < indices.size() ? indices[gap + 1] : count;
    std::copy(column.data() + indices[gap] + 1, column.data() + end,
              column.data() + indices[gap] - gap);
  }
}

/// `to[i] = from[order[i]]` over `span`.
template <class T>
void gather(const std::vector<T>& from, const Index* order, Span span, std::vector<T>& to) {
  const T* source = from.data();
  T* target = to.data();
  for (Index i = span.begin; i < span.end; ++i) {
    target[i] = source[order[i]];
  }
}

/// Columns lent to a kernel. Discs that stand still have no velocities.
struct Discs {
  const float* x = nullptr;
  const float* y = nullptr;
  const float* radius = nullptr;
  const float* vx = nullptr;
  const float* vy = nullptr;

  [[nodiscard]] Vec place(Index i) const { return {x[i], y[i]}; }
  [[nodiscard]] Box box(Index i) const { return Box::around(place(i), radius[i]); }
  [[nodiscard]] bool overlaps(Index i, Vec centre, float other_radius) const {
    const Vec apart = place(i) - centre;
    const float touching = radius[i] + other_radius;
    return dot(apart, apart) < touching * touching;
  }
};

struct CircleArrays {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> radius;

  void make_room(std::size_t count) {
    for (auto* column : {&x, &y, &radius}) {
      fit(*column, count);
    }
  }
  void gather_from(const Discs& from, const Index* order, Span span);
  [[nodiscard]] Discs discs() const { return {x.data(), y.data(), radius.data()}; }
};

/// The balls of a zone, a column for each property.
struct BallArrays {
  Index count = 0;
  std::vector<Handle> handle;
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> vx;
  std::vector<float> vy;
  std::vector<float> radius;

  void resize(Index new_count);
  void add(const Ball& ball);
  void remove(std::span<const Index> indices);
  void gather_from(const BallArrays& from, const Index* order, Span span);

  [[nodiscard]] Vec place(Index i) const { return {x[i], y[i]}; }
  [[nodiscard]] Vec velocity(Index i) const { return {vx[i], vy[i]}; }
  void set_place(Index i, Vec to) {
    x[i] = to.x;
    y[i] = to.y;
  }
  void set_velocity(Index i, Vec to) {
    vx[i] = to.x;
    vy[i] = to.y;
  }

  [[nodiscard]] Discs discs() const {
    return {x.data(), y.data(), radius.data(), vx.data(), vy.data()};
  }
  [[nodiscard]] BallView view() const {
    return {{handle.data(), count}, {x.data(), count},  {y.data(), count},
            {vx.data(), count},     {vy.data(), count}, {radius.data(), count}};
  }
};

}  // namespace ballworld::sim::physics
