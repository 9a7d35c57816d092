#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "ballworld/sim/layout.hpp"
#include "sim/scene/area.hpp"

namespace ballworld::sim {

/// The measures of a Plinko board. Its sides zigzag: they come to a tip, capped by a peg, in every
/// second row, and draw back between, so that a ball neither wedges nor falls past untouched.
class PlinkoPlan {
 public:
  /// The zone must have a board, and outlive the plan.
  explicit PlinkoPlan(const ZoneSpec& zone);

  [[nodiscard]] Layout layout() const;
  [[nodiscard]] Mouth mouth() const;
  /// Between the tips and above the slots: where the scene's random balls start.
  [[nodiscard]] Area field() const;
  [[nodiscard]] std::uint32_t slot_at(float x) const;
  [[nodiscard]] bool is_in_a_slot(float y) const { return y > slot_top_; }
  /// How far either way a drop may enter from where it was aimed.
  [[nodiscard]] float jitter() const { return board_.spacing / 10; }
  /// The most slots that still take a ball of this radius.
  [[nodiscard]] std::size_t most_slots(float radius) const;

  /// Refuses a board that its zone cannot hold. `path` is the zone's.
  void check_fit(const std::string& path) const;
  /// Refuses a board with any gap too narrow for a ball of this radius.
  void check_passage(const std::string& path, float radius) const;

 private:
  [[nodiscard]] float row_y(int row) const;
  [[nodiscard]] bool has_tips(int row) const;
  [[nodiscard]] int pegs_in(int row) const;
  [[nodiscard]] float peg_x(int row, int column) const;
  [[nodiscard]] float slot_width() const;
  [[nodiscard]] std::vector<Point> side() const;
  [[nodiscard]] float gap_around(std::size_t own_peg) const;

  const ZoneSpec& zone_;
  const BoardSpec& board_;
  float centre_;
  int lanes_;     // spacings from tip to tip
  float tip_;     // from the centre
  float recess_;  // from the centre
  float wall_radius_;
  float first_row_;
  float slot_top_;
};

}  // namespace ballworld::sim
