#include "sim/physics/grid.hpp"

#include <bit>
#include <numeric>
#include <span>

#include "sim/physics/kernels/kernels.hpp"

namespace ballworld::sim::physics {
namespace {

constexpr float kCellsPerDisc = 1.5F;
constexpr Index kKeyChunk = 1024;
constexpr Index kKeysPerJob = 65'536;

/// The shortest cell that keeps the table for `count` discs small.
float affordable_cell(Vec size, Index count) {
  const float cells = kCellsPerDisc * static_cast<float>(count) + 16;
  return std::max(std::sqrt(size.x * size.y / (2 * cells)), std::max(size.x, size.y) / cells);
}

}  // namespace

Extent Grid::survey(const Discs& discs, Index count) {
  const Parts parts(count, kKeysPerJob);
  extents_.resize(parts.size());
  run_jobs(engine_.workers, parts.size(), [&](std::size_t part) {
    extents_[part] = kernels_for(engine_.simd).survey(discs, parts[part]);
  });
  Extent whole;
  for (const Extent& part : extents_) {
    whole = {whole.box.joined(part.box), std::min(whole.least_radius, part.least_radius)};
  }
  return count == 0 ? Extent{{}, kMinRadius} : whole;
}

void Grid::sort(const Discs& discs, Index count, float lead, const Extent& extent, float reach) {
  view_.reach = reach;
  const float tight = reach * 1.001F + 0.05F + slack_;  // room for rounding in the largest zone
  const float cell = std::max(tight, affordable_cell(extent.box.max - extent.box.min, count));
  sort_by_key(discs, count, lead, lay_out(extent, cell, count, false));
  if (cell > 1.5F * tight && clustered(count)) {
    sort_by_key(discs, count, lead, lay_out(extent, tight, count, true));
  }
}

Index Grid::lay_out(const Extent& extent, float cell, Index count, bool folded) {
  // Short lines keep neighbours close in memory, and the seams between threads short.
  const Vec upright_size = extent.box.max - extent.box.min;
  view_.upright = upright_size.x > 1.5F * upright_size.y;
  const Vec size = view_.turned(upright_size);
  view_.origin = view_.turned(extent.box.min);
  view_.cells_per_unit = 1 / cell;
  const auto cells = static_cast<Index>(size.x / cell + 1.5F);
  const auto lines = static_cast<Index>(size.y / (2 * cell) + 1.5F);
  view_.last_cell = static_cast<float>(cells - 1);
  view_.last_line = static_cast<float>(lines - 1);

  const float across = cell / extent.least_radius;
  view_.crowd = static_cast<Index>(std::min((5 * across + 2) * (across + 1), 1e6F));

  const Index line_keys = cells + 2 * GridView::kBorder;
  if (!folded) {
    view_.stride = line_keys;
    view_.wrap = GridView::kNoWrap;
    return (lines + 2) * line_keys;
  }
  // Steps of the golden ratio spread any stack of lines evenly over the table.
  const Index table = std::bit_ceil(2 * count + 64);
  view_.stride = static_cast<Index>(table * 0.6180339887) | 1U;
  view_.wrap = table - 1;
  return table + line_keys;
}

void Grid::sort_by_key(const Discs& discs, Index count, float lead, Index key_count) {
  fit(keys_, count);
  fit(order_, count);
  std::fill_n(&order_[count], kBlock, 0);  // for spare lanes
  fit(starts_, key_count);
  view_.starts = starts_.data();
  const auto chunk_span = [count](Index chunk) {
    return Span{chunk * kKeyChunk, std::min((chunk + 1) * kKeyChunk, count)};
  };
  const Index chunks = (count + kKeyChunk - 1) / kKeyChunk;
  chunk_keys_.resize(chunks);
  const std::size_t threads = engine_.workers != nullptr ? engine_.workers->thread_count() : 1;
  const std::size_t jobs = key_count > kKeysPerJob ? threads : 1;
  run_jobs(engine_.workers, jobs, [&](std::size_t job) {
    for (auto chunk = chunks * job / jobs; chunk < chunks * (job + 1) / jobs; ++chunk) {
      chunk_keys_[chunk] =
          kernels_for(engine_.simd).keys(view_, discs, lead, chunk_span(chunk), keys_.data());
    }
  });

  // Each job owns a range of keys. Discs are nearly sorted, so it can skip most chunks.
  const auto owned = [&](std::size_t job) {
    return Span{static_cast<Index>(key_count * job / jobs),
                static_cast<Index>(key_count * (job + 1) / jobs)};
  };
  const Index* keys = keys_.data();
  const auto for_discs_backwards = [&](Span own, Index chunk, const auto& visit) {
    const Span found = chunk_keys_[chunk];
    const Span span = chunk_span(chunk);
    if (found.begin >= own.begin && found.end <= own.end) {
      for (Index i = span.end; i-- > span.begin;) {
        visit(i, keys[i]);
      }
    } else if (found.begin < own.end && found.end > own.begin) {
      for (Index i = span.end; i-- > span.begin;) {
        if (own.has(keys[i])) {
          visit(i, keys[i]);
        }
      }
    }
  };
  Index* starts = starts_.data();
  totals_.resize(jobs);
  run_jobs(engine_.workers, jobs, [&](std::size_t job) {
    const Span own = owned(job);
    std::fill(starts + own.begin, starts + own.end, 0);
    Index total = 0;
    for (Index chunk = chunks; chunk-- > 0;) {
      for_discs_backwards(own, chunk, [&](Index, Index key) {
        ++starts[key];
        ++total;
      });
    }
    totals_[job] = total;
  });
  std::exclusive_scan(totals_.begin(), totals_.end(), totals_.begin(), Index{0});
  Index* order = order_.data();
  run_jobs(engine_.workers, jobs, [&](std::size_t job) {
    const Span own = owned(job);
    kernels_for(engine_.simd).accumulate(starts, own, totals_[job]);
    // Stores whose address must first be loaded hold up every later load, so they go in a batch.
    std::array<std::array<Index, 2>, kKeyChunk> moves;
    for (Index chunk = chunks; chunk-- > 0;) {
      std::size_t found = 0;
      for_discs_backwards(own, chunk,
                          [&](Index i, Index key) { moves[found++] = {--starts[key], i}; });
      for (const auto& [to, from] : std::span(moves.data(), found)) {
        order[to] = from;
      }
    }
  });
}

bool Grid::clustered(Index count) const {
  constexpr Index kSamples = 64;
  constexpr Index kMostPerCell = 4;
  if (count < kSamples) {
    return false;
  }
  std::uint64_t company = 0;
  for (Index sample = 0; sample < kSamples; ++sample) {
    const Index key = keys_[sample * (count / kSamples)];
    company += starts_[key + 1] - starts_[key];
  }
  return company > kMostPerCell * kSamples;
}

}  // namespace ballworld::sim::physics
