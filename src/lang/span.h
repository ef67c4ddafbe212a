#pragma once

#include <string>

namespace cantrip::lang {

// A range of Source::text, from `begin` up to `end`. SourceMap turns its ends into places in files.
struct Span {
  int begin = 0;
  int end = 0;
  int line = 0;  // the line of the text on which an error in this range is reported

  bool contains(int offset) const { return begin <= offset && offset < end; }
};

struct SyntaxError {
  Span span;            // empty if something is missing at this point
  std::string message;  // UTF-8
};

}  // namespace cantrip::lang
