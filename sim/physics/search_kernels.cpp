#include "sim/physics/search_kernels.hpp"

#include "sim/physics/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/physics/search_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/physics/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballworld::sim::physics::HWY_NAMESPACE {
namespace {

/// For each byte, the places of its set bits.
alignas(32) constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, kBlock>, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    unsigned found = 0;
    for (std::uint8_t bit = 0; bit < kBlock; ++bit) {
      if ((bits >> bit & 1U) != 0) {
        table[bits][found++] = bit;
      }
    }
  }
  return table;
}();

template <class D>
struct Search {
  using V = hn::Vec<D>;
  using DI = hn::RebindToSigned<D>;
  using DU = hn::RebindToUnsigned<D>;
  using VU = hn::Vec<DU>;

  static HWY_INLINE V all(float value) { return hn::Set(D(), value); }
  static HWY_INLINE V at(const float* column, Index i) { return hn::LoadU(D(), column + i); }

  /// Keeps the bits of a block that begins `left` before the end.
  static HWY_INLINE Index within(Index bits, Index left) {
    return bits & ((1U << HWY_MIN(left, kBlock)) - 1);
  }

  /// Writes `first` plus the place of each set bit, and returns how many there are.
  static HWY_INLINE Index write_set(Index bits, Index first, Index* out) {
    const hn::Rebind<std::uint8_t, D> bytes;
    for (Index k = 0; k < kBlock; k += lanes(D())) {
      const VU places = hn::PromoteTo(DU(), hn::LoadU(bytes, kSetBits[bits].data() + k));
      hn::StoreU(hn::Add(places, hn::Set(DU(), first)), DU(), out + k);
    }
    return static_cast<Index>(hwy::PopCount(bits));
  }

  /// Appends to a list through pointers that stay in registers.
  struct PairWriter {
    PairList& list;
    Index* a = list.a.data();
    Index* b = list.b.data();
    std::size_t count = list.count;
    std::size_t room = list.a.size();

    HWY_INLINE void add(Index one, Index bits, Index first) {
      if (HWY_UNLIKELY(count + 2 * kBlock > room)) {
        finish();
        list.make_room();
        a = list.a.data();
        b = list.b.data();
        room = list.a.size();
      }
      for (Index k = 0; k < kBlock; k += lanes(D())) {
        hn::StoreU(hn::Set(DU(), one), DU(), a + count + k);
      }
      count += write_set(bits, first, b + count);
    }
    HWY_INLINE void finish() { list.count = static_cast<Index>(count); }
  };

  /// Pairs `one` with each circle of `run` that overlaps the circle given.
  static HWY_INLINE void overlaps(const Discs& circles, Span run, V reach, Index one, V x, V y,
                                  V radius, PairWriter& out) {
    Index first = run.begin;
    do {  // most runs are one block, and to test an empty one is cheaper than to branch
      Index bits = 0;
      for (Index k = 0; k < kBlock; k += lanes(D())) {
        const V dx = hn::Sub(at(circles.x, first + k), x);
        const V dy = hn::Sub(at(circles.y, first + k), y);
        const V other = at(circles.radius, first + k);
        const V sum = hn::Add(other, radius);
        const auto hit = hn::Lt(dot2(dx, dy, dx, dy), hn::Mul(sum, sum));
        bits |= mask_bits(D(), hn::And(hit, hn::Le(other, reach))) << k;
      }
      out.add(one, within(bits, run.end - first), first);
      first += kBlock;
    } while (HWY_UNLIKELY(first < run.end));
  }

  // These two repeat the arithmetic of GridView::cells.
  static HWY_INLINE VU whole(V value, float last) {
    return hn::BitCast(DU(), hn::ConvertTo(DI(), hn::Min(hn::Max(value, all(0)), all(last))));
  }
  static HWY_INLINE void locate(const GridView& grid, V x, V y, VU& cell, VU& line) {
    const V scale = all(grid.cells_per_unit);
    const V along = hn::Mul(hn::Sub(grid.upright ? y : x, all(grid.origin.x)), scale);
    const V across = hn::Mul(hn::Sub(grid.upright ? x : y, all(grid.origin.y)), scale);
    cell = whole(along, grid.last_cell);
    line = whole(hn::Mul(across, all(0.5F)), grid.last_line);
  }
  static HWY_INLINE VU key_of(const GridView& grid, VU cell, VU line) {
    const VU start = hn::And(hn::Mul(line, hn::Set(DU(), grid.stride)), hn::Set(DU(), grid.wrap));
    return hn::Add(start, hn::Add(cell, hn::Set(DU(), GridView::kBorder)));
  }

  static HWY_INLINE V ahead(const float* place, const float* velocity, Index i, float lead) {
    return lead == 0 ? at(place, i) : advanced(at(place, i), at(velocity, i), all(lead));
  }

  static Extent survey(const Discs& discs, Span span) {
    V min_x = all(kNever);
    V min_y = min_x;
    V least = min_x;
    V max_x = all(-kNever);
    V max_y = max_x;
    Index i = span.begin;
    for (; i + lanes(D()) <= span.end; i += lanes(D())) {
      min_x = hn::Min(min_x, at(discs.x, i));
      max_x = hn::Max(max_x, at(discs.x, i));
      min_y = hn::Min(min_y, at(discs.y, i));
      max_y = hn::Max(max_y, at(discs.y, i));
      least = hn::Min(least, at(discs.radius, i));
    }
    Extent extent{
        {{hn::GetLane(hn::MinOfLanes(D(), min_x)), hn::GetLane(hn::MinOfLanes(D(), min_y))},
         {hn::GetLane(hn::MaxOfLanes(D(), max_x)), hn::GetLane(hn::MaxOfLanes(D(), max_y))}},
        hn::GetLane(hn::MinOfLanes(D(), least))};
    for (; i < span.end; ++i) {
      extent = {extent.box.joined(Box::around(discs.place(i), 0)),
                std::min(extent.least_radius, discs.radius[i])};
    }
    return extent;
  }

  static Span keys(const GridView& shared, const Discs& discs, float lead, Span span, Index* out) {
    const GridView grid = shared;
    VU least = hn::Set(DU(), ~Index{0});
    VU most = hn::Zero(DU());
    for (Index i = span.begin; i < span.end; i += lanes(D())) {
      VU cell;
      VU line;
      locate(grid, ahead(discs.x, discs.vx, i, lead), ahead(discs.y, discs.vy, i, lead), cell,
             line);
      const VU key = key_of(grid, cell, line);
      hn::StoreU(key, DU(), out + i);
      least = hn::Min(least, key);
      most = hn::Max(most, key);
    }
    return {hn::GetLane(hn::MinOfLanes(DU(), least)), hn::GetLane(hn::MaxOfLanes(DU(), most)) + 1};
  }

  static void accumulate(Index* counts, Span span, Index before) {
    Index i = span.begin;
#if HWY_TARGET != HWY_SCALAR
    if constexpr (hn::MaxLanes(D()) >= 4) {
      const hn::FixedTag<Index, 4> d;
      auto carried = hn::Set(d, before);
      for (; i + 4 <= span.end; i += 4) {
        auto sums = hn::LoadU(d, counts + i);
        sums = hn::Add(sums, hn::ShiftLeftLanes<1>(d, sums));
        sums = hn::Add(sums, hn::ShiftLeftLanes<2>(d, sums));
        hn::StoreU(hn::Add(sums, carried), d, counts + i);
        carried = hn::Add(carried, hn::Broadcast<3>(sums));
      }
      before = hn::GetLane(carried);
    }
#endif
    for (; i < span.end; ++i) {
      before += counts[i];
      counts[i] = before;
    }
  }

  static void enclose(const Discs& shared, Envelope envelope, Span span, CircleArrays& circles) {
    const Discs discs = shared;
    for (Index i = span.begin; i < span.end; i += lanes(D())) {
      V radius = hn::Add(at(discs.radius, i), all(envelope.pad));
      if (envelope.lead != 0) {
        const V vx = at(discs.vx, i);
        const V vy = at(discs.vy, i);
        radius = advanced(radius, hn::Sqrt(dot2(vx, vy, vx, vy)), all(envelope.lead));
      }
      hn::StoreU(ahead(discs.x, discs.vx, i, envelope.lead), D(), circles.x.data() + i);
      hn::StoreU(ahead(discs.y, discs.vy, i, envelope.lead), D(), circles.y.data() + i);
      hn::StoreU(radius, D(), circles.radius.data() + i);
    }
  }

  static void outliers(const Discs& circles, Span span, const Box& box, float reach,
                       IndexList& out) {
    for (Index first = span.begin; first < span.end; first += kBlock) {
      Index bits = 0;
      for (Index k = 0; k < kBlock; k += lanes(D())) {
        const V x = at(circles.x, first + k);
        const V y = at(circles.y, first + k);
        const V room_x = hn::Min(hn::Sub(x, all(box.min.x)), hn::Sub(all(box.max.x), x));
        const V room_y = hn::Min(hn::Sub(y, all(box.min.y)), hn::Sub(all(box.max.y), y));
        const V room = hn::Min(hn::Min(room_x, room_y), all(reach));
        bits |= mask_bits(D(), hn::Gt(at(circles.radius, first + k), room)) << k;
      }
      if (bits != 0) {
        fit(out.items, out.count);
        out.count += write_set(within(bits, span.end - first), first, &out.items[out.count]);
      }
    }
  }

  static bool sweep(const GridView& grid, const Discs& shared, Span span, Index limit,
                    PairList& list) {
    constexpr Index kAhead = 8 * kBlock;
    const Discs circles = shared;
    const Index* starts = grid.starts;
    const float most = grid.reach;
    const V reach = all(most);
    PairWriter out{list};
    bool cut = false;
    for (Index first = span.begin; first < span.end; first += kAhead) {
      const Index count = HWY_MIN(kAhead, span.end - first);
      Index here[kAhead];
      Index below[kAhead];
      for (Index k = 0; k < count; k += lanes(D())) {
        VU cell;
        VU line;
        locate(grid, at(circles.x, first + k), at(circles.y, first + k), cell, line);
        hn::StoreU(key_of(grid, cell, line), DU(), here + k);
        hn::StoreU(key_of(grid, cell, hn::Add(line, hn::Set(DU(), 1))), DU(), below + k);
      }
      for (Index k = 0; k < count; ++k) {
        const Index i = first + k;
        if (HWY_UNLIKELY(circles.radius[i] > most)) {
          continue;
        }
        Span own{i + 1, starts[here[k] + 3]};
        Span next{starts[below[k] - 2], starts[below[k] + 3]};
        if (HWY_UNLIKELY(HWY_MAX(own.end - own.begin, next.end - next.begin) > limit)) {
          own.end = HWY_MIN(own.end, own.begin + limit);
          next.end = HWY_MIN(next.end, next.begin + limit);
          cut = true;
        }
        const V x = all(circles.x[i]);
        const V y = all(circles.y[i]);
        const V radius = all(circles.radius[i]);
        overlaps(circles, own, reach, i, x, y, radius, out);
        overlaps(circles, next, reach, i, x, y, radius, out);
      }
    }
    out.finish();
    return cut;
  }

  static void probe(const GridView& shared_grid, const Discs& shared, const Discs& probes,
                    Span span, PairList& list) {
    const GridView grid = shared_grid;
    const Discs circles = shared;
    const V reach = all(grid.reach);
    PairWriter out{list};
    for (Index first = span.begin; first < span.end; first += kBlock) {
      Index ranges[4][kBlock];
      for (Index k = 0; k < kBlock; k += lanes(D())) {
        const V x = at(probes.x, first + k);
        const V y = at(probes.y, first + k);
        const V half = hn::Add(at(probes.radius, first + k), reach);
        VU cell;
        VU line;
        locate(grid, hn::Sub(x, half), hn::Sub(y, half), cell, line);
        hn::StoreU(cell, DU(), ranges[0] + k);
        hn::StoreU(line, DU(), ranges[2] + k);
        locate(grid, hn::Add(x, half), hn::Add(y, half), cell, line);
        hn::StoreU(cell, DU(), ranges[1] + k);
        hn::StoreU(line, DU(), ranges[3] + k);
      }
      for (Index i = first; i < HWY_MIN(first + kBlock, span.end); ++i) {
        const Index k = i - first;
        const CellRange range{ranges[0][k], ranges[1][k], ranges[2][k], ranges[3][k]};
        const V x = all(probes.x[i]);
        const V y = all(probes.y[i]);
        const V radius = all(probes.radius[i]);
        Index line = range.first_line;
        overlaps(circles, grid.run(range, line++), reach, i, x, y, radius, out);
        do {  // a second line every time, so that the branch is foreseeable
          overlaps(circles, grid.run(range, line++), reach, i, x, y, radius, out);
        } while (HWY_UNLIKELY(line <= range.last_line));
      }
    }
    out.finish();
  }

  /// The square of the least length of (dx, dy) + (vx, vy) t, for t from 0 to `span`.
  static HWY_INLINE V nearest(V dx, V dy, V vx, V vy, V nearing, V span) {
    const V when = hn::Div(nearing, hn::Add(dot2(vx, vy, vx, vy), all(1e-12F)));
    const V time = hn::Min(hn::Max(when, all(0)), span);
    const V x = advanced(dx, vx, time);
    const V y = advanced(dy, vy, time);
    return dot2(x, y, x, y);
  }

  static void crossings(const Discs& shared, const float* clock, const Path& shared_path,
                        std::span<const Span> runs, IndexList& list) {
    const Discs discs = shared;
    const Path path = shared_path;
    Index* out = list.items.data();
    Index count = 0;
    for (const Span run : runs) {
      Index first = run.begin;
      do {
        Index bits = 0;
        for (Index k = 0; k < kBlock; k += lanes(D())) {
          const Index i = first + k;
          const V vx = hn::Sub(all(path.velocity.x), at(discs.vx, i));
          const V vy = hn::Sub(all(path.velocity.y), at(discs.vy, i));
          const V dx = advanced(hn::Sub(all(path.place.x), at(discs.x, i)), vx, all(path.now));
          const V dy = advanced(hn::Sub(all(path.place.y), at(discs.y, i)), vy, all(path.now));
          const V sum = hn::Add(all(path.radius), at(discs.radius, i));
          const V nearing = hn::Neg(dot2(dx, dy, vx, vy));
          auto met =
              hn::And(hn::Gt(nearing, hn::Mul(sum, all(-path.leeway))),
                      hn::Lt(nearest(dx, dy, vx, vy, nearing, all(path.span)), hn::Mul(sum, sum)));
          if (clock != nullptr) {
            met = hn::Or(met, hn::Gt(at(clock, i), all(path.now)));
          }
          bits |= mask_bits(D(), met) << k;
        }
        count += write_set(within(bits, run.end - first), first, out + count);
        first += kBlock;
      } while (HWY_UNLIKELY(first < run.end));
    }
    list.count = count;
  }

  static void measure(const Discs& shared_a, const Discs& shared_b, PairList& pairs, Span chunk,
                      float margin, float min_speed, Gaps& out) {
    const Discs a = shared_a;
    const Discs b = shared_b;
    std::fill_n(pairs.a.data() + pairs.count, kBlock, 0);
    std::fill_n(pairs.b.data() + pairs.count, kBlock, 0);
    Index close = 0;
    for (Index first = 0; first < chunk.end - chunk.begin; first += kBlock) {
      Index bits = 0;
      for (Index k = first; k < first + kBlock; k += lanes(D())) {
        const auto i = hn::BitCast(DI(), hn::LoadU(DU(), pairs.a.data() + chunk.begin + k));
        const auto j = hn::BitCast(DI(), hn::LoadU(DU(), pairs.b.data() + chunk.begin + k));
        const V dx = hn::Sub(hn::GatherIndex(D(), b.x, j), hn::GatherIndex(D(), a.x, i));
        const V dy = hn::Sub(hn::GatherIndex(D(), b.y, j), hn::GatherIndex(D(), a.y, i));
        const V sum = hn::Add(hn::GatherIndex(D(), b.radius, j), hn::GatherIndex(D(), a.radius, i));
        const bool still = b.vx == nullptr;
        const V vx =
            hn::Sub(still ? all(0) : hn::GatherIndex(D(), b.vx, j), hn::GatherIndex(D(), a.vx, i));
        const V vy =
            hn::Sub(still ? all(0) : hn::GatherIndex(D(), b.vy, j), hn::GatherIndex(D(), a.vy, i));
        const V nearing = hn::Neg(dot2(dx, dy, vx, vy));
        const V limit = hn::Add(sum, all(margin));
        const V least = nearest(dx, dy, vx, vy, nearing, all(kTick));
        bits |= mask_bits(D(), hn::Lt(least, hn::Mul(limit, limit))) << (k - first);

        const V squared = dot2(dx, dy, dx, dy);
        const V distance = hn::Sqrt(squared);
        const V inverse =
            hn::IfThenElseZero(hn::Gt(distance, all(1e-6F)), hn::Div(all(1), distance));
        hn::StoreU(hn::Mul(dx, inverse), D(), out.nx.data() + k);
        hn::StoreU(hn::Mul(dy, inverse), D(), out.ny.data() + k);
        hn::StoreU(hn::Sub(distance, sum), D(), out.gap.data() + k);
        hn::StoreU(hn::Mul(nearing, inverse), D(), out.approach.data() + k);

        const V excess = at_least(hn::Sub(squared, hn::Mul(sum, sum)), all(0));
        const V rate = hn::Sqrt(at_least(
            hn::Sub(hn::Mul(nearing, nearing), hn::Mul(dot2(vx, vy, vx, vy), excess)), all(0)));
        const auto hits = hn::Gt(hn::Min(rate, nearing), hn::Mul(sum, all(min_speed)));
        hn::StoreU(hn::IfThenElse(hits, hn::Div(excess, hn::Add(nearing, rate)), all(kNever)), D(),
                   out.time.data() + k);
      }
      close += write_set(within(bits, chunk.end - chunk.begin - first), first, &out.close[close]);
    }
    out.close_count = close;
  }

  static constexpr SearchKernels kTable{survey, keys,  accumulate, enclose, outliers,
                                        sweep,  probe, crossings,  measure};
};

}  // namespace

const SearchKernels* wide_search() {
  return &Search<WideLanes>::kTable;
}

#if HWY_TARGET == HWY_STATIC_TARGET
const SearchKernels* plain_search() {
  return &Search<OneLane>::kTable;
}
#endif

}  // namespace ballworld::sim::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballworld::sim::physics {

HWY_EXPORT(wide_search);

const SearchKernels& search_kernels(bool simd) {
  return *(simd ? HWY_DYNAMIC_DISPATCH(wide_search)() : HWY_STATIC_DISPATCH(plain_search)());
}

}  // namespace ballworld::sim::physics
#endif
