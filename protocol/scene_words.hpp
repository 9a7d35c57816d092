#pragma once

#include <array>
#include <string_view>

namespace ballworld::protocol {

// In the order of `sim::Rule` and `sim::Aim`.
inline constexpr std::array<std::string_view, 4> kRuleWords{"encounter", "spring", "solid",
                                                            "galton"};
inline constexpr std::array<std::string_view, 3> kAimWords{"free", "centre", "random"};

}  // namespace ballworld::protocol
