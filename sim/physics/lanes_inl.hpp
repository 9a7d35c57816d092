// Helpers for kernels. Highway includes this once for each instruction set, hence the odd guard.
#if defined(BALLWORLD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BALLWORLD_LANES_INL
#undef BALLWORLD_LANES_INL
#else
#define BALLWORLD_LANES_INL
#endif

#include <hwy/highway.h>

#include "sim/physics/jobs.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballworld::sim::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Kernels keep to operations that IEEE 754 rounds exactly: no MulAdd, and no approximations.
using WideLanes = hn::CappedTag<float, kBlock>;
using OneLane = hn::CappedTag<float, 1>;

template <class V>
HWY_INLINE V dot2(V ax, V ay, V bx, V by) {
  return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}

/// `base + rate * time`, rounded twice.
template <class V>
HWY_INLINE V advanced(V base, V rate, V time) {
  return hn::Add(base, hn::Mul(rate, time));
}

// Min and Max choose between 0 and -0 differently on each processor; these two do not.
template <class V>
HWY_INLINE V at_least(V value, V low) {
  return hn::IfThenElse(hn::Lt(value, low), low, value);
}

template <class V>
HWY_INLINE V at_most(V value, V high) {
  return hn::IfThenElse(hn::Gt(value, high), high, value);
}

template <class D>
HWY_INLINE Index lanes(D d) {
  return static_cast<Index>(hn::Lanes(d));
}

template <class D, class M>
HWY_INLINE Index mask_bits(D d, M mask) {
  std::uint8_t bits[8];
  hn::StoreMaskBits(d, mask, bits);
  return bits[0];
}

}  // namespace ballworld::sim::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
