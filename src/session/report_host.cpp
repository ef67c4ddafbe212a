#include "session/report_host.h"

#include "session/platform/paths.h"

namespace cantrip::session {

void ReportHost::begin_frame(int64_t frame) {
  if (frame == 1) clipboard_.clear();
  const auto paste = report_.pastes.find(frame);
  if (paste != report_.pastes.end()) clipboard_ = paste->second;
}

Status ReportHost::set_clipboard(std::string_view text) {
  clipboard_ = text;
  return {};
}

console::MemorySaves saves_for(const console::CrashReport& report, const std::string& cart) {
  console::MemorySaves saves{report.saves.cartdata};
  for (const auto& [path, overlay] : report.saves.overlays) {
    const std::string from_cart = relative_path('/' + path, folder_of('/' + report.cart));
    const std::string here = normal_path(join_path(folder_of(cart), from_cart));
    saves.overlays[path == report.cart ? cart : here] = overlay;
  }
  return saves;
}

}  // namespace cantrip::session
