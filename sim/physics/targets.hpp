#pragma once

// Include this before Highway. Blocks are eight floats, so wider vectors would add nothing.
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3)
