#include <array>

#include "base/p8scii.h"
#include "console/natives/host_calls.h"
#include "console/system.h"
#include "script/memory.h"

namespace cantrip::natives {
namespace {

// These are stat()'s codes. Those for sound are in machine/sound.
namespace query {
enum Code {
  memory = 0,
  cpu = 1,
  system_cpu = 2,
  clipboard = 4,
  version = 5,
  parameter = 6,
  frame_rate = 7,
  target_rate = 8,
  host_rate = 9,
  displays = 11,
  menu_left = 12,
  menu_bottom = 15,
  key_held = 28,
  has_typed = 30,
  typed = 31,
  mouse_x = 32,
  mouse_y = 33,
  mouse_buttons = 34,
  wheel = 36,
  mouse_dx = 38,
  mouse_dy = 39,
  music_playing = 57,
  utc_year = 80,
  utc_second = 85,
  local_year = 90,
  local_second = 95,
  raw_memory = 99,
  breadcrumb = 100,
  bbs_id = 101,
  domain = 102,
  load_status = 107,
  is_stepping = 110,
  has_dropped_file = 120,
  has_dropped_image = 121,
  folder = 124,
};
}  // namespace query

constexpr int stat_cycles = 32;  // Unverified: from the PICO-8 wiki.
constexpr int pico8_version = 43;

Outcome memory_after_collecting(Call& call) {
  // A collection is cheap in cycles but slow in real time, so a frame gets only a few.
  constexpr int most_in_a_frame = 8;
  if (system_of(call).this_frame.collections++ < most_in_a_frame) call.collect();
  return call.results(memory_in_kib(call.vm));
}

Outcome device_stat(Call& call, int code) {
  Controls& controls = system_of(call).controls;
  const bool is_on = has_devices(call.machine.ram);
  const Controls::Devices devices = is_on ? controls.devices() : Controls::Devices{};
  const bool is_locked = pointer_is_locked(call.machine.ram);
  switch (code) {
    case query::key_held: {
      const int key = call.integer(1);
      return call.results(key >= 0 && key < 256 && (devices.keys[key / 8] >> key % 8 & 1) != 0);
    }
    case query::has_typed:
      return call.results(is_on && controls.has_typed());
    case query::typed:
      return call.results(is_on ? controls.take_typed() : "");
    case query::mouse_x:
      return call.results(devices.x);
    case query::mouse_y:
      return call.results(devices.y);
    case query::mouse_buttons:
      return call.results(devices.buttons);
    case query::wheel:
      return call.results(devices.wheel);
    case query::mouse_dx:
      return call.results(is_locked ? devices.dx : 0);
    case query::mouse_dy:
      return call.results(is_locked ? devices.dy : 0);
    default:
      return call.results(0);
  }
}

Outcome clipboard_stat(Call& call) {
  const std::string text = system_of(call).host.clipboard();
  call.spend_work(work::convert_byte, std::ssize(text));
  return call.results(utf8_to_p8scii(text));
}

Outcome date_stat(Call& call, bool is_local, int field) {
  call.spend_work(work::ask_host);
  const Date date = system_of(call).host.date(is_local);
  const std::array fields = {date.year, date.month, date.day, date.hour, date.minute, date.second};
  return call.results(fields[field]);
}

}  // namespace

Outcome api_stat(Call& call) {
  System& system = system_of(call);
  const Clock& clock = system.clock;
  const int code = call.integer(0);
  call.charge(stat_cycles);
  if (const auto value = call.machine.sound.stat(call.machine.ram, code)) {
    return call.results(*value);
  }
  if (code >= query::menu_left && code <= query::menu_bottom) {
    return call.results(menu_rectangle(system)[code - query::menu_left]);
  }
  if (code >= query::key_held && code <= query::mouse_dy) return device_stat(call, code);
  if (code >= query::utc_year && code <= query::utc_second) {
    return date_stat(call, false, code - query::utc_year);
  }
  if (code >= query::local_year && code <= query::local_second) {
    return date_stat(call, true, code - query::local_year);
  }
  switch (code) {
    case query::memory:
      return memory_after_collecting(call);
    case query::cpu:
      if (call.vm.is_running_tool) return call.results(clock.run.last_load);
      return call.results(
          system.share_of_frame(clock.cycles_spent(call.meter) - clock.run.flip_mark));
    case query::system_cpu:
      return call.results(
          system.share_of_frame(call.meter.system_cycles - clock.run.flip_system_mark));
    case query::clipboard:
      return clipboard_stat(call);
    case query::version:
      return call.results(pico8_version);
    case query::parameter:
      return call.results(system.parameter);
    case query::frame_rate:
      return call.results(clock.target_rate() / (clock.run.at_half_rate ? 2 : 1));
    case query::target_rate:
    case query::host_rate:
      return call.results(clock.target_rate());
    case query::displays:
      return call.results(1);
    case query::music_playing:
      return call.results(call.machine.sound.song.is_playing());
    case query::raw_memory:
      return call.results(memory_in_kib(call.vm));
    case query::breadcrumb:
      if (system.breadcrumbs.empty()) return call.results(Value{});
      return call.results(system.breadcrumbs.back().label);
    case query::bbs_id:
      return call.results(Value{});  // a local file has none
    case query::domain:
      return system.settings.domain ? call.results(*system.settings.domain) : call.results(0);
    case query::load_status:
      return call.results(system.load_status);
    case query::is_stepping:
      return call.results(false);  // only from PICO-8's prompt
    case query::has_dropped_file:
      return call.results(system.host.stream_has_data(0x800));
    case query::has_dropped_image:
      return call.results(system.host.stream_has_data(0x802));
    case query::folder:
      call.spend_work(work::small_file);
      return call.results(
          call.vm.string(utf8_to_p8scii(system.host.current_folder(system.cart.name))));
    default:
      return call.results(0);
  }
}

}  // namespace cantrip::natives
