#include "protocol/commands.hpp"

#include <gmock/gmock.h>

#include "protocol/text.hpp"
#include "tests/protocol/examples.hpp"

namespace ballworld::protocol {
namespace {

using testing::HasSubstr;

template <typename T>
T parsed_as(std::string_view text) {
  return std::get<T>(*parse_client_message(text).action);
}

Result<std::string> clean_name(std::string_view name) {
  return clean_text(name, "name", kMaxNameLength);
}

Error refusal_of(std::string_view text) {
  return parse_client_message(text).action.error();
}

std::string repeated(std::string_view piece, int times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

TEST(Commands, ExamplesAreAcceptedForTheirRole) {
  const auto examples = read_examples("messages.json");
  for (const std::string role : {"guest", "host"}) {
    for (const auto& example : examples.at(role)) {
      const auto message = parse_client_message(example.dump());
      ASSERT_TRUE(message.action) << example << message.action.error().message;
      EXPECT_EQ(needs_host(*message.action), role == "host") << example;
    }
  }
}

TEST(Commands, BadExamplesAreRefusedByPath) {
  const auto examples = read_examples("messages.json");
  for (const auto& example : examples.at("refused")) {
    const Error error = refusal_of(example.at("message").dump());
    EXPECT_EQ(error.code, ErrorCode::bad_request) << example;
    EXPECT_EQ(error.path, example.at("path").get<std::string>()) << example;
    EXPECT_TRUE(error.message.starts_with(error.path)) << error.message;
  }
}

TEST(Commands, FieldsReachTheirPlaces) {
  const auto spawn = parsed_as<Spawn>(R"({"type":"spawn","zone":"z","x":1,"y":2,"vx":3,"vy":4,)"
                                      R"("radius":5,"color":"#0A0b0c","count":6.0})");
  EXPECT_EQ(std::tie(spawn.zone, spawn.x, spawn.y, spawn.vx, spawn.vy, spawn.radius, spawn.color,
                     spawn.count),
            std::tuple("z", 1.F, 2.F, 3.F, 4.F, 5.F, 0x0A0B0CU, 6U));

  const auto hello = parsed_as<Hello>(
      R"({"type":"hello","protocol":1,"name":" A ","token":"t","host_token":"h","world":"w",)"
      R"("since":9007199254740991,"snapshots":"none","events":"mine","zones":["b"]})");
  EXPECT_EQ(std::tie(hello.profile.name, hello.token, hello.host_token, hello.world, hello.since),
            std::tuple("A", "t", "h", "w", 9007199254740991U));
  EXPECT_EQ(hello.subscription.snapshots, SnapshotForm::none);
  EXPECT_EQ(hello.subscription.events, EventFilter::mine);
  EXPECT_THAT(hello.subscription.zones->names, testing::ElementsAre("b"));

  EXPECT_TRUE(parsed_as<Subscribe>(R"({"type":"subscribe","zones":null})").zones->all);
  EXPECT_FALSE(parsed_as<Subscribe>(R"({"type":"subscribe"})").zones);
  EXPECT_EQ(parsed_as<Control>(R"({"type":"close_joining"})"), Control::close_joining);
}

TEST(Commands, ARefusalKeepsItsId) {
  const auto message = parse_client_message(R"({"id":"a\"b","type":"drop","count":0})");
  EXPECT_EQ(error_message(message.action.error(), message.id),
            R"({"type":"error","id":"a\"b","code":"bad_request",)"
            R"("message":"count must be a whole number from 1 to 10000","path":"count"})");
}

TEST(Commands, WhatIsNotAMessageNamesItsFault) {
  EXPECT_THAT(refusal_of("").message, HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal_of("{\"name\":\"\xFF\"}").message, HasSubstr("UTF-8, at byte 10"));
  EXPECT_THAT(refusal_of("[]").message, HasSubstr("object"));
  EXPECT_THAT(refusal_of(R"({"x":1e999})").message, HasSubstr("too large"));
  EXPECT_THAT(refusal_of(repeated("[", 100'000)).message, HasSubstr("16 levels"));
  EXPECT_EQ(refusal_of(std::string(kMaxHostMessageBytes + 1, ' ')).code, ErrorCode::too_large);
  EXPECT_TRUE(parse_client_message(R"({"type":"drop","id":"\"[[[[[[[[[[[[[[[[[[[["})").action);
}

TEST(Commands, AFingerprintFollowsMeaningAlone) {
  const auto of = [](std::string_view text) { return parse_client_message(text).fingerprint; };
  const auto plain = of(R"({"type":"drop","id":"a","x":150})");
  EXPECT_EQ(plain, of(R"({ "x": 150.0, "zone": null, "id": "b", "type": "drop" })"));
  EXPECT_NE(plain, of(R"({"type":"drop","id":"a","x":150.5})"));
  EXPECT_EQ(plain, 0xDDE95BAD0FAE432EU);  // data folders hold these
}

TEST(Commands, AProfileMayBeEmpty) {
  EXPECT_FALSE(parse_profile("\n")->name);
  EXPECT_EQ(parse_profile(R"({"name":"Table 4"})")->name, "Table 4");
  EXPECT_EQ(parse_profile(R"({"nmae":"Table 4"})").error().path, "nmae");
}

TEST(Names, StayTextInOneForm) {
  for (const std::string name :
       {"<b>x</b>", "=1+1", "小球 🎈", "👩‍👩‍👧‍👦", "می‌روم"}) {
    EXPECT_EQ(*clean_name(name), name);
  }
  EXPECT_EQ(*clean_name("\uFEFF\u3000 Cafe\u0301\u00A0\r\n"), "Caf\u00E9");
  EXPECT_EQ(fold_name("ＴＡＢＬＥ\u00A04"), fold_name("table 4"));
  EXPECT_NE(fold_name("é"), fold_name("e"));
}

TEST(Names, AreCountedAsPeopleCountThem) {
  EXPECT_TRUE(clean_name(repeated("🇯🇵", 32)));
  for (const auto& name : {repeated("🇯🇵", 33), repeated("a", 33), repeated("a", 1'000'000),
                           "a" + repeated("\u0323", 40)}) {
    EXPECT_THAT(clean_name(name).error().message, HasSubstr("longer than 32"));
  }
}

TEST(Names, ThatCannotBeShownAreRefused) {
  EXPECT_THAT(clean_name("a\xC3").error().message, HasSubstr("UTF-8"));
  for (const char* blank : {"", "  ", "\u3164", "\u200D \u2800"}) {
    EXPECT_THAT(clean_name(blank).error().message, HasSubstr("empty"));
  }
  for (const std::string& name :
       {std::string("a\nb"), std::string("a\0b", 3), std::string{'\xE2', '\x80', '\xAE', 'a'}}) {
    EXPECT_THAT(clean_name(name).error().message, HasSubstr("control"));
  }
}

TEST(Text, IsAlwaysValidJson) {
  EXPECT_EQ(json_string("\"\n\xFF"), "\"\\\"\\n\uFFFD\"");
  EXPECT_EQ(write_color(0x00A0FF), "#00a0ff");
  EXPECT_FALSE(parse_color("#-12345"));
}

}  // namespace
}  // namespace ballworld::protocol
