#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

// Edits to per-ball arrays, a run at a time. Indices rise.
namespace ballworld::protocol::codec {

using Indices = std::vector<std::uint32_t>;

template <typename T>
void erase_at(std::vector<T>& values, const Indices& indices) {
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const std::size_t end = k + 1 < indices.size() ? indices[k + 1] : values.size();
    std::copy(values.begin() + indices[k] + 1, values.begin() + end,
              values.begin() + (indices[k] - k));
  }
  values.resize(values.size() - indices.size());
}

/// Leaves `added[k]` at `indices[k]`.
template <typename T>
void insert_at(std::vector<T>& values, const Indices& indices, const std::vector<T>& added) {
  std::size_t end = values.size();
  if (indices.empty() || indices.front() == end) {
    values.append_range(added);
    return;
  }
  values.resize(end + indices.size());
  for (std::size_t k = indices.size(); k-- > 0;) {
    const std::size_t start = indices[k] - k;
    std::copy_backward(values.begin() + start, values.begin() + end,
                       values.begin() + (end + k + 1));
    values[indices[k]] = added[k];
    end = start;
  }
}

template <typename T>
std::vector<T> pick_at(const std::vector<T>& values, const Indices& indices) {
  std::vector<T> picked;
  picked.reserve(indices.size());
  for (const auto index : indices) picked.push_back(values[index]);
  return picked;
}

}  // namespace ballworld::protocol::codec
