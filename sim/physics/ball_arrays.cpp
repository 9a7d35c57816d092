#include "sim/physics/ball_arrays.hpp"

namespace ballworld::sim::physics {

void CircleArrays::gather_from(const Discs& from, const Index* order, Span span) {
  for (Index i = span.begin; i < span.end; ++i) {
    const Index source = order[i];
    x[i] = from.x[source];
    y[i] = from.y[source];
    radius[i] = from.radius[source];
  }
}

void BallArrays::resize(Index new_count) {
  count = new_count;
  fit(handle, count);
  for (auto* column : {&x, &y, &vx, &vy, &radius}) {
    fit(*column, count);
  }
}

void BallArrays::add(const Ball& ball) {
  const Index i = count;
  resize(count + 1);
  handle[i] = ball.handle;
  set_place(i, {ball.x, ball.y});
  set_velocity(i, {ball.vx, ball.vy});
  radius[i] = ball.radius;
}

void BallArrays::remove(std::span<const Index> indices) {
  erase_at(handle, count, indices);
  for (auto* column : {&x, &y, &vx, &vy, &radius}) {
    erase_at(*column, count, indices);
  }
  count -= static_cast<Index>(indices.size());
}

void BallArrays::gather_from(const BallArrays& from, const Index* order, Span span) {
  for (Index i = span.begin; i < span.end; ++i) {
    const Index source = order[i];
    handle[i] = from.handle[source];
    x[i] = from.x[source];
    y[i] = from.y[source];
    vx[i] = from.vx[source];
    vy[i] = from.vy[source];
    radius[i] = from.radius[source];
  }
}

}  // namespace ballworld::sim::physics
