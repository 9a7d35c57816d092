#include "protocol/scene_json.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "server/scenes/built_in.hpp"

namespace ballworld::protocol::scene_tests {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string zone_file(const std::string& rule, const std::string& more = "") {
  return R"({"zones": [{"name": "a", "width": 300, "height": 500, "rule": ")" + rule + '"' +
         (more.empty() ? "" : ", " + more) + "}]}";
}

std::string outcome(const std::string& text) {
  const auto scene = parse_scene(text);
  return scene ? write_scene(*scene) : scene.error().message;
}

TEST(SceneFiles, FourKeysMakeAZone) {
  const sim::ZoneSpec zone = parse_scene(zone_file("solid"))->zones[0];
  EXPECT_EQ(zone.count, 0U);
  EXPECT_EQ(zone.gravity, 0);
  EXPECT_EQ(zone.max_balls, 5'000U);
  EXPECT_FALSE(zone.board);
}

TEST(SceneFiles, AnEmptyBoardGetsGravityABallThatPassesAndMirroredSlots) {
  const sim::ZoneSpec zone = parse_scene(zone_file("solid", R"("board": {})"))->zones[0];
  EXPECT_EQ(zone.gravity, 1'000);
  EXPECT_EQ(zone.radius.max, 7);
  std::vector<int> points;
  points.reserve(zone.board->slots.size());
  for (const sim::Prize& prize : zone.board->slots) {
    points.push_back(prize.points);
  }
  EXPECT_THAT(points, testing::ElementsAre(100, 50, 20, 10, 20, 50, 100));
}

TEST(SceneFiles, WrittenAndDescribedScenesParseBackExactly) {
  std::vector<std::string> texts{zone_file("galton", R"("p": 0.1)"), zone_file("solid", R"(
      "radius": [2.1, 3.3333333], "pegs": [{"x": 0.1, "y": 1e-3, "radius": 9, "color": "#AbCdEf"}],
      "balls": [{"x": 50, "y": 50.123456, "vx": -0.0, "color": "#000001"}])"),
                                 zone_file("solid", R"("board": {"aim": "random", "recycle": true,
      "slots": [{"label": "\"小球\" 🎈 \\ <b>"}, {"points": -5}]})")};
  for (const server::BuiltInScene& scene : server::built_in_scenes()) {
    texts.emplace_back(scene.text);
    EXPECT_EQ(server::built_in_scene(scene.name)->name, scene.name);
  }
  for (const std::string& text : texts) {
    const auto scene = parse_scene(text);
    ASSERT_TRUE(scene) << scene.error().message;
    EXPECT_EQ(outcome(write_scene(*scene)), write_scene(*scene));
    EXPECT_EQ(outcome(describe_scene(*scene)), write_scene(*scene));
  }
  EXPECT_EQ(parse_scene(outcome(texts[1]))->zones[0].balls[0].y, 50.123456F);
}

TEST(SceneFiles, WaysOfSavingAndSpellingGiveTheSameScene) {
  const std::string clean = zone_file("solid", R"("radius": [7, 7], "board": {"aim": "centre"})");
  ASSERT_TRUE(parse_scene(clean));
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, "// a comment\r\n/* and\r\nanother */" + clean + "\r\n// end",
        R"({"$schema": "scene.schema.json", )" + clean.substr(1),
        zone_file("Solid", R"("board": {"aim": "Center", "rows": 8.0}, "radius": 7)")}) {
    EXPECT_EQ(outcome(text), outcome(clean));
  }
}

TEST(SceneFiles, ABadValueIsRefusedByItsPath) {
  struct Case {
    const char* rule;
    const char* fields;
    const char* path;
    const char* cause;
  };
  for (const Case& bad : std::initializer_list<Case>{
           {"liquid", "", "rule", "one of encounter, spring, solid, galton"},
           {"solid", R"("gravty": 1)", "gravty", "unknown key"},
           {"spring", R"("gravity": 1)", "gravity", "the spring rule takes"},
           {"solid", R"("a\nb": 1)", "a\\nb", "unknown key"},
           {"solid", R"("width": 1)", "width", "twice"},
           {"solid", R"("count": "3")", "count", "must be a number"},
           {"solid", R"("count": 1.5)", "count", "whole"},
           {"solid", R"("count": -1)", "count", "negative"},
           {"solid", R"("count": 3000)", "count", "80%"},
           {"solid", R"("count": 10, "max_balls": 5)", "max_balls", "from 10"},
           {"solid", R"("max_balls": 0)", "max_balls", "more than 0"},
           {"solid", R"("gravity": 1e300)", "gravity", "out of range"},
           {"solid", R"("radius": [6, 3])", "radius", "6 is more than 3"},
           {"solid", R"("radius": [0, 0])", "radius", "more than 0"},
           {"solid", R"("radius": 150)", "radius", "from 2 to 149.5"},
           {"solid", R"("balls": [{"x": 1}])", "balls[0].y", "missing"},
           {"solid", R"("balls": [{"x": 301, "y": 1}])", "balls[0].x", "from 0 to 300"},
           {"solid", R"("balls": [{"x": 1, "y": 1, "vy": 3001}])", "balls[0].vy", "3000"},
           {"solid", R"("balls": [{"x": 1, "y": 1, "color": "red"}])", "balls[0].color", "#rrggbb"},
           {"solid", R"("board": {"rows": 0})", "board.rows", "from 1"},
           {"solid", R"("board": {"rows": 20})", "board.rows", "height of 645"},
           {"solid", R"("board": {"columns": 11})", "board.columns", "width of 330"},
           {"solid", R"("board": {}, "gravity": 0)", "gravity", "from 50"},
           {"solid", R"("board": {"peg_radius": 10}, "radius": 10)", "board.spacing",
            "gap of 10, and a ball 20 wide"},
           {"solid", R"("board": {"columns": 1, "slots": [{}, {}, {}, {}, {}]})", "board.slots",
            "gap of 12"},
           {"solid", R"("board": {"columns": 10}, "radius": 10.9)", "width", "sides"},
           {"solid", R"("board": {}, "pegs": [{"x": 150, "y": 120, "radius": 10}])", "pegs[0]",
            "gap of 11"},
           {"solid", R"("board": {"slots": [{"label": "a\n"}]})", "board.slots[0].label", "break"},
           {"galton", R"("rows": 27)", "rows", "from 1 to 26"},
           {"galton", R"("p": 50)", "p", "from 0 to 1"}}) {
    const auto scene = parse_scene(zone_file(bad.rule, bad.fields));
    ASSERT_FALSE(scene) << bad.fields;
    EXPECT_EQ(scene.error().path, std::string("zones[0].") + bad.path);
    EXPECT_THAT(scene.error().message, StartsWith(scene.error().path + ": "));
    EXPECT_THAT(scene.error().message, HasSubstr(bad.cause));
  }
}

TEST(SceneFiles, ASyntaxErrorIsRefusedByItsLine) {
  EXPECT_THAT(outcome(""), StartsWith("line 1: "));
  EXPECT_THAT(outcome("{\r\n\"zones\": [],\r\n}"), StartsWith("line 3: JSON allows no comma"));
  EXPECT_THAT(outcome("{\n// note\n'zones': []}"), StartsWith("line 3: unexpected text"));
  EXPECT_THAT(outcome("{\n\"name\": \"caf\xE9\"}"), StartsWith("line 2: the text is not UTF-8"));
  EXPECT_THAT(outcome(std::string("\xFF\xFE{\0}\0", 6)), HasSubstr("save the file as UTF-8"));
}

TEST(SceneFiles, EveryLimitHasARefusal) {
  EXPECT_THAT(outcome("[]"), StartsWith("scene: must be an object"));
  EXPECT_THAT(outcome(R"({"zones": []})"), HasSubstr("1 to 16 zones"));
  EXPECT_THAT(outcome(std::string(1'000'000, '[')), HasSubstr("nested more than 16"));
  EXPECT_THAT(outcome(std::string(kMaxSceneBytes + 1, ' ')), HasSubstr("16 MiB"));
  const auto two_zones = [](const std::string& second) {
    const std::string rest =
        R"(", "rule": "spring", "width": 99, "height": 99, "max_balls": 3000000})";
    return outcome(R"({"zones": [{"name": "a)" + rest + R"(, {"name": ")" + second + rest + "]}");
  };
  EXPECT_THAT(two_zones("a"), StartsWith("zones[1].name: another zone"));
  EXPECT_THAT(two_zones("b"), HasSubstr("the limit is 4000000"));
}

}  // namespace
}  // namespace ballworld::protocol::scene_tests
