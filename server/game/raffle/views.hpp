#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "server/game/raffle/ledger.hpp"

// A raffle as others see it. Only these functions decide when the seed may be shown.
namespace ballworld::server::raffle {

inline constexpr int kRecordFormat = 1;

std::string raffle_message(const Ledger& ledger);
std::string raffle_summary(const Ledger& ledger);
std::string write_record(const Ledger& ledger);
std::string write_opening_ack_fields(const Ledger& ledger);

}  // namespace ballworld::server::raffle
