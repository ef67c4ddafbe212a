#include "console/pause_menu.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "console/lifecycle.h"
#include "console/system.h"
#include "machine/display.h"
#include "machine/text/print.h"

namespace cantrip::console {
namespace {

enum class Action { close, item, options, reset, go_back, shut_down, host_option, leave_options };

struct Row {
  std::string label;
  Action action;
  int index = 0;
};

constexpr int row_height = 8;
constexpr int margin = 6;
constexpr uint8_t sideways = bit(Button::left) | bit(Button::right);
constexpr uint8_t choosing = bit(Button::o) | bit(Button::x) | bit(Button::pause);

// "options" is there even when the host has none, so that one input script suits every host.
std::vector<Row> rows_of(const System& system) {
  std::vector<Row> rows;
  if (system.menu.in_options) {
    for (std::string& label : system.host.menu_options()) {
      rows.push_back({std::move(label), Action::host_option, static_cast<int>(rows.size())});
    }
    rows.push_back({"back", Action::leave_options});
    return rows;
  }
  rows.push_back({"continue", Action::close});
  for (int index = 0; index < PauseMenu::item_count; ++index) {
    const PauseMenu::Item& item = system.menu.items[index];
    if (item.is_shown) rows.push_back({item.label, Action::item, index});
  }
  rows.push_back({"options", Action::options});
  rows.push_back({"reset cart", Action::reset});
  if (!system.breadcrumbs.empty()) {
    rows.push_back({system.breadcrumbs.back().label, Action::go_back});
  }
  rows.push_back({system.settings.has_library ? "library" : "shutdown", Action::shut_down});
  return rows;
}

void close_menu(System& system) {
  system.phase = Phase::running;
  system.controls.swallow();
}

void start_callback(System& system, int index, uint8_t pressed) {
  pressed &= static_cast<uint8_t>(~system.menu.items[index].ignored_buttons);
  if (pressed == 0) return;
  const bool is_choice = (pressed & choosing) != 0;
  const lua::Value callback = system.vm->roots[root::menu_callbacks + index];
  if (!callback.is_function()) return is_choice ? close_menu(system) : void();
  // Unverified: a choice sets all three of its bits, whichever button made it.
  const lua::Value buttons = lua::Value::integer(is_choice ? choosing : pressed);
  system.vm->roots[root::menu_thread] = system.vm->start(callback, {&buttons, 1});
  system.menu.running_item = static_cast<uint8_t>(index + 1);
  system.menu.closes_after_callback = is_choice;
}

void act(System& system, const Row& row, uint8_t pressed) {
  const bool is_choice = (pressed & choosing) != 0;
  if (row.action == Action::item) return start_callback(system, row.index, pressed);
  if (row.action == Action::host_option) {
    const int direction = (pressed & bit(Button::left)) != 0 ? -1 : 1;
    return system.host.change_menu_option(row.index, is_choice ? 0 : direction);
  }
  if (!is_choice) return;
  if (row.action == Action::options || row.action == Action::leave_options) {
    system.menu.in_options = row.action == Action::options;
    system.menu.row = 0;
    return;
  }
  close_menu(system);
  if (row.action == Action::reset) start_cart(system);
  if (row.action == Action::go_back && request_go_back(system)) handle_request(system);
  if (row.action != Action::shut_down) return;
  if (system.settings.has_library) return system.host.change_menu_option(Host::library_row, 0);
  end_cart(system, Phase::shut_down);
}

// A cart can cancel a press, but not a press that is held for half a second.
void watch_pause_button(System& system) {
  const bool is_pressed = (system.controls.newly_pressed() & bit(Button::pause)) != 0;
  if (is_pressed) system.menu.press_age = 1;
  if (system.controls.steps_of_pause() == steps_per_second / 2 && !system.settings.system_program) {
    open_menu(system);
  }
}

// Returns whether the cart has yet to reach the code in which it would see the press. A loop of the
// cart's own that takes several frames gets a few more of them to read the P or Enter that was
// typed.
bool may_yet_see_press(const System& system) {
  const Clock& clock = system.clock;
  if (system.controls.has_unsampled(Button::pause) || clock.run.holds_input()) return true;

  constexpr int longest_wait = 8;
  const int64_t since_flip = clock.cycles_spent(system.vm->meter) - clock.run.flip_mark;
  const bool is_slow =
      std::max(clock.run.last_load, system.share_of_frame(since_flip)) >= Fixed::from_int(1);
  return is_slow && system.controls.has_typed() && system.menu.press_age < longest_wait;
}

}  // namespace

std::array<int, 4> menu_rectangle(const System& system) {
  const int height = static_cast<int>(rows_of(system).size()) * row_height + 2 * margin - 3;
  const int top = std::max(0, (screen_size - height) / 2);
  return {22, top, 105, std::min(top + height, screen_size) - 1};
}

void open_menu(System& system) {
  system.phase = Phase::paused;
  system.menu.press_age = 0;
  system.menu.row = 0;
  system.menu.in_options = false;
  system.menu.closes_after_callback = false;
  finish_menu_callback(system, true);
}

void steer_menu(System& system) {
  const uint8_t pressed = system.controls.newly_pressed();
  if (system.phase == Phase::running) return watch_pause_button(system);
  if (system.phase != Phase::paused || pressed == 0) return;
  if (system.menu.running_item != 0) {
    // The pause button returns to the menu, which is the way out of a callback that never ends.
    if ((pressed & bit(Button::pause)) != 0) open_menu(system);
    return;
  }

  const std::vector<Row> rows = rows_of(system);
  const int count = static_cast<int>(rows.size());
  int row = std::min<int>(system.menu.row, count - 1);
  if ((pressed & bit(Button::up)) != 0) row += count - 1;
  if ((pressed & bit(Button::down)) != 0) row += 1;
  system.menu.row = static_cast<uint8_t>(row % count);
  if ((pressed & (sideways | choosing)) != 0) {
    act(system, rows[row % count], pressed & (sideways | choosing));
  }
}

void open_menu_if_requested(System& system) {
  if (system.menu.press_age == 0) return;
  const bool is_running = system.phase == Phase::running;
  if (is_running && may_yet_see_press(system)) {
    ++system.menu.press_age;
    return;
  }

  system.menu.press_age = 0;
  uint8_t& is_cancelled = system.machine.ram[machine::addr::suppress_pause];
  if (is_cancelled == 1) {
    is_cancelled = 0;
  } else if (is_running) {
    open_menu(system);
  }
}

void finish_menu_callback(System& system, bool stays_open) {
  system.vm->roots[root::menu_thread] = {};
  system.menu.running_item = 0;
  if (system.menu.closes_after_callback && !stays_open) close_menu(system);
}

void draw_menu(const System& system, Picture& picture) {
  constexpr uint8_t paper = 0;
  constexpr uint8_t ink = 7;
  constexpr uint8_t faint_ink = 6;
  const std::vector<Row> rows = rows_of(system);
  const auto [left, top, right, bottom] = menu_rectangle(system);
  const int selected = std::min<int>(system.menu.row, static_cast<int>(rows.size()) - 1);

  // The menu is drawn on a scratch machine, so that the cart's own is left alone.
  const auto scratch = std::make_unique<machine::Machine>();
  for (int index = 0; index < std::ssize(rows); ++index) {
    const int y = top + margin + index * row_height;
    const std::string label = rows[index].label.substr(0, PauseMenu::longest_label);
    machine::print_at(*scratch, label, left + 12, y, index == selected ? ink : faint_ink);
    if (index == selected) machine::print_at(*scratch, "\x17", left + margin, y, ink);
  }
  Picture text;
  machine::present(scratch->ram, text);
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const int from_edge = std::min({x - left, right - x, y - top, bottom - y});
      const int at = y * screen_size + x;
      picture[at] = from_edge == 1 ? ink : from_edge < 3 ? paper : text[at];
    }
  }
}

}  // namespace cantrip::console
