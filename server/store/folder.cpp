#include "server/store/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sodium.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <functional>
#include <system_error>

#include "server/hex.hpp"
#include "server/store/connection.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server::store {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDatabaseName = "ballworld.db";
/// A larger file is checked only in the parts that a start reads, to keep starts quick.
constexpr std::uintmax_t kMaxFullyCheckedBytes = 16 << 20;
/// Enough for ten thousand restarts after a backup.
constexpr std::uint64_t kPlayerIdsLeftToOriginal = 10'000'000'000;

[[noreturn]] void throw_errno() {
  throw std::system_error(errno, std::generic_category());
}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  randombytes_buf(random.data(), random.size());
  return to_hex(random);
}

std::string new_world_id() {
  return random_hex(8);
}

/// Makes the folder if need be, and returns its descriptor with the lock held.
int lock_folder(const fs::path& path) {
  if (fs::create_directories(path)) fs::permissions(path, fs::perms::owner_all);
  const int descriptor = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) throw_errno();
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  const int cause = errno;
  close(descriptor);
  if (cause != EWOULDBLOCK) throw std::system_error(cause, std::generic_category());
  throw UsageError(fmt::format("the data folder {} is in use by another server", path.string()));
}

void sync_path(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_errno();
  const int cause = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  if (cause != 0) throw std::system_error(cause, std::generic_category());
}

/// Has `fill` write a private file that appears as `database` only once it is whole and durable.
void make_database(const fs::path& database, const std::function<void(const fs::path&)>& fill) {
  const fs::path draft = database.string() + ".new";
  fs::remove(draft);
  const int descriptor = open(draft.c_str(), O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) throw_errno();
  close(descriptor);
  try {
    fill(draft);
    sync_path(draft);
  } catch (...) {
    fs::remove(draft);
    throw;
  }
  fs::rename(draft, database);
  sync_path(database.parent_path());
}

/// An ordinary reader would make, repair or fold in the files beside the database.
SQLite::Database open_without_trace(const fs::path& database) {
  const int flags = SQLite::OPEN_READONLY | SQLite::OPEN_URI;
  const std::string path = database.string();
  const std::vector<unsigned char> bytes(path.begin() + 1, path.end());
  const std::string uri = fmt::format("file:/%{:02x}", fmt::join(bytes, "%"));
  if (!fs::exists(path + "-wal")) return {uri + "?immutable=1", flags};
  // An exclusive connection keeps the log's index in memory. The folder's lock stands in for its.
  SQLite::Database opened(uri + "?vfs=unix-none", flags);
  sqlite3_db_config(opened.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  opened.exec("PRAGMA locking_mode = EXCLUSIVE");
  return opened;
}

template <typename Row, typename... Arguments>
Row required(Connection& connection, const char* sql, const Arguments&... arguments) {
  auto row = connection.one<Row>(sql, arguments...);
  if (!row) throw std::runtime_error("a row is missing");
  return std::move(*row);
}

CheckpointRow read_checkpoint(Connection& connection) {
  CheckpointRow checkpoint;
  std::string digest;
  connection.each("SELECT * FROM checkpoint", [&](SQLite::Statement& row) {
    read_columns(row, checkpoint.seq, checkpoint.world.physics_version, digest,
                 checkpoint.uncounted, checkpoint.world.balls, checkpoint.world.solver);
  });
  if (digest != digest_of(checkpoint)) throw std::runtime_error("the checkpoint fails its digest");
  return checkpoint;
}

std::optional<sim::Checkpoint> read_fall(Connection& connection, std::uint64_t raffle) {
  std::optional<sim::Checkpoint> fall;
  const auto read = [&](SQLite::Statement& row) {
    sim::Checkpoint& world = fall.emplace();
    read_columns(row, world.physics_version, world.balls, world.solver);
  };
  connection.each("SELECT physics_version, balls, solver FROM fall WHERE raffle = ?", read, raffle);
  return fall;
}

Saved read_saved(Connection& connection, int format) {
  Saved saved;
  saved.identity = required<Identity>(connection, "SELECT * FROM identity");
  saved.world = required<WorldRow>(connection, "SELECT * FROM world");
  const WorldRow& world = saved.world;
  if (world.round == 0) return saved;

  saved.scene =
      required<std::string>(connection, "SELECT scene FROM rounds WHERE round = ?", world.round);
  saved.checkpoint = read_checkpoint(connection);
  saved.journal = connection.all<JournalRow>("SELECT * FROM journal ORDER BY number");
  saved.results = connection.all<ResultRow>("SELECT * FROM results WHERE seq > ? ORDER BY seq",
                                            saved.checkpoint.seq);
  if (saved.checkpoint.seq + saved.results.size() != world.seq) {
    throw std::runtime_error("results are missing");
  }
  saved.receipts = connection.all<ReceiptRow, std::deque<ReceiptRow>>(
      "SELECT * FROM receipts WHERE number >= ? ORDER BY number", world.first_receipt);
  if (!world.raffle_ended) {
    saved.raffle_facts = connection.all<std::string>(kFactsSql, world.raffle);
    if (format > 1) saved.fall = read_fall(connection, world.raffle);
  }
  return saved;
}

}  // namespace

Folder::Folder(const fs::path& path) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
  const auto refuse = [&](const std::string& cause) {
    if (descriptor_ >= 0) close(descriptor_);
    throw UsageError(fmt::format("cannot use the data folder {}: {}", path.string(), cause));
  };
  try {
    descriptor_ = lock_folder(path);
    database_ = fs::canonical(path) / kDatabaseName;
    if (!fs::exists(database_)) create();
    if (access(database_.c_str(), R_OK | W_OK) != 0) throw_errno();
  } catch (const std::system_error& error) {
    refuse(error.code().message());
  } catch (const SQLite::Exception& error) {
    refuse(error.what());
  }
}

Folder::~Folder() {
  close(descriptor_);
}

void Folder::create() const {
  // SQLite would apply the log of a deleted database to the new one.
  for (const char* ending : {"-wal", "-shm"}) fs::remove(database_.string() + ending);
  make_database(database_, [](const fs::path& draft) {
    Connection connection({draft.string(), SQLite::OPEN_READWRITE});
    connection.database().exec(
        fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                    "PRAGMA application_id = {}; {}",
                    kApplicationId, upgrade_from(0)));
    connection.put(
        Identity{.world = new_world_id(), .secret = random_hex(32), .host_token = random_hex(16)});
    connection.put(WorldRow{});
  });
}

Saved Folder::load() const {
  try {
    // SQLite takes an empty file for a new database, and deletes its log.
    const std::uintmax_t bytes = fs::file_size(database_);
    if (bytes == 0) throw std::runtime_error("it is empty");
    Connection connection(open_without_trace(database_));
    const int format = required<int>(connection, "PRAGMA user_version");
    if (format > kFormat) {
      throw UsageError(fmt::format("{} has format {}, which is newer than this release's {}",
                                   database_.string(), format, kFormat));
    }
    if (format < 1 || required<int>(connection, "PRAGMA application_id") != kApplicationId) {
      throw std::runtime_error("it is not a ballworld database");
    }
    if (bytes <= kMaxFullyCheckedBytes &&
        required<std::string>(connection, "PRAGMA quick_check(1)") != "ok") {
      throw std::runtime_error("it fails SQLite's check");
    }
    return read_saved(connection, format);
  } catch (const UsageError&) {
    throw;
  } catch (const std::runtime_error& error) {
    refuse_as_damaged(database_, error.what());
  }
}

void refuse_as_damaged(const fs::path& database, const std::string& cause) {
  throw UsageError(fmt::format("{} is damaged ({}); restore a backup or use another data folder",
                               database.string(), cause));
}

fs::path existing_database(const fs::path& folder) {
  const fs::path database = folder / kDatabaseName;
  if (access(database.c_str(), R_OK) == 0) return fs::absolute(database);
  throw UsageError(fmt::format("cannot read {}: {}; give the server's folder with --data",
                               database.string(), std::generic_category().message(errno)));
}

void back_up(const fs::path& from, const fs::path& to) {
  const fs::path source = existing_database(from);
  try {
    if (fs::exists(to) && !fs::is_empty(to)) throw std::runtime_error("it is not an empty folder");
    close(lock_folder(to));
    make_database(fs::canonical(to) / kDatabaseName, [&](const fs::path& draft) {
      Connection({source.string(), SQLite::OPEN_READONLY, kBusyTimeoutMs})
          .run("VACUUM INTO ?", draft.string());
      // The original goes on giving out numbers, which in the copy will mean other things.
      Connection copy({draft.string(), SQLite::OPEN_READWRITE});
      copy.database().exec("PRAGMA journal_mode = OFF");
      copy.run("UPDATE identity SET world = ?", new_world_id());
      copy.run("UPDATE world SET player_ceiling = player_ceiling + ?", kPlayerIdsLeftToOriginal);
    });
  } catch (const std::runtime_error& error) {
    throw UsageError(fmt::format("cannot back up to {}: {}", to.string(), error.what()));
  }
}

}  // namespace ballworld::server::store
