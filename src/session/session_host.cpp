#include "session/session_host.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"
#include "machine/display.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/outputs.h"

namespace cantrip::session {
namespace {

namespace channel {
constexpr int standard_input = 0x804;
constexpr int standard_output = 0x805;
constexpr int file_in = 0x806;
constexpr int file_out = 0x807;
}  // namespace channel

// A capture costs the cart no cycles, but takes real time in proportion to its area, so each step
// has a limit.
constexpr int screens_captured_per_step = 16;
constexpr int least_capture_cost = 4;
constexpr int max_scale_for_carts = 8;

int scale_argument(const script::PlainValues& arguments, int otherwise) {
  const Fixed* scale = arguments.empty() ? nullptr : std::get_if<Fixed>(arguments.data());
  return scale != nullptr && scale->to_int() > 0 ? std::min(scale->to_int(), max_scale_for_carts)
                                                 : otherwise;
}

std::string name_argument(const script::PlainValues& arguments) {
  const auto* name = arguments.empty() ? nullptr : std::get_if<std::string>(arguments.data());
  return name != nullptr ? p8scii_to_file_name(*name) : "";
}

}  // namespace

SessionHost::SessionHost(const Platform& platform, const RunOptions& options, console::Host& window,
                         std::optional<console::Timestamp> start)
    : FileHost(platform, {options.root, options.data_folder(platform), options.write_carts, !start,
                          options.bundle}),
      options_(options),
      window_(window),
      start_(start),
      captures_(data_folder(), options.cart, !options.headless) {
  if (options.script && options.write_carts) {
    captures_.keep_in(script_folder_.emplace(platform, options));
  }
}

Status SessionHost::open_streams() {
  if (!options_.serial_in.empty()) {
    auto file = platform().fs.open_input(options_.serial_in);
    if (!file) return file.error();
    serial_in_ = std::move(*file);
  }
  if (!options_.serial_out.empty()) {
    auto file = platform().fs.open_output(options_.serial_out);
    if (!file) return file.error();
    serial_out_ = std::move(*file);
  }
  return {};
}

Status SessionHost::close_streams() {
  if (!serial_out_) return {};
  const std::string& path = options_.serial_out;
  return serial_out_->commit([&] {
    if (holds_code(platform().fs, path) || platform().fs.is_same_file(path, options_.serial_in)) {
      backups_.keep(path);
    }
  });
}

void SessionHost::after_step() {
  captured_this_step_ = 0;
  if (captures_.wants_samples()) captures_.add_samples(console_->samples());
  if (captures_.wants_pictures() && console_->between_frames()) {
    captures_.add_picture(console_->picture(), console::steps_per_second / console_->target_rate());
  }
  flush_if_due();
}

Status SessionHost::write_log(const std::string& name, std::string_view text, bool overwrite) {
  if (!script_folder_) return FileHost::write_log(name, text, overwrite);
  const std::string file = log_file_name(name);
  const Result<std::string> path =
      overwrite ? script_folder_->write(file, text) : script_folder_->append(file, text);
  return path ? Status{} : path.error();
}

void SessionHost::warn(std::string_view message) {
  FileHost::warn(message);
  window_.warn(message);
}

// Only a writer under --watch sees this in the window, since they may be looking for the data.
void SessionHost::inform(std::string_view message) {
  FileHost::inform(message);
  if (options_.watch) window_.warn(message);
}

// A headless run waits for its input, so that it repeats exactly; a window cannot afford to.
Result<int> SessionHost::read_stream(int channel, std::span<uint8_t> bytes) {
  if (channel == channel::standard_input) {
    Terminal& terminal = platform().terminal;
    const bool waits = options_.headless;
    if (Status status = waits ? terminal.flush_output() : Status{}; !status) return status.error();
    return static_cast<int>(terminal.read_input(bytes, waits));
  }
  if (channel != channel::file_in) return window_.read_stream(channel, bytes);
  if (!serial_in_) return Error{{}, "channel 0x806 has no file; --serial-in names one"};
  return static_cast<int>(serial_in_->read(bytes));
}

Result<int> SessionHost::write_stream(int channel, std::span<const uint8_t> bytes) {
  if (channel == channel::standard_output) {
    print(as_text(bytes));
  } else if (channel != channel::file_out) {
    return window_.write_stream(channel, bytes);
  } else if (serial_out_) {
    serial_out_->write(as_text(bytes));
  } else {
    return Error{{}, "channel 0x807 has no file; --serial-out names one"};
  }
  return static_cast<int>(bytes.size());
}

Status SessionHost::command(const std::string& name, const script::PlainValues& arguments) {
  if (name == "screen" || name == "video" || name == "audio_end" || name == "label") {
    return save_capture(name, arguments);
  }
  if (name == "set_filename") {
    captures_.set_name(name_argument(arguments));
  } else if (name == "rec") {
    captures_.start_video();
  } else if (name == "rec_frames") {
    captures_.start_video(Captures::Timing::flips);
  } else if (name == "audio_rec") {
    captures_.start_sound();
  } else {
    return window_.command(name, arguments);
  }
  return {};
}

Status SessionHost::save_capture(const std::string& kind, const script::PlainValues& arguments) {
  if (captured_this_step_ >= screens_captured_per_step) {
    return Error{{}, "the limit is 4 captures in one frame, and fewer if they are large"};
  }
  const int scale = scale_argument(arguments, kind == "screen" ? 3 : 2);
  captured_this_step_ += std::max(scale * scale, least_capture_cost);
  if (kind == "label") return take_label();
  const Result<std::string> path = kind == "screen" ? captures_.save_screen(current_screen(), scale)
                                   : kind == "video" ? captures_.save_video(scale)
                                                     : captures_.save_sound();
  if (!path) return path.error();
  platform().terminal.report(format_text("captured {}", *path));
  return {};
}

// Only the cart that the user named is rewritten.
Status SessionHost::take_label() {
  if (!options_.write_carts) return Error{{}, "the label is kept only under --write-carts"};
  if (Status status = check_can_hold_rom(platform().fs, options_.cart); !status) return status;
  Result<cart::CartFile> file = read_cart_file(platform().fs, options_.cart);
  if (!file) return file.error();
  file->label = current_screen();
  return update_cart_file(platform().fs, options_.cart, *file, backups_);
}

// Console::picture() is a frame old while the cart is drawing.
Picture SessionHost::current_screen() const {
  const auto ram = std::make_unique<machine::Ram>();
  std::copy(console_->ram().begin(), console_->ram().end(), ram->bytes.begin());
  Picture picture;
  machine::present(*ram, picture);
  return picture;
}

console::Date SessionHost::date(bool local) {
  return start_ ? start_->after(console_->seconds()).date(local) : FileHost::date(local);
}

}  // namespace cantrip::session
