#include "sim/board/lone_board.hpp"

#include <utility>

namespace ballworld::sim {
namespace {

physics::SolidSpec lone_physics(const ZoneSpec& zone) {
  physics::SolidSpec spec = board_physics(zone);
  spec.lone = true;
  return spec;
}

}  // namespace

LoneBoard::LoneBoard(const ZoneSpec& zone, bool simd)
    : referee_(zone), solver_(lone_physics(zone), {.simd = simd}) {}

void LoneBoard::add(const physics::Ball& ball) {
  referee_.start(ball.handle);
  solver_.add(ball);
}

std::vector<LoneBoard::Landed> LoneBoard::step(Generator& generator) {
  solver_.step();
  std::vector<Landed> landed;
  std::vector<std::uint32_t> indices;
  for (const auto [index, slot] : referee_.review(solver_, generator)) {
    landed.push_back({solver_.balls().handle[index], slot});
    indices.push_back(index);
  }
  solver_.remove(indices);
  return landed;
}

Forecast forecast_alone(ZoneSpec zone, std::vector<LoneDrop> drops, Generator generator) {
  return [spec = std::move(zone), falling = std::move(drops),
          generator](const std::function<bool()>& wanted) {
    LoneBoard board(spec, true);
    for (physics::Handle handle = 0; handle < falling.size(); ++handle) {
      physics::Ball ball = falling[handle].ball;
      ball.handle = handle;
      board.add(ball);
    }
    Generator nudges = generator;
    std::vector<Landing> landings;
    while (landings.size() < falling.size() && wanted()) {
      for (const auto [handle, slot] : board.step(nudges)) {
        landings.emplace_back(falling[handle].landing).slot = slot;
      }
    }
    return landings;
  };
}

}  // namespace ballworld::sim
