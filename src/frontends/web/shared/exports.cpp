#include "frontends/web/shared/exports.h"

#include <memory>
#include <utility>

namespace cantrip::web {
namespace {

std::string last_answer;

}  // namespace

std::string receive(char* bytes, size_t size) {
  const std::unique_ptr<char[]> block(bytes);
  return {bytes, size};
}

const char* answer(std::string bytes) {
  last_answer = std::move(bytes);
  return last_answer.data();
}

EXPORTED(allocate) char* web_allocate(size_t size) { return new char[size]; }

EXPORTED(answer_size) size_t web_answer_size() { return last_answer.size(); }

}  // namespace cantrip::web
