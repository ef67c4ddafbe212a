#include "script/errors/traceback.h"

#include <algorithm>

#include "base/concat.h"
#include "base/p8scii.h"

namespace cantrip {
namespace {

std::string describe(const CallSite& site) {
  const Place place = site.place();
  const std::string& name = site.function->name;
  const std::string where = site.function == &site.program->functions.front() ? "the top level"
                            : name.empty()                                    ? "a function"
                                           : concat("'", p8scii_to_utf8(name), "'");
  return concat("  ", place.file, ":", place.line, ": in ", where, "\n");
}

std::string describe(const std::vector<CallSite>& sites) {
  constexpr size_t shown_at_each_end = 8;
  std::string text = "traceback:\n";
  for (size_t index = 0; index < sites.size(); ++index) {
    if (index == shown_at_each_end && sites.size() > 2 * shown_at_each_end + 1) {
      index = sites.size() - shown_at_each_end;
      text += concat("  (", index - shown_at_each_end, " more calls)\n");
    }
    text += describe(sites[index]);
  }
  return text;
}

// Error::message is one line, and a cart chooses what assert() says.
std::string one_line(std::string_view p8scii) {
  constexpr size_t longest = 1000;
  std::string text = p8scii_to_utf8(p8scii.substr(0, longest));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < 0x20; }, ' ');
  return text;
}

}  // namespace

std::vector<CallSite> call_stack(Thread* thread, size_t most) {
  // A cart can pile up thousands of the prelude's frames, and then ask for one site very often.
  constexpr size_t most_hidden_per_site = 32;
  size_t hidden = 0;
  std::vector<CallSite> sites;
  for (; thread != nullptr; thread = info(thread).resumer) {
    for (const Frame* frame = thread->ci; !is_bottom(frame); frame = frame->previous) {
      const Routine& routine = routine_of(frame);
      const Program* program = routine.module->program.get();
      const int line = routine.function->code[std::max(next_position(frame) - 1, 0)].line;
      if (program->options.kind == ProgramKind::prelude || line == 0) {
        ++hidden;
      } else {
        sites.push_back({program, routine.function, line, frame});
      }
      if (sites.size() == most || hidden / most_hidden_per_site == most) return sites;
    }
  }
  return sites;
}

Error describe_failure(const Vm& vm) {
  const Failure& failure = vm.failure;
  const bool has_suggestion = !failure.suggestion.empty();
  const bool is_guess = failure.suggestion.ends_with('?');
  Error error{.message = one_line(is_guess ? failure.suggestion : failure.message),
              .kind = Error::Kind::cart};
  if (has_suggestion && !is_guess) error.message += concat(" (", one_line(failure.suggestion), ")");

  const std::vector<CallSite> sites =
      failure.thread.is_nil() ? std::vector<CallSite>{} : call_stack(failure.thread.thread());
  if (sites.empty()) return error;
  error.place = sites.front().place();
  error.detail = sites.front().program->source.show_line(sites.front().line);
  if (is_guess) error.detail += one_line(failure.message) + "\n";
  error.detail += describe(sites);
  error.message = sites.front().program->source.typed.restore(error.message);
  return error;
}

}  // namespace cantrip
