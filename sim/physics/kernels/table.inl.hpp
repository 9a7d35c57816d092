// One build of every kernel. See all_kernels.cpp.

// clang-format off
#include "sim/physics/kernels/lanes.inl.hpp"
#include "sim/physics/kernels/grid.inl.hpp"
#include "sim/physics/kernels/footprint.inl.hpp"
#include "sim/physics/kernels/search.inl.hpp"
#include "sim/physics/kernels/course.inl.hpp"
#include "sim/physics/kernels/approach.inl.hpp"
#include "sim/physics/kernels/motion.inl.hpp"
#include "sim/physics/kernels/contact.inl.hpp"
// clang-format on

constexpr Kernels kTable{survey,
                         keys,
                         accumulate,
                         enclose,
                         outliers,
                         sweep,
                         probe_balls,
                         probe_pieces,
                         extend,
                         launch,
                         trace,
                         sift<Course>,
                         sift<Circle>,
                         sift_closing,
                         time_hits<Course>,
                         time_hits<Circle>,
                         collide,
                         fly,
                         drift,
                         slow,
                         glide,
                         measure,
                         take_marked,
                         advance,
                         push,
                         solve};
