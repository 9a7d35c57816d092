#include <malloc.h>

#include <print>

#include "server/threads/workers.hpp"
#include "sim/physics/spring.hpp"
#include "tests/bench/step/bench.hpp"
#include "tests/sim/physics/figures.hpp"

namespace ballworld::bench {
namespace {

using namespace sim::physics;

Setup with_giant(std::uint32_t count) {
  Setup setup = setups::gas(count);
  const float middle = setup.spec.width / 2;
  std::erase_if(setup.balls, [&](const Ball& ball) {
    return std::hypot(ball.x - middle, ball.y - middle) < 200 + ball.radius;
  });
  setup.balls.push_back({count, middle, middle, 100, 0, 200});
  return setup;
}

/// Timed from the first tick, while the fast balls are still fast.
Setup with_fast(std::uint32_t count, float speed) {
  Setup setup = setups::gas(count);
  setups::Dice dice(2);
  for (std::size_t i = 0; i < count; i += 100) {
    dice.launch(setup.balls[i], speed);
  }
  setup.warm_up = 0;
  return setup;
}

Setup spread_thin(std::uint32_t count) {
  Setup setup = setups::gas(count);
  const float scale = sim::kMaxZoneSide / setup.spec.width;
  setup.spec.width = setup.spec.height = sim::kMaxZoneSide;
  for (Ball& ball : setup.balls) {
    ball.x *= scale;
    ball.y *= scale;
  }
  return setup;
}

Setup in_a_corner(std::uint32_t count) {
  Setup setup = setups::gas(count);
  setup.spec.width = setup.spec.height = sim::kMaxZoneSide;
  setup.balls.back().x = setup.balls.back().y = sim::kMaxZoneSide - 100;
  return setup;
}

/// Radii from 2 to 200, with about the same area in each octave, at the cover of the gas.
Setup of_all_sizes(std::uint32_t count) {
  setups::Dice dice(3);
  std::vector<float> radii;
  float area = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const float rank = static_cast<float>(i) / static_cast<float>(count);
    radii.push_back(2 / std::sqrt(1e-4F + rank));
    area += setups::kPi * radii.back() * radii.back();
  }
  const float side = std::sqrt(area / 0.2F);
  Setup setup{{.width = side, .height = side}, {}, 60};
  Solid placed(setup.spec);
  for (std::uint32_t i = 0; i < count; ++i) {
    Ball ball{.handle = i, .radius = radii[i]};
    while (!placed.is_free(ball.x, ball.y, ball.radius)) {
      ball.x = dice.between(0, side);
      ball.y = dice.between(0, side);
    }
    dice.launch(ball, dice.between(100, 300) * std::min(1.0F, 4 / ball.radius));
    placed.add(ball);
    setup.balls.push_back(ball);
  }
  return setup;
}

Setup at_one_point(std::uint32_t count) {
  Setup setup = setups::gas(count);
  for (Ball& ball : setup.balls) {
    ball.x = ball.y = setup.spec.width / 2;
  }
  setup.warm_up = 0;
  return setup;
}

double ns_per_ball(const Cost& cost, std::size_t balls) {
  return 1e6 * cost.cpu_ms / static_cast<double>(balls);
}

double time_solid(const Setup& setup, sim::Engine engine) {
  Solid solid = setups::build(setup, engine);
  return ns_per_ball(time_ticks(setup.warm_up, [&] { solid.step(); }), setup.balls.size());
}

double time_spring(const Setup& setup, sim::Engine engine) {
  Spring spring({.width = setup.spec.width, .height = setup.spec.height}, engine);
  for (const Ball& ball : setup.balls) {
    spring.add(ball);
  }
  return ns_per_ball(time_ticks(setup.warm_up, [&] { spring.step(); }), setup.balls.size());
}

/// The spawn is timed too, with the first tick.
double time_spawn(std::uint32_t count, sim::Engine engine) {
  const float side = setups::gas(count).spec.width;
  sim::ZoneSpec zone{.name = "box", .rule = sim::Rule::solid, .width = side, .height = side};
  zone.radius = {3, 6};
  zone.speed = {100, 300};
  zone.max_balls = count;
  sim::World world({.zones = {zone}}, sim::Origin{}, engine);
  const auto tick = [&] {
    if (world.tick() == 0) {
      world.spawn({.x = side / 2, .y = side / 2, .count = count});
    }
    world.step();
  };
  const Cost cost = time_ticks(0, tick);
  return ns_per_ball(cost, world.ball_count(0));
}

std::size_t heap_bytes() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace

void time_cliffs(const Options& options) {
  constexpr std::uint32_t kSmall = 10'000;
  constexpr std::uint32_t kLarge = 4 * kSmall;
  const sim::Engine engine = options.engine();
  std::println("\n{:<37} {:>9} {:>8} {:>9} {:>8}", "cliffs: CPU ns a ball", "10,000", "x gas",
               "40,000", "x gas");
  const double small_gas = time_solid(setups::gas(kSmall), engine);
  const double large_gas = time_solid(setups::gas(kLarge), engine);
  const auto print = [&](const char* name, double small, double large) {
    std::println("{:<37} {:9.1f} {:8.2f} {:9.1f} {:8.2f}", name, small, small / small_gas, large,
                 large / large_gas);
  };
  const auto solid = [&](const char* name, const auto& make) {
    print(name, time_solid(make(kSmall), engine), time_solid(make(kLarge), engine));
  };
  print("gas", small_gas, large_gas);
  solid("one ball of radius 200", with_giant);
  solid("1% at 3,000, the top input speed",
        [](std::uint32_t count) { return with_fast(count, sim::kMaxInputSpeed); });
  solid("1% at 10,000, the cap",
        [](std::uint32_t count) { return with_fast(count, sim::kMaxSpeed); });
  solid("huge zone, spread thin", spread_thin);
  solid("huge zone, in one corner", in_a_corner);
  solid("radii from 2 to 200", of_all_sizes);
  print("one spawn at one point", time_spawn(kSmall, engine), time_spawn(kLarge, engine));
  solid("all put at one point", at_one_point);
  print("spring", time_spring(setups::gas(kSmall), engine),
        time_spring(setups::gas(kLarge), engine));

  const Setup setup = setups::pile(kSmall);
  Solid pile = setups::build(setup, engine);
  const Cost moving = time_ticks(setup.warm_up, [&] { pile.step(); });
  int ticks = setup.warm_up + kTimedTicks;
  for (; pile.sleeping_count() < kSmall && ticks < 3'600; ++ticks) {
    pile.step();
  }
  const Cost asleep = time_ticks(0, [&] { pile.step(); });
  std::println("pile of 10,000: {:.1f} ns a ball moving, {:.2f} after {} ticks with {} asleep",
               ns_per_ball(moving, kSmall), ns_per_ball(asleep, kSmall), ticks,
               pile.sleeping_count());
}

void time_threads(const Options& options) {
  std::println("\n{:<10} {:>9} {:>8} {:>9} {:>8} {:>12}  {}", "threads", "balls", "threads",
               "wall ms", "speed-up", "bytes a ball", "hash");
  const auto row = [&](const char* scene, const Setup& setup) {
    double alone_ms = 0;
    for (const unsigned threads : {1U, 0U}) {
      const auto workers = server::make_workers(threads);
      const std::size_t heap_before = heap_bytes();
      Solid solid = setups::build(setup, {workers.get(), !options.no_simd});
      const Cost cost = time_ticks(setup.warm_up, [&] { setups::advance(solid, setup); });
      alone_ms = threads == 1 ? cost.wall_ms : alone_ms;
      std::println("{:<10} {:9} {:8} {:9.2f} {:8.2f} {:12}  {:016x}", scene, setup.balls.size(),
                   workers->thread_count(), cost.wall_ms, alone_ms / cost.wall_ms,
                   (heap_bytes() - heap_before) / setup.balls.size(), figures::hash(solid.balls()));
    }
  };
  row("gas", setups::gas(100'000));
  row("plinko", setups::plinko(100'000));
  row("pile", setups::pile(50'000));
  Setup million = setups::gas(1'000'000);
  million.warm_up = 20;
  row("gas", million);
}

}  // namespace ballworld::bench
