#include "server/relay/connection.hpp"

#include <nats/nats.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <fstream>
#include <vector>

#include "server/usage_error.hpp"

namespace ballworld::server::relay {
namespace {

constexpr std::int64_t kSocketWaitMs = 1'000;
constexpr std::int64_t kPingIntervalMs = 2'000;
constexpr int kMaxPingsOut = 2;
constexpr std::int64_t kMaxPieceBytes = 256 << 10;  // so that each is written within the wait
constexpr int kMaxBacklogMessages = 200'000;
constexpr int kMaxBacklogBytes = 256 << 20;

/// The library's last error on this thread, without the place in its source.
std::string last_nats_error(natsStatus status) {
  const char* text = nats_GetLastError(nullptr);
  std::string error = text == nullptr ? natsStatus_GetText(status) : text;
  if (error.starts_with('(')) error.erase(0, error.find("): ") + 3);
  return error;
}

void require_option(natsStatus status, const std::string& option) {
  if (status != NATS_OK) throw UsageError(option + ": " + last_nats_error(status));
}

void check_subject(const std::string& subject) {
  std::vector<std::string> words;
  boost::split(words, subject, boost::is_any_of("."));
  const auto plain = [](const std::string& word) {
    return !word.empty() && boost::all(word, boost::is_alnum() || boost::is_any_of("-_"));
  };
  if (subject.size() > 128 || !std::ranges::all_of(words, plain)) {
    throw UsageError("--nats-subject: use up to 128 letters, digits, - and _, with dots between");
  }
}

void set_servers(natsOptions* settings, const std::string& list) {
  std::vector<std::string> urls;
  boost::split(urls, list, boost::is_any_of(", "), boost::token_compress_on);
  std::vector<const char*> texts;
  for (const std::string& url : urls) {
    if (url.contains("://") && !url.starts_with("nats://") && !url.starts_with("tls://")) {
      throw UsageError("--nats: a URL starts with nats:// or tls://");
    }
    texts.push_back(url.c_str());
  }
  require_option(natsOptions_SetServers(settings, texts.data(), static_cast<int>(texts.size())),
                 "--nats");
}

void set_security(natsOptions* settings, const NatsOptions& options) {
  // By itself the library would speak plain text to a tls:// address that offered it.
  if (options.url.contains("tls://") || !options.ca_file.empty() ||
      !options.certificate_file.empty()) {
    require_option(natsOptions_SetSecure(settings, true), "--nats");
  }
  if (!options.ca_file.empty()) {
    require_option(natsOptions_LoadCATrustedCertificates(settings, options.ca_file.c_str()),
                   "--nats-ca");
  }
  if (options.certificate_file.empty() != options.key_file.empty()) {
    throw UsageError("--nats-cert and --nats-key go together");
  }
  if (!options.key_file.empty()) {
    require_option(natsOptions_LoadCertificatesChain(settings, options.certificate_file.c_str(),
                                                     options.key_file.c_str()),
                   "--nats-cert");
  }
  if (!options.credentials_file.empty()) {
    if (!std::ifstream(options.credentials_file)) {
      throw UsageError("--nats-credentials: cannot read " + options.credentials_file);
    }
    natsOptions_SetUserCredentialsFromFiles(settings, options.credentials_file.c_str(), nullptr);
  }
}

[[noreturn]] void throw_connect_failure(natsStatus status) {
  switch (status) {
    case NATS_INVALID_ARG:  // its text quotes the URL, which may hold a password
      throw UsageError("--nats: not a URL such as nats://127.0.0.1:4222");
    case NATS_CONNECTION_AUTH_FAILED:
    case NATS_NOT_PERMITTED:
      throw UsageError("NATS refused the credentials: " + last_nats_error(status));
    case NATS_SSL_ERROR:
    case NATS_SECURE_CONNECTION_WANTED:
      throw UsageError("cannot use TLS with NATS: " + last_nats_error(status));
    default:
      throw Unreachable("cannot reach NATS: " + last_nats_error(status));
  }
}

}  // namespace

struct Connection::Handles {
  natsOptions* settings = nullptr;
  natsConnection* connection = nullptr;
  natsSubscription* subscription = nullptr;

  ~Handles() {
    natsSubscription_Destroy(subscription);
    natsConnection_Destroy(connection);
    natsOptions_Destroy(settings);
  }
};

Connection::Connection(const NatsOptions& options, const std::string& subject)
    : handles_(std::make_unique<Handles>()) {
  check_subject(options.subject);
  auto& [settings, connection, subscription] = *handles_;
  require_option(natsOptions_Create(&settings), "--nats");
  set_servers(settings, options.url);
  set_security(settings, options);
  natsOptions_SetName(settings, subject.c_str());
  natsOptions_SetAllowReconnect(settings, false);
  natsOptions_SetSendAsap(settings, true);  // otherwise each message waits a millisecond
  natsOptions_SetTimeout(settings, kSocketWaitMs);
  natsOptions_SetWriteDeadline(settings, kSocketWaitMs);
  natsOptions_SetPingInterval(settings, kPingIntervalMs);
  natsOptions_SetMaxPingsOut(settings, kMaxPingsOut);
  // The default handler prints to stderr, and its errors show as a gap or as `denied`.
  natsOptions_SetErrorHandler(
      settings, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);

  natsStatus status = natsConnection_Connect(&connection, settings);
  if (status == NATS_OK) {
    status = natsConnection_SubscribeSync(&subscription, connection, subject.c_str());
  }
  if (status == NATS_OK) status = natsConnection_FlushTimeout(connection, kSocketWaitMs);
  if (status != NATS_OK) throw_connect_failure(status);
  natsSubscription_SetPendingLimits(subscription, kMaxBacklogMessages, kMaxBacklogBytes);
}

Connection::~Connection() = default;

bool Connection::open() const {
  return natsConnection_Status(handles_->connection) == NATS_CONN_STATUS_CONNECTED;
}

bool Connection::denied() const {
  const char* text = nullptr;
  return natsConnection_GetLastError(handles_->connection, &text) == NATS_NOT_PERMITTED;
}

std::size_t Connection::max_bytes() const {
  return std::min(natsConnection_GetMaxPayload(handles_->connection), kMaxPieceBytes);
}

bool Connection::publish(const std::string& subject, std::string_view bytes) {
  const natsStatus status = natsConnection_Publish(handles_->connection, subject.c_str(),
                                                   bytes.data(), static_cast<int>(bytes.size()));
  // Part of a message may have been written, and nothing can follow that.
  if (status != NATS_OK) natsConnection_Close(handles_->connection);
  return status == NATS_OK;
}

std::optional<std::string> Connection::receive(std::chrono::milliseconds wait) {
  natsMsg* message = nullptr;
  if (natsSubscription_NextMsg(&message, handles_->subscription, wait.count()) != NATS_OK)
    return {};
  std::string bytes(natsMsg_GetData(message), natsMsg_GetDataLength(message));
  natsMsg_Destroy(message);
  return bytes;
}

bool Connection::has_backlog() const {
  int messages = 0;
  natsSubscription_GetPending(handles_->subscription, &messages, nullptr);
  return messages > 0;
}

}  // namespace ballworld::server::relay
