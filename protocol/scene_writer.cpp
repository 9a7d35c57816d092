#include <array>
#include <charconv>
#include <type_traits>
#include <utility>
#include <vector>

#include "ballworld/sim/layout.hpp"
#include "protocol/scene_json.hpp"
#include "protocol/scene_words.hpp"
#include "protocol/text.hpp"

namespace ballworld::protocol {
namespace {

// Appends one JSON object. A tree would take ten times the memory for a board of a million pegs,
// and would print each float with the digits of a double.
class SceneObject {
 public:
  template <typename Fill>
  static void append(std::string& out, Fill fill) {
    out += '{';
    SceneObject object(out);
    fill(object);
    out += '}';
  }

  template <typename Value>
  SceneObject& put(const char* key, const Value& value) {
    open(key);
    if constexpr (std::is_same_v<Value, bool>) {
      out_ += value ? "true" : "false";
    } else if constexpr (std::is_same_v<Value, sim::Range>) {
      out_ += '[';
      append_number(value.min);
      out_ += ',';
      append_number(value.max);
      out_ += ']';
    } else if constexpr (std::is_arithmetic_v<Value>) {
      append_number(value);
    } else {
      out_ += json_string(value);
    }
    return *this;
  }

  template <typename Fill>
  void put_object(const char* key, Fill fill) {
    open(key);
    append(out_, fill);
  }

  template <typename Element, typename Fill>
  void put_list(const char* key, const std::vector<Element>& elements, Fill fill) {
    open(key);
    out_ += '[';
    for (const Element& element : elements) {
      separate();
      append(out_, [&](SceneObject& object) { fill(object, element); });
    }
    out_ += ']';
  }

 private:
  explicit SceneObject(std::string& out) : out_(out) {}

  void separate() {
    if (out_.back() != '{' && out_.back() != '[') {
      out_ += ',';
    }
  }

  void open(const char* key) {
    separate();
    out_.append("\"").append(key).append("\":");
  }

  template <typename Number>
  void append_number(Number value) {
    std::array<char, 32> text{};
    // Adding zero turns -0 into 0, so that equal scenes give equal text.
    out_.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), value + 0).ptr);
  }

  std::string& out_;
};

void put_peg(SceneObject& out, const sim::Peg& peg) {
  out.put("x", peg.x)
      .put("y", peg.y)
      .put("radius", peg.radius)
      .put("color", write_color(peg.color));
}

void put_prize(SceneObject& out, const sim::Prize& prize) {
  out.put("points", prize.points).put("label", prize.label);
}

void put_placed_ball(SceneObject& out, const sim::BallSpec& ball) {
  out.put("x", ball.x).put("y", ball.y).put("vx", ball.vx).put("vy", ball.vy);
  out.put("radius", ball.radius);
  if (ball.color) {
    out.put("color", write_color(*ball.color));
  }
}

void put_board(SceneObject& out, const sim::BoardSpec& board) {
  out.put("rows", board.rows).put("columns", board.columns).put("spacing", board.spacing);
  out.put("peg_radius", board.peg_radius).put("recycle", board.recycle);
  out.put("aim", kAimWords.at(std::to_underlying(board.aim)));
  out.put_list("slots", board.slots, put_prize);
}

void put_zone(SceneObject& out, const sim::ZoneSpec& zone) {
  out.put("name", zone.name).put("rule", kRuleWords.at(std::to_underlying(zone.rule)));
  out.put("width", zone.width).put("height", zone.height).put("max_balls", zone.max_balls);
  out.put("count", zone.count).put("radius", zone.radius).put("speed", zone.speed);
  out.put_list("balls", zone.balls, put_placed_ball);
  if (zone.rule == sim::Rule::solid) {
    out.put("gravity", zone.gravity).put("restitution", zone.restitution);
    out.put_list("pegs", zone.pegs, put_peg);
  } else if (zone.rule == sim::Rule::spring) {
    out.put("spring", zone.spring).put("bounce", zone.bounce).put("friction", zone.friction);
    out.put("min_speed", zone.min_speed);
  } else if (zone.rule == sim::Rule::galton) {
    out.put("rows", zone.rows).put("p", zone.p);
  }
  if (zone.board) {
    out.put_object("board", [&](SceneObject& board) { put_board(board, *zone.board); });
  }
}

void put_geometry(SceneObject& out, const sim::Layout& layout) {
  out.put_list("pegs", layout.pegs, put_peg);
  out.put_list("walls", layout.walls, [](SceneObject& object, const sim::Wall& wall) {
    object.put("x1", wall.x1).put("y1", wall.y1).put("x2", wall.x2).put("y2", wall.y2);
    object.put("radius", wall.radius);
  });
  out.put_list("slots", layout.slots, [](SceneObject& object, const sim::Slot& slot) {
    object.put("x", slot.x).put("y", slot.y).put("width", slot.width).put("height", slot.height);
    put_prize(object, slot.prize);
  });
  if (const auto& mouth = layout.mouth) {
    out.put_object("mouth", [&](SceneObject& object) {
      object.put("left", mouth->left).put("right", mouth->right).put("y", mouth->y);
    });
  }
}

void put_described_zone(SceneObject& out, const sim::ZoneSpec& zone) {
  put_zone(out, zone);
  out.put_object("geometry",
                 [&](SceneObject& geometry) { put_geometry(geometry, sim::layout_of(zone)); });
}

std::string scene_text(const sim::Scene& scene, void (*put)(SceneObject&, const sim::ZoneSpec&)) {
  std::string text;
  SceneObject::append(text, [&](SceneObject& out) {
    out.put("name", scene.name).put_list("zones", scene.zones, put);
  });
  return text;
}

}  // namespace

std::string write_scene(const sim::Scene& scene) {
  return scene_text(scene, put_zone);
}

std::string describe_scene(const sim::Scene& scene) {
  return scene_text(scene, put_described_zone);
}

}  // namespace ballworld::protocol
