#include "zoetrope/app/loop/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::uint64_t count = 0;

void* allocate(std::size_t bytes) {
  ++count;
  return std::malloc(bytes > 0 ? bytes : 1);
}

}  // namespace

std::uint64_t zoetrope::app::allocation_count() { return count; }

// The array forms call these. Over-aligned types keep the standard library's own pair.
void* operator new(std::size_t bytes) {
  void* memory = allocate(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return allocate(bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
