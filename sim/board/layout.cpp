#include "ballworld/sim/layout.hpp"

#include "sim/board/galton_plan.hpp"
#include "sim/board/plinko_plan.hpp"

namespace ballworld::sim {

Layout layout_of(const ZoneSpec& zone) {
  if (zone.rule == Rule::galton) {
    return GaltonPlan(zone).layout();
  }
  if (zone.board) {
    return PlinkoPlan(zone).layout();
  }
  Layout layout;
  layout.pegs = zone.pegs;
  return layout;
}

std::vector<Prize> prizes_of(const ZoneSpec& zone) {
  if (zone.rule == Rule::galton) {
    return std::vector<Prize>(static_cast<std::size_t>(zone.rows) + 1);
  }
  return zone.board ? zone.board->slots : std::vector<Prize>{};
}

}  // namespace ballworld::sim
