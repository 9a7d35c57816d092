#include <print>

#include "tests/bench/step/bench.hpp"
#include "tests/sim/physics/figures.hpp"

namespace ballworld::bench {

using namespace sim::physics;

void compare_solid(const std::string& scene, const Options& options) {
  std::println("\n{:<10} {:<26} {:>9} {:>8} {:>8} {:>13}  {}", scene.c_str(), "engine", "CPU ms",
               "x ours", "energy", "overlap %", "hash");
  // Energy is a share of that at the start. Overlap is the mean and the worst, of the smaller
  // radius; in plinko it comes from recycled balls being put on top of each other.
  const auto make = scene == "gas" ? setups::gas : scene == "pile" ? setups::pile : setups::plinko;
  for (const std::uint32_t count : options.sizes) {
    const Setup setup = make(count, 1);
    Solid solid = setups::build(setup, options.engine());
    const Cost ours = time_ticks(setup.warm_up, [&] { setups::advance(solid, setup); });
    const auto print = [&](const char* engine, const Run& run) {
      const figures::Overlaps overlaps = figures::overlaps(run.balls);
      std::print("{:10} {:<26} {:9.4f} {:8.1f} {:8.5f} {:6.1f} {:6.1f}", count, engine,
                 run.cost.cpu_ms, run.cost.cpu_ms / ours.cpu_ms,
                 figures::energy(run.balls, setup.spec) / figures::energy(setup.balls, setup.spec),
                 100 * overlaps.mean, 100 * overlaps.worst);
    };
    print("ballworld", {ours, figures::listed(solid.balls())});
    std::println("  {:016x}{}", figures::hash(solid.balls()),
                 solid.sleeping_count() > 0 ? " (fell asleep)" : "");
    if (options.alone) {
      continue;
    }
#ifdef BALLWORLD_HAS_CHIPMUNK
    print("Chipmunk", run_chipmunk(setup, scene == "gas" ? 36 : scene == "pile" ? 12 : 24));
    std::println();
#else
    std::println("           Chipmunk is not installed");
#endif
#ifdef BALLWORLD_HAS_BOX2D
    if (scene == "pile") {
      print("Box2D, 16 substeps, 120 Hz", run_box2d(setup, 16, 120));
    } else {
      print("Box2D, 4 substeps", run_box2d(setup, 4, 30));
    }
    std::println();
#else
    std::println("           Box2D 3 is not installed");
#endif
  }
}

void compare_encounter(const Options& options) {
  std::println("\n{:<10} {:<26} {:>9} {:>8} {:>8}  {}", "encounter", "engine", "CPU ms", "x ours",
               "meeting", "hash");
  for (const std::uint32_t count : options.sizes) {
    const setups::Field field = setups::field(count);
    Encounter encounter(field.side, field.side, options.engine());
    for (const Glider& glider : field.gliders) {
      encounter.add(glider);
    }
    const Cost ours = time_ticks(0, [&] { encounter.step(); });
    std::println("{:10} {:<26} {:9.4f} {:8.1f} {:8}  {:016x}", count, "ballworld", ours.cpu_ms, 1.0,
                 std::ranges::count(encounter.meeting(), 1), figures::hash(encounter.balls()));
    if (options.alone) {
      continue;
    }
    // The tree is spared the work of moving the balls.
    std::vector<std::uint8_t> flags;
    const Cost tree = time_ticks(0, [&] { flags = flag_with_rtree(encounter.balls()); });
    std::println("{:10} {:<26} {:9.4f} {:8.1f} {:8}", count, "Boost R-tree, packed", tree.cpu_ms,
                 tree.cpu_ms / ours.cpu_ms, std::ranges::count(flags, 1));
  }
}

}  // namespace ballworld::bench
