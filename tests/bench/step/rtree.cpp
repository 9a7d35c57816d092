#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <utility>

#include "tests/bench/step/bench.hpp"

namespace ballworld::bench {

std::vector<std::uint8_t> flag_with_rtree(const sim::physics::BallView& balls) {
  namespace geometry = boost::geometry;
  using Box = geometry::model::box<geometry::model::point<float, 2, geometry::cs::cartesian>>;
  using Entry = std::pair<Box, std::uint32_t>;

  std::vector<Entry> entries;
  entries.reserve(balls.size());
  for (std::uint32_t i = 0; i < balls.size(); ++i) {
    const Ball ball = balls[i];
    entries.emplace_back(Box({ball.x - ball.radius, ball.y - ball.radius},
                             {ball.x + ball.radius, ball.y + ball.radius}),
                         i);
  }
  const geometry::index::rtree<Entry, geometry::index::linear<16>> tree(entries);

  std::vector<std::uint8_t> flags(balls.size());
  for (const Entry& entry : tree) {
    const std::uint32_t i = entry.second;
    if (flags[i] != 0) {
      continue;
    }
    const auto check = [&](const Entry& other) {
      const std::uint32_t j = other.second;
      const float dx = balls.x[i] - balls.x[j];
      const float dy = balls.y[i] - balls.y[j];
      const float touching = balls.radius[i] + balls.radius[j];
      if (i != j && dx * dx + dy * dy < touching * touching) {
        flags[i] = flags[j] = 1;
      }
    };
    tree.query(geometry::index::intersects(entry.first),
               boost::make_function_output_iterator(check));
  }
  return flags;
}

}  // namespace ballworld::bench
