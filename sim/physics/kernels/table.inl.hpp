// One build of every kernel. See all_kernels.cpp.

// clang-format off
#include "sim/physics/kernels/lanes.inl.hpp"
#include "sim/physics/kernels/grid.inl.hpp"
#include "sim/physics/kernels/overlap.inl.hpp"
#include "sim/physics/kernels/course.inl.hpp"
#include "sim/physics/kernels/motion.inl.hpp"
#include "sim/physics/kernels/contact.inl.hpp"
// clang-format on

constexpr Kernels kTable{survey, keys,    accumulate, enclose, outliers,  sweep,
                         probe,  measure, collide,    trace,   crossings, fly,
                         drift,  slow,    glide,      push,    solve};
