#include "lua/pool.h"

#include <new>

namespace cantrip::lua {

Pool::~Pool() {
  while (large_ != nullptr) release_large(large_ + 1);
}

void* Pool::carve(size_t size) {
  constexpr size_t chunk_size = size_t{32} * 1024;
  if (spare_size_ < size) {
    spare_ = static_cast<char*>(allocate_large(chunk_size));
    spare_size_ = chunk_size;
  }
  char* block = spare_;
  spare_ += size;
  spare_size_ -= size;
  return block;
}

void* Pool::allocate_large(size_t size) {
  auto* header = static_cast<LargeBlock*>(operator new(sizeof(LargeBlock) + size));
  header->previous = nullptr;
  header->next = large_;
  if (large_ != nullptr) large_->previous = header;
  large_ = header;
  return header + 1;
}

void Pool::release_large(void* block) {
  LargeBlock* header = static_cast<LargeBlock*>(block) - 1;
  (header == large_ ? large_ : header->previous->next) = header->next;
  if (header->next != nullptr) header->next->previous = header->previous;
  operator delete(header);
}

}  // namespace cantrip::lua
