#include "server/threads/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstddef>
#include <functional>

namespace ballworld::server {
namespace {

// ThreadSanitizer cannot see how oneTBB hands work over, so under it jobs run on the caller.
// The physics tests check the same jobs for races on plain threads.
#if defined(__SANITIZE_THREAD__)
constexpr bool kThreadSanitizer = true;
#elif defined(__has_feature)
constexpr bool kThreadSanitizer = __has_feature(thread_sanitizer);
#else
constexpr bool kThreadSanitizer = false;
#endif

class ArenaWorkers final : public sim::Workers {
 public:
  explicit ArenaWorkers(int threads) : arena_(threads) {}

  [[nodiscard]] std::size_t thread_count() const override {
    return static_cast<std::size_t>(arena_.max_concurrency());
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
    if (kThreadSanitizer || thread_count() == 1) {
      for (std::size_t index = 0; index < count; ++index) {
        job(index);
      }
      return;
    }
    arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, job); });
  }

 private:
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<sim::Workers> make_workers(unsigned threads) {
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  return std::make_unique<ArenaWorkers>(
      static_cast<int>(threads == 0 ? cores : std::min(threads, cores)));
}

}  // namespace ballworld::server
