#include "frontends/libretro/game.h"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "session/format_text.h"

namespace cantrip::libretro {
namespace {

// A libretro state is the console's own state, then padding, then this trailer. Its numbers are
// little-endian.
struct StateTrailer {
  std::array<char, 4> tag = {'p', 't', 'r', '1'};  // the digit is a version
  Pointer pointer;
};
static_assert(sizeof(StateTrailer) == 12 && std::has_unique_object_representations_v<StateTrailer>);

// States for run-ahead are neither stored, sent nor compared, so their padding need not be cleared.
bool is_running_ahead(const Frontend& frontend) {
  const int context =
      frontend.ask<int>(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT, RETRO_SAVESTATE_CONTEXT_NORMAL);
  return context == RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE ||
         context == RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_BINARY;
}

}  // namespace

Game::Game(const Frontend& frontend)
    : frontend_(frontend),
      options_(CoreOptions::read(frontend)),
      vfs_files_(frontend.vfs != nullptr
                     ? std::make_unique<VfsFileSystem>(*frontend.vfs, local_files_)
                     : nullptr),
      host_(platform_, frontend, !options_.repeatable),
      devices_(frontend) {}

Game::~Game() {
  if (console_) console_->flush_saves();
  if (const Status status = host_.flush(); !status) frontend_.alert(status.error());
}

Status Game::load(const retro_game_info& content) {
  const retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
  if (!frontend_.tell(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format)) {
    return Error{.message = "this front end cannot show 32-bit pixels"};
  }
  Result<cart::Cart> cart = host_.open_content(content);
  if (!cart) return cart.error();
  const Fixed seed = options_.repeatable ? Fixed{} : platform_.clock.random_seed();
  console_.emplace(std::move(*cart), host_,
                   console::Settings{.seed = seed, .cpu_scale = options_.cpu_scale});
  if (const std::optional<Error>& error = console_->error()) return *error;

  devices_.arrange_buttons(options_.swap_buttons);
  expose_ram();
  return {};
}

void Game::expose_ram() {
  const std::span ram = console().ram();
  ram_descriptor_ = {.flags = RETRO_MEMDESC_SYSTEM_RAM, .ptr = ram.data(), .len = ram.size()};
  const retro_memory_map map{&ram_descriptor_, 1};
  frontend_.tell(RETRO_ENVIRONMENT_SET_MEMORY_MAPS, &map);
  const bool achievements = true;
  frontend_.tell(RETRO_ENVIRONMENT_SET_SUPPORT_ACHIEVEMENTS, &achievements);
}

void Game::run() {
  if (frontend_.ask(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE, false)) {
    devices_.arrange_buttons(CoreOptions::read(frontend_).swap_buttons);
  }
  const bool had_ended = console().ended();
  cheats_.apply(console().ram());
  console().step(devices_.read(console().reads_devices()));
  host_.flush_if_due();
  show_picture();
  play_sound();

  if (had_ended) return;
  if (const std::optional<Error>& error = console().error()) frontend_.alert(*error);
  if (console().phase() == console::Phase::shut_down) {
    frontend_.tell(RETRO_ENVIRONMENT_SHUTDOWN, nullptr);
  }
}

void Game::show_picture() {
  const Picture& picture = console().picture();
  frontend_.show(pixels_.update(picture), screen_size, screen_size, screen_size * sizeof(uint32_t));
}

void Game::play_sound() {
  const std::span<const int16_t> samples = console().samples();
  stereo_.resize(2 * samples.size());
  for (size_t i = 0; i < samples.size(); ++i) stereo_[2 * i] = stereo_[2 * i + 1] = samples[i];
  frontend_.play(stereo_.data(), samples.size());
}

bool Game::save_state(std::span<uint8_t> out) {
  if (out.size() < state_size()) return false;
  const std::vector<uint8_t> state = console().save_state();
  const StateTrailer trailer{.pointer = devices_.pointer};
  const size_t size = state.size() + sizeof trailer;
  if (size > state_size()) {
    if (!std::exchange(reported_full_state_, true)) {
      frontend_.alert(
          {.message = session::format_text("this cart's state needs {} KiB; raise the core "
                                           "option \"Room for a state\" and load it again",
                                           size / 1024 + 1)});
    }
    return false;
  }
  const auto padding = std::copy(state.begin(), state.end(), out.begin());
  if (!is_running_ahead(frontend_)) std::fill(padding, out.end(), uint8_t{0});
  std::memcpy(out.last(sizeof trailer).data(), &trailer, sizeof trailer);
  return true;
}

bool Game::load_state(std::span<const uint8_t> state) {
  if (const Status status = console().load_state(state); !status) {
    frontend_.alert(status.error());
    return false;
  }
  // The states of cantrip's other front ends have no trailer.
  StateTrailer trailer;
  std::memcpy(&trailer, state.last(sizeof trailer).data(), sizeof trailer);
  if (trailer.tag == StateTrailer{}.tag) devices_.pointer = trailer.pointer;
  return true;
}

}  // namespace cantrip::libretro
