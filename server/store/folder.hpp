#pragma once

#include <filesystem>
#include <string>

#include "server/store/rows.hpp"

namespace ballworld::server::store {

/// A data folder, held against other servers for as long as this object lives.
class Folder {
 public:
  /// Makes the folder and its database where there are none. Throws `UsageError` if it cannot,
  /// or if the folder is in use.
  explicit Folder(const std::filesystem::path& path);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  /// Writes nothing, so a refused folder stays as it was. Call it before opening a `Writer` or
  /// `Reader`. Throws `UsageError` for a newer format or a damaged file.
  [[nodiscard]] Saved load() const;

  [[nodiscard]] const std::filesystem::path& database() const { return database_; }

 private:
  void create() const;

  std::filesystem::path database_;
  int descriptor_ = -1;
};

/// Throws the `UsageError` for a damaged file.
[[noreturn]] void refuse_as_damaged(const std::filesystem::path& database,
                                    const std::string& cause);

/// The database of a folder that a server may be using. Throws `UsageError` if there is none.
std::filesystem::path existing_database(const std::filesystem::path& folder);

/// Copies the database of `from`, which a server may be using, into a new data folder.
void back_up(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace ballworld::server::store
