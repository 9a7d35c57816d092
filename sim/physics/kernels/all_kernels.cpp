// Highway compiles this file once for each instruction set. Each time, the *.inl.hpp files are
// included in a namespace that sets their vector width. For the baseline they are included once
// more, with a width of one.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "sim/physics/kernels/kernels.hpp"

// Blocks are eight floats, so wider vectors would add nothing.
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/physics/kernels/all_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ballworld::sim::physics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

namespace wide {
constexpr std::size_t kMostLanes = kBlock;
#include "sim/physics/kernels/table.inl.hpp"
}  // namespace wide

const Kernels* wide_kernels() {
  return &wide::kTable;
}

#if HWY_TARGET == HWY_STATIC_TARGET
namespace plain {
constexpr std::size_t kMostLanes = 1;
#include "sim/physics/kernels/table.inl.hpp"
}  // namespace plain

const Kernels* plain_kernels() {
  return &plain::kTable;
}
#endif

}  // namespace
}  // namespace ballworld::sim::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballworld::sim::physics {

HWY_EXPORT(wide_kernels);

const Kernels& kernels_for(bool simd) {
  return *(simd ? HWY_DYNAMIC_DISPATCH(wide_kernels)() : HWY_STATIC_DISPATCH(plain_kernels)());
}

}  // namespace ballworld::sim::physics
#endif
