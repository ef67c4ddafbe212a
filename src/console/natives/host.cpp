// What a cart says to its host: printh(), serial() and extcmd().

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/text.h"
#include "console/lifecycle.h"
#include "console/natives/host_calls.h"
#include "console/system.h"
#include "script/convert.h"

namespace cantrip::natives {
namespace {

constexpr int first_stream = 0x800;
constexpr int pcm_channel = 0x808;
constexpr int stream_cycles_per_byte = Clock::cycles_per_second / 65536;

constexpr auto host_commands =
    std::to_array<std::string_view>({"label", "screen", "rec", "rec_frames", "video", "audio_rec",
                                     "audio_end", "set_filename", "set_title", "folder"});

// Each argument is copied, so a cart must not be able to pass one huge string thousands of times.
constexpr int most_command_arguments = 8;

PlainValues plain_arguments(Call& call, int first, int end) {
  PlainValues values;
  for (int index = first; index < std::min(end, call.count()); ++index) {
    if (call[index].is_string()) call.spend_work(work::scan_byte, std::ssize(call[index].text()));
    values.push_back(to_plain(call[index]));
  }
  return values;
}

// Moves bytes between RAM and a host stream. Even channels come in and odd ones go out.
Result<int> move_stream(System& system, int channel, int address, int length) {
  std::vector<uint8_t> bytes(length);
  if (channel % 2 == 1) {
    system.machine.ram.read(address, bytes);
    return system.host.write_stream(channel, bytes);
  }
  Result<int> moved = system.host.read_stream(channel, bytes);
  if (moved) {
    system.machine.ram.write(address, std::span(bytes).first(std::clamp(*moved, 0, length)));
  }
  return moved;
}

}  // namespace

Outcome api_printh(Call& call) {
  if (call.count() == 0) return call.results();
  if (call.has_tostring(0)) return call.again_after_tostring();
  System& system = system_of(call);
  const std::string_view bytes = call.text(0);
  const std::string text = p8scii_to_utf8(bytes.substr(0, bytes.find('\0')));
  call.spend_work(work::ask_host);
  call.spend_work(work::convert_byte, std::ssize(bytes));

  const std::string file = call[1].is_string() ? name_argument(call, 1) : "";
  if (file.empty()) {
    system.host.print(text + '\n');
    return call.results();
  }
  call.spend_work(work::small_file);
  const Status written = file == "@clip" ? system.host.set_clipboard(text)
                                         : system.host.write_log(file, text + '\n', call.flag(2));
  if (!written) system.warn("printh", written.error());
  return call.results();
}

Outcome api_serial(Call& call) {
  System& system = system_of(call);
  const int channel = call.integer(0);
  const int address = call.integer(1);
  const int length = std::max(call.integer(2), 0);
  if (channel == pcm_channel) {
    return call.results(call.machine.sound.pcm.push(call.machine.ram, address, length));
  }
  const Result<int> moved = channel >= first_stream && channel < pcm_channel
                                ? move_stream(system, channel, address, length)
                                : Error{.message = "nothing is attached to it"};
  call.spend_work(work::ask_host);
  call.spend_work(work::scan_byte, length);
  if (!moved) {
    system.warn(concat("serial(0x", to_hex(channel, 3), ")"), moved.error());
    return call.results(0);
  }
  call.charge(int64_t{stream_cycles_per_byte} * *moved);
  return call.results(*moved);
}

Outcome api_extcmd(Call& call) {
  System& system = system_of(call);
  const std::string name = name_argument(call, 0);
  if (name == "pause") return request(call, Request::pause);
  if (name == "reset") return request(call, Request::restart);
  if (name == "shutdown") return request(call, Request::shut_down);
  call.spend_work(name == "set_title" ? work::small_file : work::cart_file);
  if (name == "go_back" || name == "breadcrumb") {
    return request_go_back(system) ? Call::wait() : call.results();
  }

  const bool is_known =
      std::find(host_commands.begin(), host_commands.end(), name) != host_commands.end();
  // A capture before any flip should show what has been drawn so far.
  if (is_known && !system.clock.run.holding) system.show_screen();
  const Status done =
      is_known ? system.host.command(name, plain_arguments(call, 1, most_command_arguments))
               : Error{.message = "there is no such command"};
  if (!done) system.warn(concat("extcmd(", excerpt(name), ")"), done.error());
  return call.results();
}

Outcome internal_host(Call& call) {
  System& system = system_of(call);
  if (!system.settings.system_program) return call.results();
  const Result<PlainValues> results = system.host.serve(plain_arguments(call, 0, call.count()));
  return results ? call.plain_results(*results) : call.fail("host: " + results.error().message);
}

}  // namespace cantrip::natives
