#include <box2d/box2d.h>

#include "tests/bench/step/bench.hpp"

namespace ballworld::bench {

Run run_box2d(const Setup& setup, int substeps, float contact_hertz) {
  constexpr float kMetre = 10;  // Box2D is tuned for bodies of about a metre
  const auto in_metres = [](float x, float y) { return b2Vec2{x / kMetre, y / kMetre}; };
  const sim::physics::SolidSpec& spec = setup.spec;
  b2WorldDef world_def = b2DefaultWorldDef();
  world_def.gravity = in_metres(0, spec.gravity);
  world_def.contactHertz = contact_hertz;
  world_def.restitutionThreshold = sim::physics::resting_speed(spec) / kMetre;
  world_def.enableSleep = spec.may_sleep && spec.gravity != 0;
  const b2WorldId world = b2CreateWorld(&world_def);
  b2ShapeDef shape = b2DefaultShapeDef();
  shape.material.friction = 0;
  shape.material.restitution = spec.restitution;

  b2BodyDef body = b2DefaultBodyDef();
  const b2BodyId ground = b2CreateBody(world, &body);
  constexpr float kWall = 20;
  const float right = spec.width + kWall;
  const float bottom = spec.height + kWall;
  const std::vector corners{in_metres(-kWall, -kWall), in_metres(right, -kWall),
                            in_metres(right, bottom), in_metres(-kWall, bottom)};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const b2Capsule wall{corners[i], corners[(i + 1) % corners.size()], kWall / kMetre};
    b2CreateCapsuleShape(ground, &shape, &wall);
  }
  for (const sim::Peg& peg : spec.pegs) {
    const b2Circle circle{in_metres(peg.x, peg.y), peg.radius / kMetre};
    b2CreateCircleShape(ground, &shape, &circle);
  }
  b2World_RebuildStaticTree(world);
  std::vector<b2BodyId> bodies;
  body.type = b2_dynamicBody;
  body.motionLocks.angularZ = true;
  for (const Ball& ball : setup.balls) {
    body.position = in_metres(ball.x, ball.y);
    body.linearVelocity = in_metres(ball.vx, ball.vy);
    bodies.push_back(b2CreateBody(world, &body));
    const b2Circle circle{{0, 0}, ball.radius / kMetre};
    b2CreateCircleShape(bodies.back(), &shape, &circle);
  }

  const auto tick = [&] {
    b2World_Step(world, kTickSeconds, substeps);
    for (std::size_t i = 0; setup.recycle_at != 0 && i < bodies.size(); ++i) {
      if (const b2Vec2 place = b2Body_GetPosition(bodies[i]); place.y * kMetre > setup.recycle_at) {
        b2Body_SetTransform(bodies[i], {place.x, sim::physics::setups::kRecycledY / kMetre},
                            b2Rot_identity);
        b2Body_SetLinearVelocity(bodies[i], {0, 0});
      }
    }
  };
  Run run{time_ticks(setup.warm_up, tick), setup.balls};
  for (Ball& ball : run.balls) {
    const b2Vec2 place = kMetre * b2Body_GetPosition(bodies[ball.handle]);
    const b2Vec2 velocity = kMetre * b2Body_GetLinearVelocity(bodies[ball.handle]);
    ball = {ball.handle, place.x, place.y, velocity.x, velocity.y, ball.radius};
  }
  b2DestroyWorld(world);
  return run;
}

}  // namespace ballworld::bench
