#include "sim/physics/obstacles.hpp"

#include <utility>

namespace ballworld::sim::physics {
namespace {

/// Wider cells than the pieces need, so that a usual ball's path spans two lines at most.
constexpr float kCellSlack = 20;

Vec start_of(const Capsule& shape) {
  return {shape.x0, shape.y0};
}

Vec end_of(const Capsule& shape) {
  return {shape.x1, shape.y1};
}

bool has_length(const Capsule& shape) {
  return shape.x0 != shape.x1 || shape.y0 != shape.y1;
}

Vec nearest_between(Vec start, Vec end, Vec place) {
  const Vec axis = end - start;
  const float along = dot(place - start, axis);
  return along <= 0 ? start : start + axis * std::min(along / dot(axis, axis), 1.0F);
}

/// Pieces of the shapes' mean area are about as many as the shapes.
float piece_size(std::span<const Capsule> shapes) {
  double areas = 0;
  for (const Capsule& shape : shapes) {
    areas += shape.radius * shape.radius;
  }
  return std::max(10.0F, static_cast<float>(std::sqrt(areas / static_cast<double>(shapes.size()))));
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
      if (length(centre - nearest_between(start_of(shape), end_of(shape), centre)) <
          shape.radius + 1.5F * size) {
        add(centre, 1.5F * size);
      }
    }
  }
}

}  // namespace

Obstacles::Obstacles(const SolidSpec& spec, const Laws& laws, bool simd)
    : laws_(laws),
      kernels_(kernels_for(simd)),
      grid_({.simd = simd}, kCellSlack),
      circles_(kWalls, Circle{{-kMaxZoneSide, -kMaxZoneSide}}),
      pegs_(kWalls, kNoPeg) {
  std::vector<Capsule> shapes;
  shapes.reserve(spec.pegs.size() + spec.barriers.size());
  for (const Peg& peg : spec.pegs) {
    shapes.push_back({peg.x, peg.y, peg.x, peg.y, peg.radius});
  }
  shapes.append_range(spec.barriers);
  if (shapes.empty()) {
    return;
  }
  BallArrays pieces;
  const float size = piece_size(shapes);
  for (Index shape = 0; shape < shapes.size(); ++shape) {
    cover(shapes[shape], size,
          [&](Vec centre, float radius) { pieces.add({shape, centre.x, centre.y, 0, 0, radius}); });
  }
  index_pieces(pieces);

  circles_.resize(kWalls + pieces.count);
  pegs_.resize(circles_.size(), kNoPeg);
  std::vector<Index> ids(shapes.size());
  for (Index circle = kWalls; circle < kWalls + pieces.count; ++circle) {
    const Index piece = grid_.order()[circle - kWalls];
    const Index number = pieces.handle[piece];
    const Capsule& shape = shapes[number];
    const auto make = [&](Vec place, float radius, Index round) {
      return Circle{place, radius, ids[number] | round};
    };
    const bool whole = !has_length(shape) && pieces.radius[piece] == shape.radius;
    all_whole_ &= whole;
    if (ids[number] == 0) {
      ids[number] = whole ? circle : static_cast<Index>(circles_.size());
      if (!whole) {
        circles_.push_back(
            make(start_of(shape), shape.radius, has_length(shape) ? 0 : Circle::kRound));
        circles_.push_back(make(end_of(shape), shape.radius, 0));
        pegs_.resize(circles_.size(), kNoPeg);
      }
      pegs_[ids[number]] = number < spec.pegs.size() ? number : kNoPeg;
    }
    circles_[circle] = make(pieces.place(piece), pieces.radius[piece], whole ? Circle::kRound : 0);
  }
  footprints_.subjects = Stream(circles_.data());
}

void Obstacles::index_pieces(const BallArrays& pieces) {
  CircleArrays sorted;
  sorted.make_room(pieces.count);
  const float reach = std::ranges::max(pieces.view().radius) + laws_.padding();
  grid_.sort(pieces.discs(), pieces.count, 0, [&](const Extent&) { return reach; });
  sorted.gather_from(pieces.discs(), grid_.order(), {0, pieces.count});
  for (float& radius : sorted.radius) {
    radius += laws_.padding();
  }
  footprints_.steps_per_unit =
      std::min(Footprints::kFineSteps, Footprints::kMostSteps / (2 * reach + kWidestPath));
  footprints_.make_room(pieces.count);
  for_chunks({0, pieces.count}, kBatch, [&](Span batch) {
    Picks none;
    kernels_.enclose(grid_.view(), Boxes::around(sorted.discs(), batch.begin), batch, footprints_,
                     none);
  });
}

Vec Obstacles::towards_side(Index id, Vec place) const {
  return id < kWalls ? touch(id, place, 0).normal
                     : nearest_between(circles_[id].place, circles_[id + 1].place, place) - place;
}

Touch Obstacles::touch(Index id, Vec place, float radius) const {
  if (id < kWalls) {
    const std::array<Touch, kWalls> walls{{{{-1, 0}, place.x - radius},
                                           {{0, -1}, place.y - radius},
                                           {{1, 0}, laws_.size.x - radius - place.x},
                                           {{0, 1}, laws_.size.y - radius - place.y}}};
    return walls[id];
  }
  const Vec apart = towards(id, place);
  const float distance = length(apart);
  return {distance > kLeastDistance ? apart * (1 / distance) : parting_direction(id, 0),
          distance - radius - circles_[id].radius};
}

float Obstacles::time_to_side(Index id, const Motion& ball, float radius, float min_speed) const {
  const auto time_to = [&](const Touch& side) {
    return time_to_close(side.gap, dot(ball.velocity, side.normal), ball.fall * side.normal.y,
                         min_speed);
  };
  if (id < kWalls) {
    return time_to(touch(id, ball.place, radius));
  }
  const Vec start = circles_[id].place;
  const Vec axis = circles_[id + 1].place - start;
  Vec normal = Vec{-axis.y, axis.x} * (1 / length(axis));
  if (dot(start - ball.place, normal) < 0) {
    normal = normal * -1;
  }
  const float time =
      time_to({normal, dot(start - ball.place, normal) - (radius + circles_[id].radius)});
  if (time > kTick) {
    return kNever;
  }
  const float along = dot(ball.after(time).place - start, axis);
  return along >= 0 && along <= dot(axis, axis) ? time : kNever;
}

void Obstacles::find_walls(const Paths& paths, PairList& out) const {
  Picks picks;
  kernels_.outliers(paths.boxes(), paths.count, Box{{}, laws_.size}.grown(-laws_.padding()), picks);
  for (const Index path : picks.view()) {
    for_walls_crossed(paths.box(path).grown(laws_.padding()),
                      [&](Index wall) { out.add(paths.ball[path], wall); });
  }
}

void Obstacles::find_pieces(const Paths& paths, PairList& out) const {
  if (!has_pieces()) {
    return;
  }
  const Index from = out.count;
  kernels_.probe_pieces(grid_.view(), footprints_, paths, out);
  for (Index& piece : std::span(out.b).subspan(from, out.count - from)) {
    piece += kWalls;
  }
}

void Obstacles::name_owners(PairList& pairs, Index from) const {
  if (all_whole_ && !grid_.view().folded()) {
    return;
  }
  for (Index& piece : std::span(pairs.b).subspan(from, pairs.count - from)) {
    piece = owner(piece);
  }
  pairs.drop_repeats(from);
}

}  // namespace ballworld::sim::physics
