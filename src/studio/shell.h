#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cart/cart.h"
#include "session/platform/platform.h"
#include "session/run_options.h"
#include "studio/debug/debug_setup.h"
#include "studio/desktop.h"
#include "studio/input/input_mapper.h"
#include "studio/library/library_file.h"
#include "studio/library/recent_carts.h"
#include "studio/screen.h"
#include "studio/settings/player_settings.h"
#include "studio/settings/settings_file.h"
#include "studio/window_options.h"

namespace cantrip::studio {

struct Browser;
class EditorSession;
class GameScreen;
struct Original;
struct Question;

// The top of the studio: the stack of screens, and all that they share. A front end feeds it
// events, and takes pictures and samples from it.
class Shell {
 public:
  Shell(const session::Platform& platform, Desktop& desktop, session::RunOptions run,
        const WindowOptions& window);
  ~Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;

  // The front end's loop calls these.
  InputMapper& controls() { return controls_; }
  std::span<const int16_t> step();
  void draw(View& view) const;
  void drop(const std::string& path);
  float gain() const;
  bool over() const { return quitting_ || (screens_.empty() && !transition_); }
  // Ends the run. If the editors have unsaved work, they ask about it instead.
  void quit();
  // Ends every screen. Any failure that it returns has already been reported.
  Status finish();

  // The stack changes at the start of the next step, so a screen may call these on itself. They
  // have no effect if a transition is already waiting.
  void open(std::unique_ptr<Screen> screen);
  void ask(Question question);
  void close_top();
  // Ends every screen, and goes back to the browser.
  void close_all();
  void open_settings();
  // Each replaces every screen. The first two use the command line's flags, of which those that
  // describe one run apply to the first cart only.
  Status play_file(const std::string& path);
  Status play_shipped(const std::string& name);
  Status play(const session::RunOptions& run, std::optional<cart::Cart> cart = std::nullopt);
  // Each opens the editors. If they are already on this cart they go on from where they were, and
  // if they have unsaved work on another the user is asked first. The second opens the code, and
  // saves a demo or a .p8.png only as a copy.
  Status edit(const session::RunOptions& run);
  Status edit_file(const std::string& path);
  // Returns null until the editors have been opened.
  EditorSession* editors() { return editor_session_.get(); }
  // Saves the cart in the editors under another name. They and its game go on with that file.
  Status save_edited_as(const std::string& path);
  // Opens the debugger at a cart's first statement, or at the end of its --input. With `test`, the
  // cart is a test file, and an empty name means its first test that fails.
  Status debug(const session::RunOptions& run, const std::optional<std::string>& test);
  // Shows the editors that are open. A game of their cart waits below them.
  void show_editors();
  bool has_editors_in_front() const;
  // Goes back to that game, and returns whether there is one.
  bool return_to_game();
  // Returns that game, or null.
  GameScreen* edited_game() const;
  // Starts the cart that is in the editors.
  Result<GameScreen*> play_edited(cart::Cart cart);
  // Opens the browser in `folder`, or where it last was if that is empty.
  void browse(const std::string& folder = {});
  // An exported game has no browser, since it is the only cart that its window plays.
  bool has_browser() const { return has_browser_; }
  // Returns null until the browser has been opened.
  const Browser* browser() const { return browser_.get(); }
  void add_time_played(const std::string& cart, int64_t seconds);
  bool has_screen_below() const { return screens_.size() > 1; }

  // Shows a UTF-8 message for a few seconds.
  void notify(const std::string& message);
  // Returns the message that is being shown. A screen with a panel draws it in a place of its own.
  std::string_view notice() const { return notice_steps_ > 0 ? notice_ : std::string_view(); }
  // Shows an error, and reports it on standard error. Returns whether all was well.
  bool check(const Status& status);

  const session::Platform& platform() const { return platform_; }
  Desktop& desktop() { return desktop_; }
  const PlayerSettings& settings() const { return settings_; }
  const std::string& data_folder() const { return data_folder_; }
  // Returns where new carts go: the folder that browse() was last given, or else the usual one.
  const std::string& carts_folder() const { return carts_folder_; }
  // Returns a cart's breakpoints and watches, which last as long as the window.
  DebugSetup& debug_setup(const std::string& cart) {
    return debug_setups_[platform_.fs.real_path(cart)];
  }
  // Returns the name of the first key that is bound to a hotkey, such as "ctrl+r".
  std::string key_for(Hotkey hotkey) const;

  // Each of these also writes the setting to the settings file.
  void set_volume(int percent);
  void set_text_size(int size);
  void toggle_mute();
  void toggle_full_screen();
  void set_whole_pixels(bool on);
  void set_filter(Filter filter);
  void set_fast_forward_speed(int speed);
  void set_bindings(InputDevice device, const Bindings& bindings);

 private:
  // In a transition some screens close, and then one may open.
  struct Transition {
    size_t closes = 0;
    std::unique_ptr<Screen> opens;
  };

  static constexpr size_t every_screen = SIZE_MAX;

  // Returns the options that also apply to the next cart in the same window.
  static session::RunOptions persistent_options(const session::RunOptions& run);
  void request(Transition transition);
  void apply_transition();
  void finish_top();
  Status play_chosen(const std::string& path, std::optional<cart::Cart> cart);
  Result<GameScreen*> start_playing(const session::RunOptions& run, std::optional<cart::Cart> cart);
  Result<GameScreen*> start_game(const session::RunOptions& run, std::optional<cart::Cart> cart);
  void add_to_recent(const std::string& path);
  // Calls `then` once the editors are on the cart, which may be after a question, or never.
  Status open_editors(const session::RunOptions& run, const std::optional<Original>& original,
                      const std::function<void()>& then);
  void edit_last_played();
  void take_label();
  void ask_to_quit();
  void handle(Hotkey hotkey);
  PlayerSettings load_settings(const WindowOptions& window);
  void keep_setting(const std::string& setting, std::string_view value);
  Status write_changed_settings();

  const session::Platform& platform_;
  Desktop& desktop_;
  session::RunOptions next_run_;
  bool has_browser_;
  std::string data_folder_;
  std::string carts_folder_;

  std::string notice_;
  int notice_steps_ = 0;

  SettingsFile settings_file_;
  PlayerSettings settings_;
  // Each key is a section and a name.
  std::map<std::pair<std::string, std::string>, std::string> unwritten_settings_;
  InputMapper controls_;
  RecentCarts recent_carts_;
  LibraryFile library_file_;
  std::unique_ptr<Browser> browser_;                // once the browser has been opened
  std::optional<session::RunOptions> last_played_;  // if it can be edited
  std::shared_ptr<EditorSession> editor_session_;   // once the editors have been opened
  std::map<std::string, DebugSetup> debug_setups_;

  std::vector<std::unique_ptr<Screen>> screens_;
  std::optional<Transition> transition_;
  Status outcome_;  // the last cart's failure, or any write that has failed fatally
  bool quitting_ = false;
};

}  // namespace cantrip::studio
