#include <algorithm>
#include <string>

#include "machine/costs.h"
#include "machine/text/print.h"
#include "script/natives/draw_arguments.h"

namespace cantrip::natives {
namespace {

// A print that waits keeps its job in a Lua string, four bytes to a field, so that a menu item or
// a test can print meanwhile. `Convert` reads or writes one integer.
template <typename Convert>
struct EachInteger {
  Convert convert;

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (visit(fields), ...);
  }
  template <typename Field>
  void visit(Field& field) {
    if constexpr (std::is_integral_v<Field>) {
      field = static_cast<Field>(convert(static_cast<uint32_t>(field)));
    } else {
      field.fields(*this);
    }
  }
};

template <typename Convert>
void convert_fields(PrintJob& job, Convert convert) {
  EachInteger<Convert>{convert}(job);
}

std::string pack(PrintJob job) {
  std::string bytes;
  convert_fields(job, [&bytes](uint32_t field) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(field >> shift);
    return field;
  });
  return bytes;
}

PrintJob unpack(std::string_view bytes, const Ram& ram) {
  const bool is_version_1 = bytes.size() == PrintJob::fields_in_version_1 * sizeof(uint32_t);
  PrintJob job;
  convert_fields(job, [&bytes](uint32_t field) {
    if (bytes.size() < sizeof field) return field;
    field = load_word<uint32_t>(reinterpret_cast<const uint8_t*>(bytes.data()));
    bytes.remove_prefix(sizeof field);
    return field;
  });
  if (is_version_1) job.upgrade_from_version_1(ram);
  return job;
}

// Goes on with a print job, whose text is the call's first argument.
Outcome go_on_printing(Call& call, PrintJob& job) {
  const PrintProgress progress = continue_print(call.machine, job, call.text(0));
  call.charge(progress.cycles);
  if (progress.finished) {
    return job.has_waited ? call.results() : call.results(job.reach.x, job.reach.y);
  }
  return call.after_frames(progress.frames_to_wait, Internal::resume_print,
                           {call[0], call.heap.string(pack(job))});
}

}  // namespace

Outcome api_print(Call& call) {
  if (call.count() == 0) return call.results();
  if (call.has_tostring(0)) return call.again_after_tostring();
  const bool has_position = call.count() >= 3;
  take_pen(call, has_position ? 3 : 1);
  PrintJob job = PrintJob::begin(call.machine.ram,
                                 has_position ? std::optional(point_at(call, 1)) : std::nullopt);
  call.charge(machine::cost::print);
  return go_on_printing(call, job);
}

Outcome internal_resume_print(Call& call) {
  if (!call[0].is_string() || !call[1].is_string()) return call.results();
  PrintJob job = unpack(call[1].text(), call.machine.ram);
  return go_on_printing(call, job);
}

Outcome api_cursor(Call& call) {
  Ram& ram = call.machine.ram;
  const Point previous = {ram[addr::cursor_x], ram[addr::cursor_y]};
  const int previous_pen = ram[addr::pen_color];
  ram[addr::cursor_x] = ram[addr::home_x] = static_cast<uint8_t>(std::max(0, call.integer(0)));
  ram[addr::cursor_y] = static_cast<uint8_t>(std::max(0, call.integer(1)));
  take_pen(call, 2);
  return call.results(previous.x, previous.y, previous_pen);
}

}  // namespace cantrip::natives
