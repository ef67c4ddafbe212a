#pragma once

#include <libretro.h>

#include <string>

#include "base/result.h"

namespace cantrip::libretro {

// The program that has loaded the core, such as RetroArch.
struct Frontend {
  retro_environment_t environment = nullptr;
  retro_video_refresh_t show = nullptr;
  retro_audio_sample_batch_t play = nullptr;
  retro_input_poll_t poll_input = nullptr;
  retro_input_state_t input_state = nullptr;
  const retro_vfs_interface* vfs = nullptr;  // null if the front end offers none

  // libretro takes even what it only reads through a pointer that is not const.
  bool tell(unsigned command, const void* data) const {
    return environment(command, const_cast<void*>(data));
  }
  // Returns the front end's answer, or `otherwise` if it does not know the command.
  template <typename Answer>
  Answer ask(unsigned command, Answer otherwise) const {
    Answer answer = otherwise;
    return environment(command, &answer) ? answer : otherwise;
  }

  void log(retro_log_level level, const std::string& text) const;
  // Logs the whole error, and shows its first line over the picture.
  void alert(const Error& error) const;
};

}  // namespace cantrip::libretro
