#include "server/store/writer.hpp"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include "server/store/connection.hpp"

namespace ballworld::server::store {
namespace {

/// More than a turn adds, and few enough that forgetting a burst never delays a commit.
constexpr int kReceiptsDeletedPerBatch = 1'000;

}  // namespace

Writer::Writer(const std::filesystem::path& database) {
  // A restored copy may be readable by all. SQLite gives its log the same mode.
  using std::filesystem::perms;
  if ((std::filesystem::status(database).permissions() & (perms::group_all | perms::others_all)) !=
      perms::none) {
    std::filesystem::permissions(database, perms::owner_read | perms::owner_write);
  }
  connection_ = std::make_unique<Connection>(SQLite::Database(
      database.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX, kBusyTimeoutMs));
  // In WAL mode only FULL syncs at each commit. Debian's default of secure_delete would write
  // every checkpoint twice.
  connection_->database().exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF;"
      "PRAGMA journal_size_limit = 33554432; PRAGMA cache_size = -16384;"
      "PRAGMA temp_store = MEMORY");
  if (const int format = connection_->one<int>("PRAGMA user_version").value(); format < kFormat) {
    SQLite::Transaction transaction(connection_->database());
    connection_->database().exec(upgrade_from(format));
    transaction.commit();
  }
  connection_->database().setBusyTimeout(0);
}

Writer::~Writer() = default;

void Writer::commit(std::span<const Batch* const> batches, const Identity* identity) {
  try {
    SQLite::Transaction transaction(connection_->database(),
                                    SQLite::TransactionBehavior::IMMEDIATE);
    if (identity != nullptr) {
      connection_->run("DELETE FROM identity");
      connection_->put(*identity);
    }
    for (const Batch* batch : batches) write(*batch);
    if (!batches.empty()) {
      connection_->run("DELETE FROM world");
      connection_->put(batches.back()->world);
    }
    transaction.commit();
  } catch (const SQLite::Exception&) {
    // Folding the log in lets the next try reuse its space.
    sqlite3_wal_checkpoint(connection_->database().getHandle(), nullptr);
    throw;
  }
}

void Writer::write(const Batch& batch) {
  const auto put_all = [&](const auto& rows) {
    for (const auto& row : rows) connection_->put(row);
  };
  put_all(batch.rounds);
  put_all(batch.players);
  put_all(batch.scores);
  put_all(batch.results);
  put_all(batch.receipts);
  put_all(batch.journal);
  put_all(batch.raffles);
  put_all(batch.facts);
  connection_->run(
      "DELETE FROM receipts WHERE number < min(?, ? + (SELECT min(number) FROM receipts))",
      batch.world.first_receipt, kReceiptsDeletedPerBatch);
  if (const auto& fall = batch.fall) {
    connection_->run("DELETE FROM fall");
    connection_->run("INSERT INTO fall VALUES (?,?,?,?)", fall->raffle, fall->world.physics_version,
                     Blob{fall->world.balls}, Blob{fall->world.solver});
  }
  if (const auto& checkpoint = batch.checkpoint) {
    connection_->run("DELETE FROM journal");
    connection_->run("DELETE FROM checkpoint");
    connection_->run("INSERT INTO checkpoint VALUES (?,?,?,?,?,?)", checkpoint->seq,
                     checkpoint->world.physics_version, digest_of(*checkpoint),
                     checkpoint->uncounted, Blob{checkpoint->world.balls},
                     Blob{checkpoint->world.solver});
  }
}

}  // namespace ballworld::server::store
