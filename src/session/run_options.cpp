#include "session/run_options.h"

namespace cantrip::session {

std::string RunOptions::data_folder(const Platform& platform) const {
  if (keeps_files_in_memory) return {};
  return data_dir.empty() && !headless ? platform.default_data_folder : data_dir;
}

std::vector<std::string> RunOptions::inputs() const {
  return {cart, assets, sprites, map, input, load_state, serial_in};
}

}  // namespace cantrip::session
