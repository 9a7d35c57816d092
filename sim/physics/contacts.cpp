#include "sim/physics/contacts.hpp"

namespace ballworld::sim::physics {
namespace {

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

/// Makes the lanes of a block from `first` on do nothing.
void blank(ContactBlock& block, Index first, Index anchor) {
  for (Index lane = first; lane < kBlock; ++lane) {
    block.a[lane] = block.b[lane] = anchor;
    block.nx[lane] = block.ny[lane] = block.gap[lane] = block.share[lane] = block.push[lane] = 0;
  }
}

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
      colour.lanes = 0;
    }
    group.colour_count = 0;
    group.anchor = count + kAnchorSpacing * (index + 1);
    group.span = index < strips.size() ? strips[index] : Span{};
    group.supported.clear();
    group.strayed.clear();
  }
}

void Contacts::add(std::size_t group_index, std::span<const Contact> contacts) {
  // Contacts of one colour share no ball, so their order and the vector width cannot matter.
  Group& group = groups_[group_index];
  const Index anchor = group.anchor;
  fit(group.chosen, contacts.size());
  Index* chosen = group.chosen.data();
  Index* colours = colours_.data();
  Index all_chosen = 0;
  for (const Contact& contact : contacts) {
    const Index b = std::min(contact.b, anchor);
    const Index free = ~(colours[contact.a] | colours[b]) | 1U << kColours;
    const Index colour = free & (0 - free);
    colours[contact.a] |= colour;
    colours[b] |= colour;
    colours[anchor] = 0;
    all_chosen |= colour;
    *chosen++ = static_cast<Index>(std::countr_zero(colour));
  }
  group.colour_count = std::max<Index>(group.colour_count, std::bit_width(all_chosen));

  chosen = group.chosen.data();
  for (const Contact& contact : contacts) {
    const bool alone = *chosen == kColours;
    Colour& colour = group.colours[*chosen++];
    const Index slot = colour.lanes;
    colour.lanes += alone ? kBlock : 1;
    if (slot / kBlock == colour.room.size()) [[unlikely]] {
      colour.room.resize(colour.room.size() + 16);
    }
    ContactBlock& block = colour.room[slot / kBlock];
    const Index lane = slot % kBlock;
    block.a[lane] = contact.a;
    block.b[lane] = std::min(contact.b, anchor);
    block.nx[lane] = contact.touch.normal.x;
    block.ny[lane] = contact.touch.normal.y;
    block.gap[lane] = contact.touch.gap;
    block.share[lane] = contact.share;
    block.push[lane] = contact.push;
    block.key[lane] = contact.key;
    if (alone) {
      blank(block, 1, anchor);
    }
  }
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
  const Kernels& kernels = kernels_for(engine_.simd);
  const Softness softness{1 / kSubstep, kRecovery / kSubstep,
                          kRecoveryTicks * kTick * std::abs(flight_.laws.gravity), kGive};
  fit(bodies_, colours_.size());
  for_groups([&](Group& group) {
    gather_bodies(group);
    for (Colour& colour : group.used()) {
      if (colour.lanes % kBlock != 0) {
        blank(colour.blocks().back(), colour.lanes % kBlock, group.anchor);
      }
      kernels.push(colour.blocks(), bodies_.data());
    }
  });
  for (int substep = 0; substep < flight_.slice.substeps; ++substep) {
    for_groups([&](Group& group) {
      if (substep > 0) {
        kernels.advance(bodies_.data(), group.members, kSubstep);
      }
      for (Colour& colour : group.used()) {
        if (&colour != &group.colours[kColours]) {
          kernels.solve(colour.blocks(), bodies_.data(), softness);
        }
      }
      for (ContactBlock& block : group.colours[kColours].blocks()) {
        kernels.solve({&block, 1}, bodies_.data(), softness);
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
  Members& members = group.members;
  fit(members.ball, group.span.size());
  Index* balls = members.ball.data();
  const Index count = kernels_for(engine_.simd).take_marked(colours_.data(), group.span, balls);
  members.count = count;
  fit(members.before_x, count);
  fit(members.before_y, count);
  const Vec gain{0, flight_.laws.gravity * kSubstep};
  for (Index member = 0; member < count; ++member) {
    const Vec velocity = flight_.courses[balls[member]].velocity;
    members.before_x[member] = velocity.x;
    members.before_y[member] = velocity.y;
    bodies_[balls[member]] = {velocity + gain, {}};
  }
  std::fill_n(balls + count, kBlock, group.anchor);
  std::fill_n(&members.before_x[count], kBlock, 0);
  std::fill_n(&members.before_y[count], kBlock, 0);
}

void Contacts::set_courses(Group& group) {
  const Laws& laws = flight_.laws;
  const float seconds = flight_.slice.seconds();
  const float gain = laws.gravity * seconds;
  for (const Index ball : std::span(group.members.ball).first(group.members.count)) {
    memory_.renew(flight_.balls.handle[ball]);
    const Body& body = bodies_[ball];
    const Vec start = flight_.courses[ball].velocity;
    const Vec pushed = body.velocity - start - Vec{0, gain};
    const float rounding = std::abs(gain) / 64 + 8e-6F * (std::abs(start.x) + std::abs(start.y));
    if (dot(pushed, pushed) <= rounding * rounding) {
      continue;  // it keeps its exact arc
    }
    const Vec mean = (body.moved + body.velocity * kSubstep) * (1 / seconds);
    flight_.courses[ball].velocity = limited(mean, kMaxSpeed);
    flight_.courses[ball].flags |= kHeld;
    group.supported.push_back(ball);
    const Vec strayed = (mean - start) * seconds;
    if (4 * dot(strayed, strayed) > laws.margin * laws.margin) {
      group.strayed.push_back(ball);
    }
  }
}

void Contacts::remember(Group& group) {
  const Handle* handles = flight_.balls.handle.data();
  Byte* pressed = flight_.pressed.data();
  const float light = std::abs(flight_.laws.gravity) * kSubstep / 8;
  const Index anchor = group.anchor;
  for (Colour& colour : group.used()) {
    for (const ContactBlock& block : colour.blocks()) {
      // Every load comes before the stores that depend on loads, which would hold it up.
      std::array<ContactMemory::Slot, kBlock> slots;
      Index lanes = 0;
      for (; lanes < kBlock && block.a[lanes] != anchor; ++lanes) {
        slots[lanes] = memory_.free_slot(handles[block.a[lanes]]);
      }
      for (Index lane = 0; lane < lanes; ++lane) {
        slots[lane].fill(block.key[lane], block.push[lane]);
        if (block.b[lane] != anchor) {
          const Byte presses = block.push[lane] > light ? 1 : 0;
          pressed[block.a[lane]] |= presses;
          pressed[block.b[lane]] |= presses;
        }
      }
    }
  }
}

void Contacts::finish(std::size_t strip) {
  for (const Index ball : groups_[strip].supported) {
    if (flight_.courses[ball].impacts == 0) {
      flight_.balls.set_velocity(ball, limited(bodies_[ball].velocity, kMaxSpeed));
    }
  }
}

}  // namespace ballworld::sim::physics
