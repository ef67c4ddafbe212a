#include "script/errors/traceback.h"

#include <algorithm>

#include "base/concat.h"
#include "base/p8scii.h"

namespace cantrip::script {
namespace {

std::string describe(const StackFrame& frame) {
  const Place place = frame.place();
  const std::string& name = frame.function().name;
  const std::string where = frame.is_top_level() ? "the top level"
                            : name.empty()       ? "a function"
                                                 : concat("'", p8scii_to_utf8(name), "'");
  return concat("  ", place.file, ":", place.line, ": in ", where, "\n");
}

std::string describe(const std::vector<StackFrame>& frames) {
  constexpr size_t shown_at_each_end = 8;
  std::string text = "traceback:\n";
  for (size_t index = 0; index < frames.size(); ++index) {
    if (index == shown_at_each_end && frames.size() > 2 * shown_at_each_end + 1) {
      index = frames.size() - shown_at_each_end;
      text += concat("  (", index - shown_at_each_end, " more calls)\n");
    }
    text += describe(frames[index]);
  }
  return text;
}

// Makes a message fit on one line, as Error::message must, whatever the cart passed to assert().
std::string one_line(std::string_view p8scii) {
  constexpr size_t longest = 1000;
  std::string text = p8scii_to_utf8(p8scii.substr(0, longest));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < 0x20; }, ' ');
  return text;
}

}  // namespace

Error describe_failure(const Vm& vm) {
  const Failure& failure = vm.failure;
  const bool has_suggestion = !failure.suggestion.empty();
  const bool is_guess = failure.suggestion.ends_with('?');
  Error error{.message = one_line(is_guess ? failure.suggestion : failure.message),
              .kind = Error::Kind::cart};
  if (has_suggestion && !is_guess) error.message += concat(" (", one_line(failure.suggestion), ")");

  const std::vector<StackFrame> frames =
      failure.thread.is_nil() ? std::vector<StackFrame>{} : call_stack(failure.thread.thread());
  if (frames.empty()) return error;
  error.place = frames.front().place();
  error.detail = frames.front().program().source.show_line(frames.front().line());
  if (is_guess) error.detail += one_line(failure.message) + "\n";
  error.detail += describe(frames);
  error.message = frames.front().program().source.typed.restore(error.message);
  return error;
}

}  // namespace cantrip::script
