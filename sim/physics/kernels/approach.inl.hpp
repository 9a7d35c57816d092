// Kernels that find out whether and when two courses meet. See all_kernels.cpp.

/// The second of each pair as the first sees it. Loading these in a loop of their own keeps the
/// processor busier than one long chain of arithmetic does.
struct Relations {
  alignas(32) std::array<float, kBatch> x, y, vx, vy, touching, clock_a, clock_b;
  alignas(32) std::array<Index, kBatch> state_a, state_b;
};

/// Calls `visit(relations, k, a, b, live)` for each vector of the pairs.
template <class Other, class Visit>
HWY_INLINE void for_relations(const Course* firsts, const Other* seconds, Pairs pairs,
                              float radius_share, const Visit& visit) {
  Relations out;
  for (Index k = 0; k < pairs.count; k += lanes()) {
    V ax, ay, avx, avy, radius_a, clock_a, bx, by, bvx, bvy, radius_b, clock_b;
    VU state_a, state_b;
    load_all(firsts, pairs.a + k, ax, ay, avx, avy, radius_a, clock_a, state_a);
    load_all(seconds, pairs.b + k, bx, by, bvx, bvy, radius_b, clock_b, state_b);
    put(hn::Sub(bx, ax), out.x, k);
    put(hn::Sub(by, ay), out.y, k);
    put(hn::Sub(bvx, avx), out.vx, k);
    put(hn::Sub(bvy, avy), out.vy, k);
    put(advanced(radius_b, radius_a, all(radius_share)), out.touching, k);
    put(clock_a, out.clock_a, k);
    put(clock_b, out.clock_b, k);
    put_words(state_a, out.state_a, k);
    put_words(state_b, out.state_b, k);
  }
  for (Index k = 0; k < pairs.count; k += lanes()) {
    visit(out, k, words(pairs.a, k), words(pairs.b, k), before(pairs.count, k));
  }
}

/// When the two are nearest, were both to go straight for ever.
HWY_INLINE V nearest_time(const Relations& in, Index k) {
  const V vx = at(in.vx, k);
  const V vy = at(in.vy, k);
  return hn::Div(dot2(at(in.x, k), at(in.y, k), vx, vy),
                 hn::Sub(all(-1e-12F), dot2(vx, vy, vx, vy)));
}

HWY_INLINE WordMask gap_below(const Relations& in, Index k, V x, V y, float gap) {
  const V limit = hn::Max(hn::Add(at(in.touching, k), all(gap)), all(0));
  return for_words(hn::Lt(dot2(x, y, x, y), hn::Mul(limit, limit)));
}

HWY_INLINE WordMask near_at(const Relations& in, Index k, V time, Nearness nearness) {
  time = hn::Min(time, all(nearness.end));
  return gap_below(in, k, advanced(at(in.x, k), at(in.vx, k), time),
                   advanced(at(in.y, k), at(in.vy, k), time), nearness.ever);
}

/// Appends vectors of pairs to a list, which has room for them.
class PairWriter {
 public:
  PairWriter(PairList& list, Index most) : list_(list), count_(list.count) {
    list.make_room(most);
    a_ = list.a.data();
    b_ = list.b.data();
  }
  ~PairWriter() { list_.count = count_; }

  HWY_INLINE void add(WordMask wanted, VU a, VU b) { count_ += pack(wanted, count_, a, a_, b, b_); }

 private:
  PairList& list_;
  Index count_;
  Index* a_;
  Index* b_;
};

template <class Other>
void sift(const Course* firsts, const Other* seconds, Pairs pairs, Nearness nearness,
          PairList& near, PairList& touching) {
  PairWriter near_writer(near, pairs.count);
  PairWriter touching_writer(touching, pairs.count);
  for_relations(firsts, seconds, pairs, 1,
                [&](const Relations& in, Index k, VU a, VU b, WordMask live) HWY_ATTR {
                  const V time = hn::Max(nearest_time(in, k), all(0));
                  near_writer.add(hn::And(live, near_at(in, k, time, nearness)), a, b);
                  touching_writer.add(
                      hn::And(live, gap_below(in, k, at(in.x, k), at(in.y, k), nearness.at_first)),
                      a, b);
                });
}

void sift_closing(const Course* courses, Pairs pairs, Nearness nearness, PairList& closing,
                  PairList& ahead) {
  PairWriter closing_writer(closing, pairs.count);
  PairWriter ahead_writer(ahead, pairs.count);
  for_relations(courses, courses, pairs, 1,
                [&](const Relations& in, Index k, VU a, VU b, WordMask live) HWY_ATTR {
                  const V nearest = nearest_time(in, k);
                  const V now = hn::Max(at(in.clock_a, k), at(in.clock_b, k));
                  // If only one of them falls, a pair that seems to part may close.
                  const VU unlike = hn::Xor(words(in.state_a, k), words(in.state_b, k));
                  const WordMask closes = hn::Or(for_words(hn::Gt(nearest, now)),
                                                 hn::TestBit(unlike, all_words(kHeld)));
                  const WordMask near = near_at(in, k, hn::Max(nearest, now), nearness);
                  closing_writer.add(hn::And(live, hn::And(closes, near)), a, b);
                  ahead_writer.add(hn::And(live, for_words(hn::Gt(now, at(in.clock_a, k)))), a, b);
                });
}

/// How long a point takes to come within `radius` of the origin, nearing it faster than
/// `min_speed`; `kNever` if it does not.
HWY_INLINE V wait_on_line(V x, V y, V vx, V vy, V radius, V min_speed) {
  const V excess = at_least(hn::Sub(dot2(x, y, x, y), hn::Mul(radius, radius)), all(0));
  const V nearing = hn::Neg(dot2(x, y, vx, vy));
  const V rate = hn::Sqrt(
      at_least(hn::Sub(hn::Mul(nearing, nearing), hn::Mul(dot2(vx, vy, vx, vy), excess)), all(0)));
  return hn::IfThenElse(hn::Gt(hn::Min(rate, nearing), hn::Mul(radius, min_speed)),
                        hn::Div(excess, hn::Add(nearing, rate)), all(kNever));
}

/// The same for a point that falls, within `span`. The chord of its arc gives a first answer, and a
/// Newton step moves that onto the arc.
HWY_INLINE V wait_on_arc(V x, V y, V vx, V vy, V fall, V span, V radius, V min_speed) {
  const V zero = all(0);
  const V squared = hn::Mul(radius, radius);
  const V excess = hn::Sub(dot2(x, y, x, y), squared);
  const V chord = advanced(vy, hn::Mul(all(0.5F), fall), span);
  const V nearing = hn::Neg(dot2(x, y, vx, chord));
  const V leaving = dot2(x, y, vx, vy);
  const V discriminant =
      hn::Sub(hn::Mul(nearing, nearing), hn::Mul(dot2(vx, chord, vx, chord), excess));
  // A point inside hits at once, unless it hops and gravity brings it back.
  const auto outside = hn::Gt(excess, zero);
  const auto at_once = hn::AndNot(outside, hn::Lt(leaving, zero));
  const V first = hn::IfThenZeroElse(
      at_once,
      hn::Div(hn::IfThenElse(outside, excess, hn::Mul(span, leaving)),
              hn::Add(nearing,
                      hn::IfThenElse(outside, hn::Sqrt(at_least(discriminant, zero)), leaving))));
  const auto meets = hn::Or(at_once, hn::And(hn::Gt(nearing, zero), hn::Gt(discriminant, zero)));
  move_on(first, fall, x, y, vx, vy);
  const V rate = hn::Neg(dot2(x, y, vx, vy));
  const V step = hn::Div(hn::Mul(all(0.5F), hn::Sub(dot2(x, y, x, y), squared)), rate);
  const auto hits =
      hn::And(hn::And(meets, hn::Lt(first, span)), hn::Gt(rate, hn::Mul(min_speed, radius)));
  return hn::IfThenElse(hits, at_least(hn::Add(first, hn::IfThenElseZero(outside, step)), zero),
                        all(kNever));
}

template <class Other>
void time_hits(const Course* firsts, const Other* seconds, Pairs pairs, Timing timing, Hits& hits) {
  Index count = 0;
  for_relations(
      firsts, seconds, pairs, timing.radius_share,
      [&](const Relations& in, Index k, VU a, VU b, WordMask live) HWY_ATTR {
        const VU state_a = words(in.state_a, k);
        const VU state_b = words(in.state_b, k);
        const V now = hn::Max(at(in.clock_a, k), at(in.clock_b, k));
        const V fall = hn::Sub(fall_of(state_b, timing.gravity), fall_of(state_a, timing.gravity));
        const V vx = at(in.vx, k);
        V x = at(in.x, k);
        V y = at(in.y, k);
        V vy = at(in.vy, k);
        // In a pile, hardly any pair is quick enough to hit. Half leaves room for any rounding.
        const auto slow =
            hn::Lt(dot2(vx, vy, vx, vy), all(timing.min_speed * timing.min_speed / 2));
        if (hn::AllTrue(Floats(), hn::And(slow, hn::Eq(fall, all(0))))) {
          return;
        }
        move_on(now, fall, x, y, vx, vy);
        const WordMask clump = more_than(hn::ShiftRight<16>(hn::Min(state_a, state_b)),
                                         all_words(Timing::kClumpImpacts - 1));
        const V min_speed =
            hn::IfThenElse(for_floats(clump), all(timing.clump_speed), all(timing.min_speed));
        const V radius = at(in.touching, k);
        const V time =
            hn::Add(now, timing.gravity == 0
                             ? wait_on_line(x, y, vx, vy, radius, min_speed)
                             : wait_on_arc(x, y, vx, vy, fall, hn::Sub(all(timing.end), now),
                                           radius, min_speed));
        const WordMask hit = hn::And(live, for_words(hn::Lt(time, all(timing.end))));
        count += pack(hit, count, time, hits.time, a, hits.a, b, hits.b);
      });
  hits.count = count;
}
