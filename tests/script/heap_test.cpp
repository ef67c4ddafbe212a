#include "lua/heap.h"

#include <doctest.h>

#include <vector>

#include "lua/thread.h"

namespace cantrip::lua {

TEST_CASE("a heap's main thread is no coroutine, whatever its memory held before") {
  // The allocator is likely to hand this block to the heap's pool.
  std::vector<ThreadStatus>(40'000, ThreadStatus::suspended).clear();
  Meter meter;
  const Heap heap(meter);
  int threads = 0;
  for (Object* object = heap.objects(); object != nullptr; object = object->next) {
    const Value value = object;
    if (!value.is(Tag::thread)) continue;
    ++threads;
    CHECK(info(value.thread()).status == ThreadStatus::dead);
  }
  CHECK(threads == 1);
}

}  // namespace cantrip::lua
