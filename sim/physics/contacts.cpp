#include "sim/physics/contacts.hpp"

namespace ballworld::sim::physics {
namespace {

constexpr int kSubsteps = 14;
constexpr float kSubstep = kTick / kSubsteps;

// In each substep a contact undoes a share of its overlap, and lets go of a share of its push.
// The ratio of the two is its stiffness. With one pass a substep, a deep pile rings ever louder
// unless the second is the greater.
constexpr float kRecovery = 0.017F;
constexpr float kGive = 0.02F;
static_assert(kRecovery < kGive);

/// Overlaps are undone no faster than a fall of this many ticks.
constexpr float kRecoveryTicks = 4;

/// Anchors lie a cache line apart, since threads write to them.
constexpr Index kAnchorSpacing = 16;

}  // namespace

void Contacts::begin(const Parts& strips) {
  const Index count = flight_.balls.count;
  groups_.resize(strips.size() + 1);
  if (unsolved_) {
    std::ranges::fill(colours_, 0);
  }
  unsolved_ = true;
  fit(colours_, count + kAnchorSpacing * groups_.size());
  for (Index index = 0; index < groups_.size(); ++index) {
    Group& group = groups_[index];
    for (Colour& colour : group.used()) {
      colour.blocks.clear();
      colour.lane = kBlock;
    }
    group.colour_count = 0;
    group.anchor = count + kAnchorSpacing * (index + 1);
    group.span = index < strips.size() ? strips[index] : Span{};
    group.supported.clear();
    group.strayed.clear();
  }
}

void Contacts::open_block(Group& group, Index colour) {
  ContactBlock& block = group.colours[colour].blocks.emplace_back();
  block.a.fill(group.anchor);
  block.b.fill(group.anchor);
  group.colours[colour].lane = 0;
  group.colour_count = std::max(group.colour_count, colour + 1);
}

template <class Work>
void Contacts::for_groups(const Work& work) {
  run_jobs(engine_.workers, groups_.size() - 1, [&](std::size_t strip) { work(groups_[strip]); });
  work(groups_.back());
}

void Contacts::solve() {
  unsolved_ = false;
  if (std::ranges::all_of(groups_, [](const Group& group) { return group.colour_count == 0; })) {
    return;
  }
  const MotionKernels& kernels = motion_kernels(engine_.simd);
  const Softness softness{1 / kSubstep, kRecovery / kSubstep,
                          kRecoveryTicks * kTick * std::abs(flight_.laws.gravity), kGive};
  fit(bodies_, colours_.size());
  for_groups([&](Group& group) {
    gather_bodies(group);
    for (Colour& colour : group.used()) {
      kernels.push(colour.blocks, bodies_.data());
    }
  });
  for (int substep = 0; substep < kSubsteps; ++substep) {
    for_groups([&](Group& group) {
      if (substep > 0) {
        advance(group);
      }
      for (Colour& colour : group.used()) {
        kernels.solve(colour.blocks, bodies_.data(), softness);
      }
    });
  }
  for_groups([&](Group& group) {
    set_courses(group);
    remember(group);
  });
}

void Contacts::gather_bodies(Group& group) {
  bodies_[group.anchor] = {};
  fit(group.members, group.span.size());
  std::size_t count = 0;
  for (Index ball = group.span.begin; ball < group.span.end; ++ball) {
    group.members[count] = ball;
    count += colours_[ball] != 0 ? 1 : 0;
    colours_[ball] = 0;
  }
  group.before.resize(count);
  const Vec gain{0, flight_.laws.gravity * kSubstep};
  for (std::size_t member = 0; member < count; ++member) {
    const Index ball = group.members[member];
    group.before[member] = flight_.balls.velocity(ball);
    bodies_[ball] = {group.before[member] + gain, {}};
  }
}

void Contacts::advance(Group& group) {
  // Gravity and the pushes so far will add to the velocity what they added in the last substep,
  // so no pass over the contacts is needed to apply them again.
  const Index* ball = group.members.data();
  Body* bodies = bodies_.data();
  for (Vec& before : group.before) {
    Body& body = bodies[*ball++];
    const Vec velocity = body.velocity;
    body = {velocity + (velocity - before), body.moved + velocity * kSubstep};
    before = velocity;
  }
}

void Contacts::set_courses(Group& group) {
  const Laws& laws = flight_.laws;
  const float gain = laws.gravity * kTick;
  for (const Index ball : std::span(group.members.data(), group.before.size())) {
    memory_.renew(flight_.balls.handle[ball]);
    const Body& body = bodies_[ball];
    const Vec start = flight_.balls.velocity(ball);
    const Vec pushed = body.velocity - start - Vec{0, gain};
    const float rounding = std::abs(gain) / 64 + 8e-6F * (std::abs(start.x) + std::abs(start.y));
    if (dot(pushed, pushed) <= rounding * rounding) {
      continue;  // it keeps its exact arc
    }
    const Vec mean = body.moved * kTicksPerSecond + body.velocity * (1.0F / kSubsteps);
    flight_.balls.set_velocity(ball, limited(mean, kMaxSpeed));
    flight_.flags[ball] |= kHeld;
    group.supported.push_back(ball);
    const Vec strayed = (mean - start) * kTick;
    if (4 * dot(strayed, strayed) > laws.margin * laws.margin) {
      group.strayed.push_back(ball);
    }
  }
}

void Contacts::remember(const Group& group) {
  const Handle* handles = flight_.balls.handle.data();
  std::uint8_t* pressed = flight_.pressed.data();
  const float light = std::abs(flight_.laws.gravity) * kSubstep / 8;
  for (const Colour& colour : group.used()) {
    for (const ContactBlock& block : colour.blocks) {
      for (Index lane = 0; lane < kBlock && block.a[lane] != group.anchor; ++lane) {
        memory_.keep(handles[block.a[lane]], block.key[lane], block.push[lane]);
        if (block.b[lane] != group.anchor) {
          const std::uint8_t presses = block.push[lane] > light ? 1 : 0;
          pressed[block.a[lane]] |= presses;
          pressed[block.b[lane]] |= presses;
        }
      }
    }
  }
}

void Contacts::finish(std::size_t strip) {
  for (const Index ball : groups_[strip].supported) {
    if (flight_.impacts[ball] == 0) {
      flight_.balls.set_velocity(ball, limited(bodies_[ball].velocity, kMaxSpeed));
    }
  }
}

}  // namespace ballworld::sim::physics
