#include <chipmunk/chipmunk.h>

#include "tests/bench/step/bench.hpp"

namespace ballworld::bench {

Run run_chipmunk(const Setup& setup, double hash_cell) {
  const sim::physics::SolidSpec& spec = setup.spec;
  cpSpace* space = cpSpaceNew();
  cpSpaceSetGravity(space, {0, spec.gravity});
  cpSpaceUseSpatialHash(space, hash_cell,
                        static_cast<int>(10 * (setup.balls.size() + spec.pegs.size())));
  std::vector<cpShape*> shapes;
  const auto add = [&](cpShape* shape) {
    cpShapeSetElasticity(shape, std::sqrt(spec.restitution));  // a pair's two are multiplied
    shapes.push_back(cpSpaceAddShape(space, shape));
  };

  cpBody* ground = cpSpaceGetStaticBody(space);
  constexpr double kWall = 20;
  const double right = spec.width + kWall;
  const double bottom = spec.height + kWall;
  const std::vector<cpVect> corners{
      {-kWall, -kWall}, {right, -kWall}, {right, bottom}, {-kWall, bottom}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    add(cpSegmentShapeNew(ground, corners[i], corners[(i + 1) % corners.size()], kWall));
  }
  for (const sim::Peg& peg : spec.pegs) {
    add(cpCircleShapeNew(ground, peg.radius, {peg.x, peg.y}));
  }
  std::vector<cpBody*> bodies;
  for (const Ball& ball : setup.balls) {
    cpBody* body = cpSpaceAddBody(space, cpBodyNew(ball.radius * ball.radius, INFINITY));
    cpBodySetPosition(body, {ball.x, ball.y});
    cpBodySetVelocity(body, {ball.vx, ball.vy});
    add(cpCircleShapeNew(body, ball.radius, cpvzero));
    bodies.push_back(body);
  }

  const auto tick = [&] {
    cpSpaceStep(space, kTickSeconds);
    for (std::size_t i = 0; setup.recycle_at != 0 && i < bodies.size(); ++i) {
      if (const cpVect place = cpBodyGetPosition(bodies[i]); place.y > setup.recycle_at) {
        cpBodySetPosition(bodies[i], {place.x, sim::physics::setups::kRecycledY});
        cpBodySetVelocity(bodies[i], cpvzero);
      }
    }
  };
  Run run{time_ticks(setup.warm_up, tick), setup.balls};
  for (Ball& ball : run.balls) {
    const cpVect place = cpBodyGetPosition(bodies[ball.handle]);
    const cpVect velocity = cpBodyGetVelocity(bodies[ball.handle]);
    ball.x = static_cast<float>(place.x);
    ball.y = static_cast<float>(place.y);
    ball.vx = static_cast<float>(velocity.x);
    ball.vy = static_cast<float>(velocity.y);
  }
  cpSpaceFree(space);
  std::ranges::for_each(shapes, cpShapeFree);
  std::ranges::for_each(bodies, cpBodyFree);
  return run;
}

}  // namespace ballworld::bench
