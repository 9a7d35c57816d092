#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/errors.hpp"

namespace ballworld::server::raffle {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{32} << 20;

struct Finding {
  enum class Verdict : std::uint8_t { passed, skipped, failed };
  Verdict verdict = Verdict::passed;
  std::string text;
};

struct Audit {
  std::vector<Finding> findings;     // they stop at the first failure
  std::vector<std::string> winners;  // a line each; empty after a failure

  [[nodiscard]] bool passed() const { return findings.back().verdict != Finding::Verdict::failed; }
};

/// Checks a record file, against the closing hash that the audience saw if there is one.
/// The error is for text that is no record.
protocol::Result<Audit> audit_record(std::string_view text,
                                     const std::optional<std::string>& expected_hash);

}  // namespace ballworld::server::raffle
