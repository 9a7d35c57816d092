#include <algorithm>
#include <cctype>

#include "server/game/raffle/audit.hpp"
#include "server/input_files.hpp"
#include "server/print_result.hpp"
#include "server/subcommands.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server {
namespace {

// Whoever forges a record can vary it freely, so a short prefix of the hash would bind nothing.
constexpr std::size_t kMinExpectedDigits = 32;
constexpr std::size_t kHashDigits = 64;

std::string read_record(const std::string& path) {
  auto text = read_file(path, raffle::kMaxRecordBytes);
  if (!text) throw UsageError("cannot read " + path + ": " + text.error().message);
  if (text->size() > raffle::kMaxRecordBytes) {
    throw UsageError(path + " is too large to be a raffle record");
  }
  return std::move(*text);
}

/// The hash as people copy it from a screen, in groups or in capitals.
std::string tidy_hash(std::string hash) {
  std::erase_if(hash, [](unsigned char c) { return std::isspace(c) != 0 || c == '-'; });
  std::ranges::transform(hash, hash.begin(), [](unsigned char c) { return std::tolower(c); });
  if (hash.size() < kMinExpectedDigits || hash.size() > kHashDigits ||
      hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw UsageError("--expect: give the closing hash's " + std::to_string(kHashDigits) +
                     " hexadecimal digits, or at least the first " +
                     std::to_string(kMinExpectedDigits));
  }
  return hash;
}

std::string label_of(raffle::Finding::Verdict verdict) {
  if (verdict == raffle::Finding::Verdict::passed) return "ok       ";
  return verdict == raffle::Finding::Verdict::skipped ? "skipped  " : "FAILED   ";
}

}  // namespace

int verify(const VerifyOptions& options) {
  std::optional<std::string> expected;
  if (options.expect) expected = tidy_hash(*options.expect);
  const auto audit = raffle::audit_record(read_record(options.file), expected);
  if (!audit) throw UsageError(options.file + ": " + audit.error().message);
  for (const raffle::Finding& finding : audit->findings) {
    print_result(label_of(finding.verdict) + finding.text);
  }
  if (!audit->passed()) return 1;
  print_result("");
  for (const std::string& winner : audit->winners) print_result(winner);
  return 0;
}

}  // namespace ballworld::server
