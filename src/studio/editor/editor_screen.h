#pragma once

#include <memory>
#include <tuple>
#include <utility>

#include "studio/editor/editor_session.h"
#include "studio/screen.h"

namespace cantrip::studio {

// Shows the editors of an EditorSession.
class EditorScreen final : public Screen {
 public:
  explicit EditorScreen(std::shared_ptr<EditorSession> session)
      : editor_session_(std::move(session)) {}

  std::span<const int16_t> step(const Activity& activity) override;
  void draw(View& view) const override;
  bool handle(Hotkey hotkey) override;
  bool reads_keyboard() const override { return true; }
  void suspend() override { std::ignore = editor_session_->suspend(); }

 private:
  std::shared_ptr<EditorSession> editor_session_;
};

}  // namespace cantrip::studio
