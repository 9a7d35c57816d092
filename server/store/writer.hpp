#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "server/store/rows.hpp"

namespace ballworld::server::store {

class Connection;

/// The one connection that writes. A call that returns is durable. One that throws
/// `std::runtime_error` may be made again.
class Writer {
 public:
  /// Brings an older format up to date.
  explicit Writer(const std::filesystem::path& database);
  ~Writer();

  /// Stores the batches in one transaction, with `identity` if it is given.
  void commit(std::span<const Batch* const> batches, const Identity* identity = nullptr);

 private:
  void write(const Batch& batch);

  std::unique_ptr<Connection> connection_;
};

}  // namespace ballworld::server::store
