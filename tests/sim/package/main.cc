#include <ballworld/sim/world.hpp>
#include <iostream>

int main() {
  namespace sim = ballworld::sim;
  sim::World world({"demo", {{.name = "box", .width = 400, .height = 300}}});
  world.spawn({.x = 100, .y = 150, .vx = 60, .vy = 0});
  for (int tick = 0; tick < sim::kTicksPerSecond; ++tick) world.step();
  std::cout << world.capture(0).x[0] << '\n';
}
