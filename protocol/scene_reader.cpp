#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <vector>

#include "protocol/scene_json.hpp"
#include "protocol/scene_syntax.hpp"
#include "protocol/scene_words.hpp"
#include "protocol/text.hpp"

// Only form is checked here. `sim::completed` checks ranges, and fills in the defaults that depend
// on other values; both throw "path: cause".
namespace ballworld::protocol {
namespace {

using SceneKeys = std::vector<std::string_view>;

constexpr double kLargestSceneNumber = 1e9;  // past every range, and safe in each field's type
constexpr sim::Color kOwnPegColor = 0x94A3B8;

std::string listed_words(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view word : words) {
    list.append(list.empty() ? "" : ", ").append(word);
  }
  return list;
}

// A value in a scene file, which knows its path.
class SceneNode {
 public:
  SceneNode(const nlohmann::json& value, std::string path)
      : value_(&value), path_(std::move(path)) {}

  [[noreturn]] void refuse(const std::string& why) const {
    throw std::invalid_argument((path_.empty() ? "scene" : path_) + ": " + why);
  }

  void allow_only(const SceneKeys& keys, const std::string& owner) const {
    expect(value_->is_object(), "an object");
    for (const auto& member : value_->items()) {
      if (std::ranges::find(keys, member.key()) == keys.end()) {
        SceneNode(member.value(), scene_key_path(path_, member.key()))
            .refuse("unknown key; " + owner + " takes " + listed_words(keys));
      }
    }
  }

  [[nodiscard]] bool has(const char* key) const { return value_->contains(key); }

  [[nodiscard]] SceneNode operator[](const char* key) const {
    std::string path = path_.empty() ? key : path_ + "." + key;
    if (!has(key)) {
      SceneNode(*value_, path).refuse("is missing");
    }
    return {value_->at(key), std::move(path)};
  }

  /// Leaves `field` as it is when the key is absent.
  template <typename T>
  void take(const char* key, T& field) const {
    if (has(key)) {
      (*this)[key].read(field);
    }
  }

  /// For the fields in which 0 would stand for the default.
  template <typename T>
  void take_positive(const char* key, T& field) const {
    take(key, field);
    if (has(key) && field == T{}) {
      (*this)[key].refuse("must be more than 0");
    }
  }

  template <typename Read>
  [[nodiscard]] auto list(Read read_one) const {
    expect(value_->is_array(), "a list");
    std::vector<decltype(read_one(*this))> elements;
    for (const nlohmann::json& element : *value_) {
      elements.push_back(read_one({element, path_ + "[" + std::to_string(elements.size()) + "]"}));
    }
    return elements;
  }

  [[nodiscard]] std::size_t choice(std::span<const std::string_view> words) const {
    const std::string word = fold_name(text());
    const auto found = std::ranges::find(words, word == "center" ? "centre" : word);
    if (found == words.end()) {
      refuse("must be one of " + listed_words(words) + ", not \"" + scene_key_path("", text()) +
             "\"");
    }
    return static_cast<std::size_t>(found - words.begin());
  }

  [[nodiscard]] sim::Color color() const {
    const std::optional<sim::Color> parsed = parse_color(text());
    if (!parsed) {
      refuse("must be a colour written #rrggbb");
    }
    return *parsed;
  }

  [[nodiscard]] std::string text() const {
    expect(value_->is_string(), "text in quotes");
    return value_->get<std::string>();
  }

  [[nodiscard]] float length() const { return static_cast<float>(number()); }

 private:
  void expect(bool holds, const char* kind) const {
    if (!holds) {
      refuse(std::string("must be ") + kind + " (found " + value_->type_name() + ")");
    }
  }

  [[nodiscard]] double number() const {
    expect(value_->is_number(), "a number");
    const auto value = value_->get<double>();
    if (std::abs(value) > kLargestSceneNumber) {
      refuse(value_->dump() + " is far out of range");
    }
    return value;
  }

  void read(std::string& field) const { field = text(); }
  void read(double& field) const { field = number(); }
  void read(float& field) const { field = length(); }

  void read(bool& field) const {
    expect(value_->is_boolean(), "true or false");
    field = value_->get<bool>();
  }

  void read(std::int32_t& field) const {
    field = static_cast<std::int32_t>(number());
    if (field != number()) {
      refuse("must be a whole number, not " + value_->dump());
    }
  }

  void read(std::uint32_t& field) const {
    std::int32_t whole = 0;
    read(whole);
    if (whole < 0) {
      refuse("must not be negative");
    }
    field = static_cast<std::uint32_t>(whole);
  }

  void read(sim::Range& field) const {
    if (value_->is_number()) {
      field = {length(), length()};
      return;
    }
    if (!value_->is_array() || value_->size() != 2) {
      refuse("must be [min, max] or one number");
    }
    const std::vector<float> ends = list([](const SceneNode& end) { return end.length(); });
    field = {ends.front(), ends.back()};
  }

  const nlohmann::json* value_;
  std::string path_;
};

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
    return scene_too_large();
  }
  if (std::optional<Error> fault = find_scene_syntax_fault(text)) {
    return *std::move(fault);
  }
  try {
    sim::Scene scene = sim::completed(read_scene_text(text));
    if (write_scene(scene).size() > kMaxSceneBytes) {  // what is stored must load again
      return scene_too_large();
    }
    return scene;
  } catch (const std::invalid_argument& refusal) {
    const std::string message = refusal.what();
    return Error{ErrorCode::bad_request, message, message.substr(0, message.find(": "))};
  }
}

}  // namespace ballworld::protocol
