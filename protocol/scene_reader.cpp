#include <nlohmann/json.hpp>
#include <stdexcept>
#include <vector>

#include "protocol/scene_json.hpp"
#include "protocol/scene_node.hpp"
#include "protocol/scene_syntax.hpp"
#include "protocol/scene_words.hpp"

// Only form is checked here. `sim::completed` checks ranges, and fills in the defaults that depend
// on other values; both throw "path: cause".
namespace ballworld::protocol {
namespace {

constexpr sim::Color kOwnPegColor = 0x94A3B8;

sim::Prize read_scene_prize(const SceneNode& node) {
  node.allow_only({"points", "label"}, "a slot");
  sim::Prize prize;
  node.take("points", prize.points);
  node.take("label", prize.label);
  return prize;
}

sim::Peg read_scene_peg(const SceneNode& node) {
  node.allow_only({"x", "y", "radius", "color"}, "a peg");
  return {node["x"].length(), node["y"].length(), node["radius"].length(),
          node.has("color") ? node["color"].color() : kOwnPegColor};
}

sim::BallSpec read_scene_ball(const SceneNode& node) {
  node.allow_only({"x", "y", "vx", "vy", "radius", "color"}, "a ball");
  sim::BallSpec ball{.x = node["x"].length(), .y = node["y"].length()};
  node.take("vx", ball.vx);
  node.take("vy", ball.vy);
  node.take_positive("radius", ball.radius);
  if (node.has("color")) {
    ball.color = node["color"].color();
  }
  return ball;
}

sim::BoardSpec read_scene_board(const SceneNode& node) {
  node.allow_only({"rows", "columns", "spacing", "peg_radius", "recycle", "aim", "slots"},
                  "a board");
  sim::BoardSpec board;
  node.take("rows", board.rows);
  node.take("columns", board.columns);
  node.take("spacing", board.spacing);
  node.take("peg_radius", board.peg_radius);
  node.take("recycle", board.recycle);
  if (node.has("aim")) {
    board.aim = static_cast<sim::Aim>(node["aim"].choice(kAimWords));
  }
  if (node.has("slots")) {
    board.slots = node["slots"].list(read_scene_prize);
  }
  return board;
}

// With no rule, the keys of every rule. `geometry` is ignored, so that a described scene loads.
SceneKeys keys_of_zone(std::optional<sim::Rule> rule) {
  SceneKeys keys{"name",  "rule",   "width", "height", "max_balls",
                 "count", "radius", "speed", "balls"};
  if (!rule || rule == sim::Rule::solid) {
    keys.insert(keys.end(), {"gravity", "restitution", "pegs", "board"});
  }
  if (!rule || rule == sim::Rule::spring) {
    keys.insert(keys.end(), {"spring", "bounce", "friction", "min_speed"});
  }
  if (!rule || rule == sim::Rule::galton) {
    keys.insert(keys.end(), {"rows", "p"});
  }
  keys.emplace_back("geometry");
  return keys;
}

sim::ZoneSpec zone_with_defaults(sim::Rule rule, bool has_board) {
  sim::ZoneSpec zone{.rule = rule};
  if (has_board) {
    zone.gravity = 1'000;
    zone.restitution = 0.5F;
  } else if (rule == sim::Rule::solid) {
    zone.speed = {100, 300};
  } else if (rule == sim::Rule::spring) {
    zone.speed = {255, 468};
  }
  return zone;
}

sim::ZoneSpec read_scene_zone(const SceneNode& node) {
  if (!node.has("rule")) {
    node.allow_only(keys_of_zone(std::nullopt), "a zone");
  }
  const std::size_t rule = node["rule"].choice(kRuleWords);
  sim::ZoneSpec zone = zone_with_defaults(static_cast<sim::Rule>(rule), node.has("board"));
  node.allow_only(keys_of_zone(zone.rule), "the " + std::string(kRuleWords.at(rule)) + " rule");
  zone.name = node["name"].text();
  zone.width = node["width"].length();
  zone.height = node["height"].length();
  node.take_positive("max_balls", zone.max_balls);
  node.take("count", zone.count);
  node.take_positive("radius", zone.radius);
  node.take("speed", zone.speed);
  node.take("gravity", zone.gravity);
  node.take("restitution", zone.restitution);
  node.take("spring", zone.spring);
  node.take("bounce", zone.bounce);
  node.take("friction", zone.friction);
  node.take("min_speed", zone.min_speed);
  node.take("rows", zone.rows);
  node.take("p", zone.p);
  if (node.has("balls")) {
    zone.balls = node["balls"].list(read_scene_ball);
  }
  if (node.has("pegs")) {
    zone.pegs = node["pegs"].list(read_scene_peg);
  }
  if (node.has("board")) {
    zone.board = read_scene_board(node["board"]);
  }
  return zone;
}

sim::Scene read_scene_text(std::string_view text) {
  const auto tree = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
  const SceneNode root(tree, "");
  root.allow_only({"name", "zones", "$schema"}, "a scene");
  sim::Scene scene{"custom", root["zones"].list(read_scene_zone)};
  root.take("name", scene.name);
  return scene;
}

Error scene_too_large() {
  return {ErrorCode::too_large, "a scene may be at most " + std::to_string(kMaxSceneBytes >> 20U) +
                                    " MiB, with its defaults filled in"};
}

}  // namespace

Result<sim::Scene> parse_scene(std::string_view text) {
  if (text.size() > kMaxSceneBytes) {
    return std::unexpected(scene_too_large());
  }
  if (std::optional<Error> fault = find_scene_syntax_fault(text)) {
    return std::unexpected(*std::move(fault));
  }
  try {
    sim::Scene scene = sim::completed(read_scene_text(text));
    if (write_scene(scene).size() > kMaxSceneBytes) {  // what is stored must load again
      return std::unexpected(scene_too_large());
    }
    return scene;
  } catch (const std::invalid_argument& refusal) {
    const std::string message = refusal.what();
    return std::unexpected(
        Error{ErrorCode::bad_request, message, message.substr(0, message.find(": "))});
  }
}

}  // namespace ballworld::protocol
