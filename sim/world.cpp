#include "ballworld/sim/world.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "sim/zones/command_checks.hpp"
#include "sim/zones/zone.hpp"

namespace ballworld::sim {
namespace {

// The portable block: these two, the seed, the tick, the next ball id, and each zone (`Zone::save`)
// after its shape. Any change to it needs a new format number, and a reader for the old.
constexpr std::array kCheckpointMagic{'B', 'W', 'L', 'D'};
constexpr std::uint32_t kCheckpointFormat = 1;
constexpr std::size_t kMostBytesForBall = 64;

// Generators take the low streams of a seed.
constexpr std::uint64_t kStateHashStream = std::numeric_limits<std::uint64_t>::max();

struct ZoneShape {
  std::uint32_t rule = 0;
  float width = 0;
  float height = 0;

  bool operator==(const ZoneShape&) const = default;
};

std::vector<ZoneShape> shapes_of(const Scene& scene) {
  std::vector<ZoneShape> shapes;
  shapes.reserve(scene.zones.size());
  for (const ZoneSpec& zone : scene.zones) {
    shapes.push_back({static_cast<std::uint32_t>(zone.rule), zone.width, zone.height});
  }
  return shapes;
}

std::unique_ptr<Zone> make_zone(const ZoneSetup& setup) {
  switch (setup.spec.rule) {
    case Rule::encounter:
      return make_encounter_zone(setup);
    case Rule::spring:
      return make_spring_zone(setup);
    case Rule::galton:
      return make_galton_zone(setup);
    case Rule::solid:
      break;
  }
  return setup.spec.board ? make_plinko_zone(setup) : make_solid_zone(setup);
}

// Before the checksum, which a later format is free to change.
void require_known_format(std::string_view block) {
  BlockReader head(block);
  require_intact(head.take<std::array<char, 4>>() == kCheckpointMagic, "it is not a checkpoint");
  if (const auto format = head.take<std::uint32_t>(); format != kCheckpointFormat) {
    throw std::invalid_argument("the checkpoint has format " + std::to_string(format) +
                                ", which needs a newer release");
  }
}

void step_zone(Zone& zone, std::vector<Landing>& landings) {
  const auto earlier = std::ssize(landings);
  zone.step(landings);
  std::ranges::sort(landings.begin() + earlier, landings.end(), {}, &Landing::ball);
}

}  // namespace

struct World::State {
  State(Scene unchecked, Origin origin, Engine engine)
      : scene(completed(std::move(unchecked))),
        seed(origin.seed),
        tick(origin.tick),
        next_ball(origin.first_ball) {
    for (std::uint32_t i = 0; i < scene.zones.size(); ++i) {
      zones.push_back(make_zone({scene.zones[i], i, seed, engine}));
    }
  }

  template <typename Command>
  Admission admit(const Command& command, std::string (Zone::*apply)(const Command&, BallId)) {
    if (command.zone >= zones.size()) {
      return {Refusal::wrong_zone, "there is no such zone"};
    }
    const ZoneSpec& spec = scene.zones[command.zone];
    if (takes_drops(spec) != std::is_same_v<Command, Drop>) {
      return {Refusal::wrong_zone, spec.name + (takes_drops(spec) ? " takes drops, not spawns"
                                                                  : " takes spawns, not drops")};
    }
    if (std::string fault = range_fault(spec, command); !fault.empty()) {
      return {Refusal::out_of_range, std::move(fault)};
    }
    Zone& zone = *zones[command.zone];
    const std::string full =
        zone.ball_count() + zone.waiting_count() + command.count > spec.max_balls
            ? "it holds at most " + std::to_string(spec.max_balls) + " balls"
            : (zone.*apply)(command, next_ball);
    if (!full.empty()) {
      return {Refusal::zone_full, spec.name + " is full: " + full};
    }
    return {.first = std::exchange(next_ball, next_ball + command.count), .count = command.count};
  }

  [[nodiscard]] BlockWriter portable_block() const {
    std::size_t balls = 0;
    for (const auto& zone : zones) {
      balls += zone->ball_count();
    }
    BlockWriter out(kMostBytesForBall * balls);
    out.put(kCheckpointMagic);
    out.put(kCheckpointFormat);
    out.put(seed);
    out.put(tick);
    out.put(next_ball);
    out.put_list(shapes_of(scene));
    for (const auto& zone : zones) {
      zone->save(out);
    }
    return out;
  }

  Scene scene;
  std::uint64_t seed;
  std::uint64_t tick;
  BallId next_ball;
  std::vector<std::unique_ptr<Zone>> zones;
  std::vector<Landing> landings;
};

World::World(Scene scene, Origin origin, Engine engine)
    : state_(std::make_unique<State>(std::move(scene), origin, engine)) {
  for (const auto& zone : state_->zones) {
    state_->next_ball = zone->populate(state_->next_ball);
  }
}

World::World(Scene scene, const Checkpoint& checkpoint, Engine engine) {
  require_known_format(checkpoint.balls);
  BlockReader in(checkpoint.balls, 0);
  in.take<std::array<char, sizeof(kCheckpointMagic) + sizeof(kCheckpointFormat)>>();
  const Origin origin{in.take<std::uint64_t>(), in.take<std::uint64_t>(), in.take<BallId>()};
  state_ = std::make_unique<State>(std::move(scene), origin, engine);
  if (in.take_list<ZoneShape>() != shapes_of(state_->scene)) {
    throw std::invalid_argument("the checkpoint is of another scene");
  }
  for (const auto& zone : state_->zones) {
    zone->load(in);
  }
  require_intact(in.at_end(), "it has bytes to spare");

  if (checkpoint.physics_version == kPhysicsVersion) {
    BlockReader solver(checkpoint.solver, BlockReader::checksum_of(checkpoint.balls));
    for (const auto& zone : state_->zones) {
      zone->load_solver(solver);
    }
  }
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Admission World::drop(const Drop& drop) {
  return state_->admit(drop, &Zone::drop);
}

Admission World::spawn(const Spawn& spawn) {
  return state_->admit(spawn, &Zone::spawn);
}

std::optional<std::size_t> World::room_for(const Spawn& spawn, std::span<const BallId> balls) {
  return state_->zones.at(spawn.zone)->room_for(spawn, balls);
}

void World::remove(std::size_t zone, std::span<const BallId> balls) {
  state_->zones.at(zone)->remove(balls);
}

void World::clear(std::size_t zone) {
  state_->zones.at(zone)->clear();
}

BallId World::reserve_ids(std::uint32_t count) {
  return std::exchange(state_->next_ball, state_->next_ball + count);
}

void World::set_tick(std::uint64_t tick) {
  state_->tick = tick;
}

std::span<const Landing> World::step() {
  state_->landings.clear();
  for (const auto& zone : state_->zones) {
    step_zone(*zone, state_->landings);
  }
  ++state_->tick;
  return state_->landings;
}

std::vector<Landing> World::settle(std::size_t zone) {
  Zone& board = *state_->zones.at(zone);
  std::vector<Landing> landings;
  while (!board.is_settled()) {
    step_zone(board, landings);
  }
  return landings;
}

Forecast World::forecast(std::size_t zone, std::optional<OwnerId> owner) {
  return state_->zones.at(zone)->forecast(owner);
}

std::vector<Landing> World::land(std::size_t zone, std::span<const Landing> foreseen) {
  return state_->zones.at(zone)->land_early(foreseen);
}

const Scene& World::scene() const {
  return state_->scene;
}

std::uint64_t World::tick() const {
  return state_->tick;
}

BallId World::next_ball() const {
  return state_->next_ball;
}

std::size_t World::ball_count(std::size_t zone) const {
  return state_->zones.at(zone)->ball_count();
}

std::size_t World::drops_in_play(std::size_t zone) const {
  return state_->zones.at(zone)->drops_in_play();
}

std::span<const std::uint64_t> World::slot_counts(std::size_t zone) const {
  return state_->zones.at(zone)->slot_counts();
}

// Keyed by the seed, so that a hash gives no more away than the generator does.
std::uint64_t World::hash() const {
  return keyed_hash(state_->seed, kStateHashStream, state_->portable_block().bytes());
}

Checkpoint World::save() const {
  std::string balls = state_->portable_block().sealed(0);
  BlockWriter solver;
  for (const auto& zone : state_->zones) {
    zone->save_solver(solver);
  }
  const std::uint64_t checksum = BlockReader::checksum_of(balls);
  return {std::move(balls), std::move(solver).sealed(checksum)};
}

ZoneFrame World::capture(std::size_t zone, bool with_velocities) {
  return state_->zones.at(zone)->capture(with_velocities);
}

}  // namespace ballworld::sim
