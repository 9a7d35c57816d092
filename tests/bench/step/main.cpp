#include <CLI/CLI.hpp>
#include <cstdio>

#include "tests/bench/step/bench.hpp"

int main(int argc, char** argv) {
  using namespace ballworld::bench;
  Options options;
  CLI::App app("Times one tick of the physics, beside other engines.");
  app.add_option("parts", options.parts, "What to time")
      ->check(CLI::IsMember(options.parts))
      ->capture_default_str();
  app.add_option("--balls", options.sizes, "Sizes of the scenes; 100000 takes the peers minutes")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(2, 1'000'000))
      ->capture_default_str();
  app.add_flag("--alone", options.alone, "Leave the other engines out");
  app.add_flag("--no-simd", options.no_simd, "Use no vector instructions");
  CLI11_PARSE(app, argc, argv);

  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  for (const std::string& part : options.parts) {
    if (part == "encounter") {
      compare_encounter(options);
    } else if (part == "cliffs") {
      time_cliffs(options);
    } else if (part == "threads") {
      time_threads(options);
    } else {
      compare_solid(part, options);
    }
  }
}
