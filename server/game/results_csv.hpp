#pragma once

#include <string>
#include <string_view>

#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// The byte order mark tells a spreadsheet that the file is UTF-8.
inline constexpr std::string_view kCsvHeader =
    "\xEF\xBB\xBFseq,round,time,zone,ball,player,name,slot,label,points,score,tick\r\n";
std::string csv_row(const store::ResultRow& result);

}  // namespace ballworld::server::game
