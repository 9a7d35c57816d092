#pragma once

#include "sim/physics/solid.hpp"
#include "sim/zones/box_zone.hpp"

namespace ballworld::sim {

/// A zone of the solid rule, and the base of a Plinko board.
class SolidZone : public BoxZone<physics::Solid> {
 public:
  using BoxZone::BoxZone;

  void save_solver(BlockWriter& out) const override { out.put_list(solver().save()); }

  void load_solver(BlockReader& in) override {
    const std::vector<char> saved = in.take_list<char>();
    solver().restore({saved.data(), saved.size()});
  }

 protected:
  void finish_frame(ZoneFrame& frame) override { frame.peg_hits = solver().take_peg_hits(); }
};

}  // namespace ballworld::sim
