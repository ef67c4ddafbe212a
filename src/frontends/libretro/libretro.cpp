// The entry points. libretro gives them no handle, so there is one game in a process.

#include <libretro.h>

#include <memory>

#include "frontends/libretro/game.h"
#include "machine/sound/tone.h"

using namespace cantrip;
using namespace cantrip::libretro;

namespace {

Frontend frontend;
std::unique_ptr<Game> game;

void RETRO_CALLCONV on_key(bool down, unsigned key, uint32_t character, uint16_t /*modifiers*/) {
  if (game && down) game->devices().press_key(key, character);
}

bool is_ram(unsigned id) { return game && id == RETRO_MEMORY_SYSTEM_RAM; }

}  // namespace

unsigned retro_api_version() { return RETRO_API_VERSION; }

void retro_get_system_info(retro_system_info* info) {
  *info = {.library_name = "cantrip",
           .library_version = CANTRIP_VERSION,
           .valid_extensions = "p8|png|rom"};
}

// The rate is that of steps, whichever frame rate the cart chooses.
void retro_get_system_av_info(retro_system_av_info* info) {
  *info = {.geometry = {screen_size, screen_size, screen_size, screen_size, 1},
           .timing = {console::steps_per_second, machine::sample_rate}};
}

unsigned retro_get_region() { return RETRO_REGION_NTSC; }

void retro_set_environment(retro_environment_t callback) {
  frontend.environment = callback;
  CoreOptions::declare(frontend);
  const retro_vfs_interface_info wanted{VfsFileSystem::required_version, nullptr};
  frontend.vfs = frontend.ask(RETRO_ENVIRONMENT_GET_VFS_INTERFACE, wanted).iface;
}
void retro_set_video_refresh(retro_video_refresh_t callback) { frontend.show = callback; }
void retro_set_audio_sample(retro_audio_sample_t /*callback*/) {}
void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback) { frontend.play = callback; }
void retro_set_input_poll(retro_input_poll_t callback) { frontend.poll_input = callback; }
void retro_set_input_state(retro_input_state_t callback) { frontend.input_state = callback; }
void retro_set_controller_port_device(unsigned /*port*/, unsigned /*device*/) {}

void retro_init() {}
void retro_deinit() { game.reset(); }

bool retro_load_game(const retro_game_info* content) {
  game.reset();
  if (content == nullptr) return false;
  auto loading = std::make_unique<Game>(frontend);
  if (const Status status = loading->load(*content); !status) {
    frontend.alert(status.error());
    return false;
  }
  game = std::move(loading);
  const retro_keyboard_callback keyboard{on_key};
  frontend.tell(RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK, &keyboard);
  return true;
}

bool retro_load_game_special(unsigned /*type*/, const retro_game_info* /*info*/, size_t /*count*/) {
  return false;
}

void retro_unload_game() { game.reset(); }

void retro_reset() {
  if (game) game->console().restart_first_cart();
}

void retro_run() {
  if (game) game->run();
}

size_t retro_serialize_size() { return game ? game->state_size() : 0; }

bool retro_serialize(void* data, size_t size) {
  return game && game->save_state({static_cast<uint8_t*>(data), size});
}

bool retro_unserialize(const void* data, size_t size) {
  return game && game->load_state({static_cast<const uint8_t*>(data), size});
}

void retro_cheat_reset() {
  if (game) game->cheats().clear();
}

void retro_cheat_set(unsigned index, bool enabled, const char* code) {
  if (game && code != nullptr && !game->cheats().set(index, enabled, code)) {
    frontend.alert(
        {.message =
             "a cheat code is ADDRESS:VALUE in hex, such as 5e02:09, or several joined by +"});
  }
}

void* retro_get_memory_data(unsigned id) {
  return is_ram(id) ? game->console().ram().data() : nullptr;
}

size_t retro_get_memory_size(unsigned id) { return is_ram(id) ? game->console().ram().size() : 0; }
