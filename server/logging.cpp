#include "server/logging.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <memory>
#include <utility>

#include "protocol/text.hpp"

namespace ballworld::server {
namespace {

/// The pattern flag `%*`: the message as a JSON string.
class QuotedMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    line.append(protocol::json_string({message.payload.data(), message.payload.size()}));
  }

  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<QuotedMessage>();
  }
};

}  // namespace

void start_logging(const LogOptions& options) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<QuotedMessage>('*').set_pattern(
      options.format == "json" ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%*})"
                               : "%Y-%m-%dT%T.%eZ %^%l%$ %v");
  spdlog::set_default_logger(spdlog::stderr_color_mt("ballworld"));
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(options.level));
}

}  // namespace ballworld::server
