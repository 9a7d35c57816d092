#pragma once

#include <stdexcept>

namespace ballworld::server {

/// Something that the user must put right. The program prints it as one line and exits with 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ballworld::server
