#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "clients/load/options.hpp"
#include "clients/load/report.hpp"
#include "clients/load/socket.hpp"
#include "clients/load/witness.hpp"

namespace ballworld::load {

/// A zone's name, and where in it a ball may be put.
struct Area {
  std::string zone;  // as JSON
  double left = 0;
  double right = 0;
  double height = 0;
};

/// What all bots share.
struct Field {
  Field(const Options& chosen, int poller) : options(chosen), server(chosen.url), epoll(poller) {}

  const Options& options;
  Server server;
  int epoll;
  Report report;
  Witness witness{report};
  std::vector<Area> boards;
  std::vector<Area> open_zones;
  std::mt19937 random{std::random_device()()};
  std::size_t connected = 0;
};

/// One viewer or player. It comes back as the same player, and sends unanswered commands again.
class Bot {
 public:
  Bot(Field& field, std::size_t number, bool plays, bool checks)
      : field_(field), number_(number), plays_(plays), checks_(checks) {}

  void connect(Time now);
  void disconnect();
  /// Returns why the connection ended, if it did.
  std::optional<std::string> on_ready(std::uint32_t events);

  void drop(Time now);
  void spawn(Time now);

  [[nodiscard]] bool welcomed() const { return welcomed_; }
  [[nodiscard]] bool kicked() const { return kicked_; }
  [[nodiscard]] std::size_t unanswered() const { return pending_.size(); }

 private:
  struct Pending {
    std::string text;
    Time sent;
    bool is_entry;
  };

  void on_snapshot(std::string_view message, Time now);
  void on_text(std::string_view text, Time now);
  void on_welcome(Time now);
  /// `fields` is a JSON object's members, without the `id`.
  void command(const std::string& fields, Time now, bool is_entry = false);

  Field& field_;
  std::size_t number_;
  bool plays_;
  bool checks_;
  bool welcomed_ = false;
  bool ever_welcomed_ = false;
  bool kicked_ = false;
  std::optional<Time> last_snapshot_;
  std::unique_ptr<Socket> socket_;
  std::unique_ptr<Checker> checker_;
  Time connecting_since_;
  std::string token_;
  std::uint64_t player_ = 0;
  std::uint64_t last_id_ = 0;
  std::uint64_t entered_raffle_ = 0;
  std::map<std::string, Pending> pending_;
};

}  // namespace ballworld::load
