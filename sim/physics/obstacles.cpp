#include "sim/physics/obstacles.hpp"

#include <utility>

namespace ballworld::sim::physics {
namespace {

/// Wider cells than the pieces need, so that a usual ball's path spans two lines at most.
constexpr float kCellSlack = 12;

Vec start_of(const Capsule& shape) {
  return {shape.x0, shape.y0};
}

Vec end_of(const Capsule& shape) {
  return {shape.x1, shape.y1};
}

bool is_round(const Capsule& shape) {
  return shape.x0 == shape.x1 && shape.y0 == shape.y1;
}

Vec nearest_on_axis(const Capsule& shape, Vec place) {
  if (is_round(shape)) {
    return start_of(shape);
  }
  const Vec axis = end_of(shape) - start_of(shape);
  const float along = dot(place - start_of(shape), axis) / dot(axis, axis);
  return start_of(shape) + axis * std::clamp(along, 0.0F, 1.0F);
}

/// Calls `add(centre, radius)` for circles, of about `size`, that together cover `shape`.
template <class Add>
void cover(const Capsule& shape, float size, const Add& add) {
  if (shape.radius <= 2 * size) {
    const Vec axis = end_of(shape) - start_of(shape);
    const int count = static_cast<int>(length(axis) / size) + 1;
    const Vec half_step = axis * (0.5F / static_cast<float>(count));
    for (int piece = 0; piece < count; ++piece) {
      add(start_of(shape) + half_step * static_cast<float>(2 * piece + 1),
          shape.radius + length(half_step));
    }
    return;
  }
  const Box box = Box::between(start_of(shape), end_of(shape)).grown(shape.radius);
  const float tile = 2 * size;
  for (int row = 0; static_cast<float>(row) * tile < box.max.y - box.min.y; ++row) {
    for (int column = 0; static_cast<float>(column) * tile < box.max.x - box.min.x; ++column) {
      const Vec centre =
          box.min + Vec{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} * tile;
      if (length(centre - nearest_on_axis(shape, centre)) < shape.radius + 1.5F * size) {
        add(centre, 1.5F * size);
      }
    }
  }
}

/// When a ball hits the flat side of a shape that is not round.
float time_to_side(const Capsule& shape, const Motion& ball, float touching, float min_speed) {
  const Vec axis = end_of(shape) - start_of(shape);
  Vec normal = Vec{-axis.y, axis.x} * (1 / length(axis));
  if (dot(start_of(shape) - ball.place, normal) < 0) {
    normal = normal * -1;
  }
  const float time = time_to_close(dot(start_of(shape) - ball.place, normal) - touching,
                                   dot(ball.velocity, normal), ball.fall * normal.y, min_speed);
  if (time > kTick) {
    return kNever;
  }
  const float along = dot(ball.after(time).place - start_of(shape), axis);
  return along >= 0 && along <= dot(axis, axis) ? time : kNever;
}

/// 1 unless the pair is among the last in `list`, where all those of one ball lie together.
Index is_new(const PairList& list, Index ball, Index id) {
  for (Index at = list.count; at > 0 && list.a[at - 1] == ball; --at) {
    if (list.b[at - 1] == id) {
      return 0;
    }
  }
  return 1;
}

}  // namespace

Obstacles::Obstacles(const SolidSpec& spec, const Laws& laws, bool simd)
    : laws_(laws),
      simd_(simd),
      peg_count_(static_cast<Index>(spec.pegs.size())),
      grid_({.simd = simd}, kCellSlack) {
  for (const Peg& peg : spec.pegs) {
    shapes_.push_back({peg.x, peg.y, peg.x, peg.y, peg.radius});
  }
  shapes_.insert(shapes_.end(), spec.barriers.begin(), spec.barriers.end());
  if (shapes_.empty()) {
    return;
  }

  // Pieces of the shapes' mean area are about as many as the shapes.
  double areas = 0;
  for (const Capsule& shape : shapes_) {
    areas += shape.radius * shape.radius;
  }
  const float size =
      std::max(10.0F, static_cast<float>(std::sqrt(areas / static_cast<double>(shapes_.size()))));
  BallArrays unsorted;
  float reach = 0;
  for (Index shape = 0; shape < shapes_.size(); ++shape) {
    cover(shapes_[shape], size, [&](Vec centre, float radius) {
      const bool whole = is_round(shapes_[shape]) && radius == shapes_[shape].radius;
      // The padding lets a ball's path be taken as straight.
      const float padded = radius + laws.touching;
      unsorted.add({2 * (kWalls + shape) + (whole ? 1 : 0), centre.x, centre.y, 0, 0, padded});
      reach = std::max(reach, padded);
    });
  }
  grid_.sort(unsorted.discs(), unsorted.count, 0, [&](const Extent&) { return reach; });
  pieces_.make_room(unsorted.count);
  pieces_.gather_from(unsorted.discs(), grid_.order(), {0, unsorted.count});
  owners_.resize(unsorted.count);
  gather(unsorted.handle, grid_.order(), {0, unsorted.count}, owners_);
}

Vec Obstacles::towards(Index id, Vec place) const {
  return id < kWalls ? touch(id, place, 0).normal
                     : nearest_on_axis(shapes_[id - kWalls], place) - place;
}

Touch Obstacles::touch(Index id, Vec place, float radius) const {
  if (id < kWalls) {
    const std::array<Touch, kWalls> walls{{{{-1, 0}, place.x - radius},
                                           {{0, -1}, place.y - radius},
                                           {{1, 0}, laws_.size.x - radius - place.x},
                                           {{0, 1}, laws_.size.y - radius - place.y}}};
    return walls[id];
  }
  const Capsule& shape = shapes_[id - kWalls];
  const Vec apart = nearest_on_axis(shape, place) - place;
  const float distance = length(apart);
  const Vec normal = distance > 1e-6F ? apart * (1 / distance) : parting_direction(id, 0);
  return {normal, distance - radius - shape.radius};
}

float Obstacles::time_to_hit(Index id, const Motion& ball, float radius, float span,
                             float min_speed) const {
  if (id < kWalls) {
    const Touch wall = touch(id, ball.place, radius);
    return time_to_close(wall.gap, dot(ball.velocity, wall.normal), ball.fall * wall.normal.y,
                         min_speed);
  }
  const Capsule& shape = shapes_[id - kWalls];
  const float touching = radius + shape.radius;
  const float start = time_to_circle(ball - Motion{start_of(shape)}, touching, span, min_speed);
  if (is_round(shape)) {
    return start;
  }
  return std::min({start, time_to_circle(ball - Motion{end_of(shape)}, touching, span, min_speed),
                   time_to_side(shape, ball, touching, min_speed)});
}

void Obstacles::find(const Discs& balls, const Discs& envelopes, Span span, Scratch& scratch,
                     PairList& out) const {
  const Kernels& kernels = kernels_for(simd_);
  scratch.by_walls.count = 0;
  scratch.touching.count = 0;
  kernels.outliers(envelopes, span, Box{{}, laws_.size}.grown(-laws_.margin), kNever,
                   scratch.by_walls);
  for (const Index ball : scratch.by_walls.view()) {
    for_walls_crossed(envelopes.box(ball).grown(laws_.margin), [&](Index wall) {
      out.add(ball, wall);
      scratch.touching.add(ball, wall);
    });
  }
  if (shapes_.empty()) {
    return;
  }

  PairList& pairs = scratch.pieces;
  pairs.count = 0;
  kernels.probe(grid_.view(), pieces_.discs(), envelopes, span, pairs);
  const float room = laws_.margin - laws_.touching;
  const float escape = laws_.resting_speed + std::abs(laws_.gravity) * kTick;
  const Gaps& gaps = scratch.gaps;
  for_chunks({0, pairs.count}, Gaps::kSize, [&](Span chunk) {
    kernels.measure(balls, pieces_.discs(), pairs, chunk, room, 0, scratch.gaps);
    for (const Index k : std::span(gaps.close.data(), gaps.close_count)) {
      const Index ball = pairs.a[chunk.begin + k];
      const Index owner = owners_[pairs.b[chunk.begin + k]];
      const Index id = owner / 2;
      const Index near = gaps.gap[k] < room ? 1 : 0;
      const Index hits = gaps.time[k] < kTick ? 1 : 0;
      if (owner % 2 == 1 && !grid_.view().folded()) {
        const Index stays = gaps.approach[k] > -escape ? 1 : 0;
        out.add(ball, id, hits | (near & stays));
        scratch.touching.add(ball, id, near & stays);
      } else {
        out.add(ball, id, (hits | near) & is_new(out, ball, id));
        scratch.touching.add(ball, id, near & is_new(scratch.touching, ball, id));
      }
    }
  });
}

}  // namespace ballworld::sim::physics
