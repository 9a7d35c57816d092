#pragma once

#include <string>
#include <vector>

namespace ballworld::load {

struct Options {
  std::string url = "http://127.0.0.1:8080/";
  unsigned viewers = 100;
  unsigned players = 20;
  unsigned checkers = 8;
  double drops = 5;  // these four are totals for each second
  double spawns = 0;
  double churn = 0;
  double join_rate = 2'000;
  double seconds = 30;
  double warmup_seconds = 1;
  std::vector<std::string> zones;
  std::string events = "mine";
  std::string player_snapshots = "binary";
  bool enter_raffles = false;
};

}  // namespace ballworld::load
