#pragma once

#include <dlfcn.h>
#include <doctest/doctest.h>
#include <libretro.h>

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "support/temporary_folder.h"

// Calls a function of the core.
#define CORE(name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))

// The smallest libretro front end. Callbacks have no handle, so there can be one at a time.
struct TestFrontend {
  static inline TestFrontend* current = nullptr;

  cantrip::TemporaryFolder folder;
  std::string save_folder = folder.path("saves");
  void* library = dlopen(CANTRIP_LIBRETRO, RTLD_NOW | RTLD_LOCAL);

  std::map<std::string, std::string> options;
  bool options_changed = false;
  unsigned options_version = 0;
  std::map<std::string, std::string> declared_options;  // the help, or before version 2 the line
  std::map<std::tuple<unsigned, unsigned, unsigned>, int16_t> inputs;  // by port, device and id
  std::map<std::tuple<unsigned, unsigned, unsigned>, int16_t>
      sticks;  // by port, index and axis; also each that was read

  std::vector<uint32_t> pixels;
  std::vector<int16_t> samples;
  std::string message;
  std::map<unsigned, std::string> button_names;  // of the last port
  retro_memory_descriptor memory{};
  retro_keyboard_event_t send_key = nullptr;
  bool shut_down = false;

  retro_vfs_interface* vfs;

  explicit TestFrontend(retro_vfs_interface* offered = nullptr) : vfs(offered) {
    REQUIRE_MESSAGE(library != nullptr, std::string(dlerror()));
    current = this;
    CORE(retro_set_environment)
    ([](unsigned ask, void* data) { return current->answer(ask, data); });
    CORE(retro_init)();
    CORE(retro_set_video_refresh)
    ([](const void* data, unsigned width, unsigned height, size_t) {
      const auto* first = static_cast<const uint32_t*>(data);
      current->pixels.assign(first, first + size_t{width} * height);
    });
    CORE(retro_set_audio_sample_batch)
    ([](const int16_t* data, size_t frames) {
      current->samples.insert(current->samples.end(), data, data + 2 * frames);
      return frames;
    });
    CORE(retro_set_input_poll)([] {});
    CORE(retro_set_input_state)
    ([](unsigned port, unsigned device, unsigned index, unsigned id) {
      if (device == RETRO_DEVICE_ANALOG) return current->sticks[{port, index, id}];
      return current->inputs[{port, device, id}];
    });
  }
  ~TestFrontend() {
    CORE(retro_unload_game)();
    CORE(retro_deinit)();
    dlclose(library);
  }
  TestFrontend(const TestFrontend&) = delete;
  TestFrontend& operator=(const TestFrontend&) = delete;

  static std::string p8(const std::string& code) {
    return "pico-8 cartridge // http://www.pico-8.com\nversion 42\n__lua__\n" + code + "\n";
  }
  // The cart is passed in memory: there is no file at its path.
  bool load(const std::string& code, const std::string& name = "game.p8") const {
    CORE(retro_unload_game)();
    const std::string path = folder.path(name);
    const std::string bytes = p8(code);
    const retro_game_info content{path.c_str(), bytes.data(), bytes.size(), nullptr};
    return CORE(retro_load_game)(&content);
  }
  void run(int steps = 1) const {
    while (steps-- > 0) CORE(retro_run)();
  }
  // The upper half of RAM, where these tests' carts leave their results.
  std::vector<int> results(int count) const {
    const auto* ram = static_cast<uint8_t*>(CORE(retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM));
    return {ram + 0x8000, ram + 0x8000 + count};
  }
  // Empty if it fails.
  std::string save_state(char garbage = 0) const {
    std::string state(CORE(retro_serialize_size)(), garbage);
    return CORE(retro_serialize)(state.data(), state.size()) ? state : "";
  }
  bool load_state(const std::string& state) const {
    return CORE(retro_unserialize)(state.data(), state.size());
  }

  bool answer(unsigned command, void* data) {
    switch (command) {
      case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return *static_cast<retro_pixel_format*>(data) == RETRO_PIXEL_FORMAT_XRGB8888;
      case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *static_cast<const char**>(data) = save_folder.c_str();
        return true;
      case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION:
        *static_cast<unsigned*>(data) = options_version;
        return true;
      case RETRO_ENVIRONMENT_SET_VARIABLES:
        for (auto* each = static_cast<retro_variable*>(data); each->key != nullptr; ++each) {
          declared_options[each->key] = each->value;
        }
        return true;
      case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2:
        for (auto* each = static_cast<retro_core_options_v2*>(data)->definitions;
             each->key != nullptr; ++each) {
          declared_options[each->key] = each->info;
        }
        return true;
      case RETRO_ENVIRONMENT_GET_VARIABLE: {
        auto& variable = *static_cast<retro_variable*>(data);
        if (!options.contains(variable.key)) return false;
        variable.value = options[variable.key].c_str();
        return true;
      }
      case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
        *static_cast<bool*>(data) = std::exchange(options_changed, false);
        return true;
      case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS:
        for (auto* each = static_cast<retro_input_descriptor*>(data); each->description != nullptr;
             ++each) {
          if (each->port == 7 && each->device == RETRO_DEVICE_JOYPAD) {
            button_names[each->id] = each->description;
          }
        }
        return true;
      case RETRO_ENVIRONMENT_SET_MEMORY_MAPS:
        memory = *static_cast<retro_memory_map*>(data)->descriptors;
        return true;
      case RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK:
        send_key = static_cast<retro_keyboard_callback*>(data)->callback;
        return true;
      case RETRO_ENVIRONMENT_SET_MESSAGE:
        message = static_cast<retro_message*>(data)->msg;
        return true;
      case RETRO_ENVIRONMENT_GET_VFS_INTERFACE:
        static_cast<retro_vfs_interface_info*>(data)->iface = vfs;
        return vfs != nullptr;
      case RETRO_ENVIRONMENT_SHUTDOWN:
        shut_down = true;
        return true;
      default:
        return false;
    }
  }
};
