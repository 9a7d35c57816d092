#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "server/store/schema.hpp"

// Moves rows in and out of SQLiteCpp. Only the store's own sources include it.
namespace ballworld::server::store {

static_assert(std::endian::native == std::endian::little, "lists of numbers are stored as is");

/// Readers wait only while another connection recovers the log or closes the database.
inline constexpr int kBusyTimeoutMs = 2'000;

struct Blob {
  std::string_view bytes;
};

template <typename Value>
void bind_value(SQLite::Statement& statement, int index, const Value& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    statement.bind(index, static_cast<double>(value));
  } else if constexpr (std::is_scalar_v<Value>) {
    statement.bind(index, static_cast<std::int64_t>(value));
  } else if constexpr (std::is_same_v<Value, std::string>) {
    statement.bindNoCopy(index, value);
  } else if constexpr (std::is_same_v<Value, Blob>) {
    statement.bindNoCopy(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
  } else if constexpr (std::is_same_v<Value, std::vector<std::uint64_t>>) {
    statement.bindNoCopy(index, value.data(), static_cast<int>(value.size() * sizeof value[0]));
  } else if (value) {
    bind_value(statement, index, *value);
  } else {
    statement.bind(index);
  }
}

template <typename Value>
void read_value(const SQLite::Column& column, Value& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    value = static_cast<Value>(column.getDouble());
  } else if constexpr (std::is_scalar_v<Value>) {
    value = static_cast<Value>(column.getInt64());
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = column.getString();
  } else if constexpr (std::is_same_v<Value, std::vector<std::uint64_t>>) {
    value.resize(column.getBytes() / sizeof value[0]);
    if (!value.empty()) std::memcpy(value.data(), column.getBlob(), value.size() * sizeof value[0]);
  } else if (column.isNull()) {
    value.reset();
  } else if constexpr (std::is_same_v<Value, std::shared_ptr<const std::string>>) {
    value = std::make_shared<const std::string>(column.getString());
  } else {
    read_value(column, value.emplace());
  }
}

template <typename... Values>
void read_columns(SQLite::Statement& statement, Values&... values) {
  int index = 0;
  (read_value(statement.getColumn(index++), values), ...);
}

/// One thread's connection. It prepares each statement once, so `sql` must never move.
class Connection {
 public:
  explicit Connection(SQLite::Database database) : database_(std::move(database)) {}

  SQLite::Database& database() { return database_; }

  template <typename Visit, typename... Arguments>
  void each(const char* sql, Visit visit, const Arguments&... arguments) {
    SQLite::Statement& statement = statements_.try_emplace(sql, database_, sql).first->second;
    // A statement left open would pin an old state of the database.
    const auto reset = [](SQLite::Statement* open) { open->tryReset(); };
    const std::unique_ptr<SQLite::Statement, decltype(reset)> guard(&statement, reset);
    [[maybe_unused]] int index = 0;
    (bind_value(statement, ++index, arguments), ...);
    while (statement.executeStep()) visit(statement);
  }

  template <typename... Arguments>
  void run(const char* sql, const Arguments&... arguments) {
    each(sql, [](SQLite::Statement& /*row*/) {}, arguments...);
  }

  /// `sql` selects a table's columns, or one column where `Row` is a plain value.
  template <typename Row, typename Rows = std::vector<Row>, typename... Arguments>
  Rows all(const char* sql, const Arguments&... arguments) {
    Rows rows;
    const auto read = [&](SQLite::Statement& found) {
      Row& row = rows.emplace_back();
      if constexpr (requires { Table<Row>::kName; }) {
        std::apply([&](auto&... fields) { read_columns(found, fields...); },
                   Table<Row>::fields(row));
      } else {
        read_columns(found, row);
      }
    };
    each(sql, read, arguments...);
    return rows;
  }

  template <typename Row, typename... Arguments>
  std::optional<Row> one(const char* sql, const Arguments&... arguments) {
    auto rows = all<Row>(sql, arguments...);
    if (rows.empty()) return std::nullopt;
    return std::move(rows.front());
  }

  /// Replaces any row with the same key, so that a commit in doubt can safely be made again.
  template <typename Row>
  void put(const Row& row) {
    const auto fields = Table<Row>::fields(row);
    static const std::string sql = [] {
      std::string text = std::string("REPLACE INTO ") + Table<Row>::kName + " VALUES (?";
      for (std::size_t count = 1; count < std::tuple_size_v<decltype(fields)>; ++count) {
        text += ",?";
      }
      return text + ")";
    }();
    std::apply([&](const auto&... values) { run(sql.c_str(), values...); }, fields);
  }

 private:
  SQLite::Database database_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
};

}  // namespace ballworld::server::store
