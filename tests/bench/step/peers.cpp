#include <functional>
#include <print>

#include "tests/bench/step/bench.hpp"
#include "tests/sim/physics/figures.hpp"

namespace ballworld::bench {

using namespace sim::physics;

namespace {

using Clock = std::chrono::steady_clock;

struct Peer {
  const char* name;
  std::function<Run()> run;  // empty if it is not installed
};

std::vector<Peer> peers_for([[maybe_unused]] const Setup& setup, const std::string& scene) {
  const bool pile = scene == "pile";
  Peer chipmunk{"Chipmunk"};
  Peer box2d{pile ? "Box2D, 16 substeps, 120 Hz" : "Box2D, 4 substeps"};
#ifdef BALLWORLD_HAS_CHIPMUNK
  chipmunk.run = [&, pile] { return run_chipmunk(setup, scene == "gas" ? 36 : pile ? 12 : 24); };
#endif
#ifdef BALLWORLD_HAS_BOX2D
  box2d.run = [&, pile] { return pile ? run_box2d(setup, 16, 120) : run_box2d(setup, 4, 30); };
#endif
  // Chipmunk takes many minutes over a large pile, and does not hold it up.
  return pile && setup.balls.size() > 10'000 ? std::vector{box2d} : std::vector{chipmunk, box2d};
}

}  // namespace

void compare_solid(const std::string& scene, const Options& options) {
  std::println("\n{:<10} {:<26} {:>9} {:>8} {:>8} {:>13}  {}", scene, "engine", "CPU ms", "x ours",
               "energy", "overlap %", "hash");
  const auto make = scene == "gas" ? setups::gas : scene == "pile" ? setups::pile : setups::plinko;
  for (const std::uint32_t count : options.sizes) {
    const Setup setup = make(count, 1);
    Solid solid(setup.spec);
    double total_ms = 0;
    int runs = 0;
    // One run of ours is so short that a busy moment on a shared machine would decide it. So it
    // runs again after each peer for as long as that took, up to a limit, and the mean counts.
    const auto run_ours_for = [&](Clock::duration length) {
      const auto until = Clock::now() + std::min<Clock::duration>(length, std::chrono::seconds(15));
      do {
        solid = setups::build(setup, options.engine());
        total_ms += time_ticks(setup.warm_up, [&] { setups::advance(solid, setup); }).cpu_ms;
        ++runs;
      } while (Clock::now() < until);
    };
    run_ours_for({});
    std::vector<std::pair<const char*, Run>> others;
    for (const Peer& peer : options.alone ? std::vector<Peer>() : peers_for(setup, scene)) {
      if (!peer.run) {
        std::println("{:10} {}: not installed", count, peer.name);
        continue;
      }
      const auto began = Clock::now();
      others.emplace_back(peer.name, peer.run());
      run_ours_for(Clock::now() - began);
    }

    // Energy is a share of that at the start. Overlap is the mean and the worst, of the smaller
    // radius; in plinko it comes from recycled balls being put on top of each other.
    const double ours_ms = total_ms / runs;
    const auto row = [&](const char* engine, const Run& run) {
      const figures::Overlaps overlaps = figures::overlaps(run.balls);
      return std::format(
          "{:10} {:<26} {:9.4f} {:8.1f} {:8.5f} {:6.1f} {:6.1f}", count, engine, run.cost.cpu_ms,
          run.cost.cpu_ms / ours_ms,
          figures::energy(run.balls, setup.spec) / figures::energy(setup.balls, setup.spec),
          100 * overlaps.mean, 100 * overlaps.worst);
    };
    std::println("{}  {:016x}{}", row("ballworld", {{ours_ms}, figures::listed(solid.balls())}),
                 figures::hash(solid.balls()), solid.sleeping_count() > 0 ? " (fell asleep)" : "");
    for (const auto& [name, run] : others) {
      std::println("{}", row(name, run));
    }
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
