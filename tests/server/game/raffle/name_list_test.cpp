#include "server/game/raffle/name_list.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace ballworld::server::raffle {
namespace {

using Names = std::vector<std::string>;
using testing::HasSubstr;

Names names_in(std::string_view text) {
  const auto names = read_name_list(text);
  return names ? *names : Names{"refused: " + names.error().message};
}

std::string list_refusal(std::string_view text) {
  const auto names = read_name_list(text);
  return names ? "accepted" : names.error().message;
}

TEST(NameList, ReadsOneListHoweverItWasSaved) {
  for (const std::string_view text : {
           "Player A\nPlayer B\n小球 🎈",
           "\uFEFFPlayer A\r\nPlayer B\r\n小球 🎈\r\n",
           "Player A\rPlayer B\r小球 🎈\r",
           "\n  Player A \n\n\tPlayer B\u00A0\n\u3000\n小球 🎈\n\n",
           "Player A, Player B, 小球 🎈",
           "Player A、Player B、小球 🎈\n",
           "Player A,\nPlayer B,\n小球 🎈",
           "1. Player A\n2. Player B\n10) 小球 🎈",
           "- Player A\n- Player B\n• 小球 🎈",
           "```csv\n# Exported today\nOur team:\nPlayer A\nPlayer B\n小球 🎈\n```",
           "NAME:\nPlayer A\nPlayer B\n小球 🎈",
           "Spring raffle\n\n姓名\nPlayer A\nPlayer B\n小球 🎈",
           "\"Name\"\n\"Player A\"\n\"Player B\"\n\"小球 🎈\"\n",
           "Name,,\nPlayer A,,\n,,\nPlayer B,,\n小球 🎈,,\n",
           "Ticket,Name,Note\n1,Player A,\"two\nlines, too\"\n2,Player B,\n3,小球 🎈,x\nTotal,3,\n",
           "sep=;\nOur raffle;;\nNo;Full name;Paid\n1;Player A;1,5\n2;Player B;2,5\n3;小球 🎈;3",
           "Email\tName\na@example.com\tPlayer A\nb@example.com\tPlayer B\n\t小球 🎈",
           "Last name,First name\nA,Player\nB,Player\nLast name,First name\n,小球 🎈",
           "1,Player A,a@example.com\n2,Player B,b@example.com\n3,小球 🎈,c@example.com",
       }) {
    EXPECT_EQ(names_in(text), (Names{"Player A", "Player B", "小球 🎈"})) << text;
  }
}

TEST(NameList, KeepsWhatIsPartOfAName) {
  EXPECT_EQ(names_in("\"A, Player\"\n\"B, Player\""), (Names{"A, Player", "B, Player"}));
  EXPECT_EQ(names_in("Name\nA, Player\nB, Player"), (Names{"A, Player", "B, Player"}));
  EXPECT_EQ(names_in("\"Ace\" A\nPlayer \"B\"\n\"C"), (Names{"\"Ace\" A", "Player \"B\"", "\"C"}));
  EXPECT_EQ(names_in("007\n=1+1\n<b>x</b>\n1. FC"), (Names{"007", "=1+1", "<b>x</b>", "1. FC"}));
  EXPECT_EQ(names_in("Table 4\nTable 4"), (Names{"Table 4", "Table 4"}));
}

TEST(NameList, NamesTheLineWhereItWouldHaveToGuess) {
  EXPECT_THAT(list_refusal("Player A\n\nB, Player"), HasSubstr("line 3 could be one name or"));
  EXPECT_THAT(list_refusal("Player A\nstudent\nPlayer B"),
              HasSubstr("line 2 looks like a heading"));
  EXPECT_THAT(list_refusal("Name,Seat\r\nPlayer A,1\r\n,2"), HasSubstr("line 3 has no name"));
  EXPECT_THAT(list_refusal("Name,Seat\nA, Player,1"), HasSubstr("line 2 has more cells"));
  EXPECT_THAT(list_refusal("Player A\n" + std::string(81, 'x')),
              HasSubstr("line 2 cannot be shown"));
  EXPECT_THAT(list_refusal("Jos\uFFFD"), HasSubstr("UTF-8"));
  EXPECT_THAT(list_refusal("Name\n \n"), HasSubstr("no names"));
}

TEST(NameList, TakesTenThousandNamesAndNoMore) {
  std::string text;
  for (int i = 0; i < 10'000; ++i) text += "Player " + std::to_string(i) + "\n";
  EXPECT_EQ(names_in(text).size(), 10'000U);
  EXPECT_THAT(list_refusal(text + "One more"), HasSubstr("10001 names"));
}

TEST(NameList, ReadsALargeTableAsItWouldASmallOne) {
  std::string table = "Note;Name\r\n";
  std::string line;
  for (int i = 0; i < 10'000; ++i) {
    table += "\"two\r\nlines\";" + std::to_string(i) + ", Player\r\n";
    line += "Player " + std::to_string(i) + ",";
  }
  const Names names = names_in(table);
  EXPECT_EQ(names.size(), 10'000U);
  EXPECT_EQ(names.back(), "9999, Player");
  EXPECT_EQ(names_in(line).size(), 10'000U);
  EXPECT_THAT(list_refusal(line + line), HasSubstr("20000 names"));
}

}  // namespace
}  // namespace ballworld::server::raffle
