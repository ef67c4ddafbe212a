#include "devtools/watch/watcher.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "cart/rom_layout.h"
#include "console/code_patcher.h"
#include "console/inspector.h"
#include "devtools/watch/swap.h"
#include "lang/token_count.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

// Lists what differs between two carts, such as "code, sprites".
std::string changed_parts(const cart::Cart& old, const cart::Cart& fresh) {
  static constexpr auto regions =
      std::to_array<std::pair<std::string_view, cart::rom_layout::Region>>({
          {"sprites", cart::rom_layout::sprites},
          {"map", cart::rom_layout::map},
          {"flags", cart::rom_layout::flags},
          {"music", cart::rom_layout::music},
          {"sounds", cart::rom_layout::sounds},
      });
  std::string parts = old.source != fresh.source ? "code" : "";
  for (const auto& [name, region] : regions) {
    const uint8_t* begin = &old.rom[region.address];
    if (std::equal(begin, begin + region.size, &fresh.rom[region.address])) continue;
    parts += concat(parts.empty() ? "" : ", ", name);
  }
  return parts;
}

}  // namespace

Watcher::Watcher(session::Session& session)
    : on_code_change(session.options().watch.value_or(session::CodeChange::swap)),
      session_(session),
      console_(session.console()),
      newest_(console_.cart()) {
  const session::RunOptions& options = session.options();
  for (const std::string& path : {options.assets, options.sprites, options.map}) files_.add(path);
  watch_files_of(newest_);
}

void Watcher::watch_files_of(const cart::Cart& cart) {
  files_.add(cart.name);
  for (const Source::Origin& origin : cart.source.origins) {
    if (session_.platform().fs.kind(origin.place.file) == session::FileKind::file) {
      files_.add(origin.place.file);
    }
  }
}

// A cart that cannot be read is tried again even if no watched file changes, since it may be
// waiting for an included file that does not exist yet.
bool Watcher::is_due() {
  const bool is_retry = steps_to_retry_ > 0 && --steps_to_retry_ == 0;
  return files_.has_changed() || is_retry;
}

std::optional<Result<Watcher::Reload>> Watcher::poll() {
  if (console_.cart().name != newest_.name) {
    newest_ = console_.cart();
    program_ = nullptr;
    watch_files_of(newest_);
  }
  if (!is_due()) return std::nullopt;

  const cart::Cart before = newest_;
  if (const Status status = read(); !status) {
    // A cart that has never compiled has failed with this very error.
    const std::optional<Error>& known = error_ ? error_ : console_.error();
    const bool is_new = !known || known->describe() != status.error().describe();
    error_ = status.error();
    if (!is_new) return std::nullopt;
    session_.platform().terminal.report(*error_);
    return *error_;
  }
  const bool had_error = std::exchange(error_, std::nullopt).has_value();
  const std::string changed = changed_parts(before, newest_);
  if (changed.empty() && !had_error) return std::nullopt;
  return announce(changed.empty() ? Reload{"no change"} : apply(changed));
}

Status Watcher::read() {
  constexpr int steps_between_tries = 5;
  const console::Inspector inspector(console_);
  Result<cart::Cart> cart =
      newest_.name == inspector.first_cart().name
          ? session_.read_first_cart()
          : inspector.host().find_cart(newest_.name, session::file_name_of(newest_.name));
  steps_to_retry_ = cart ? 0 : steps_between_tries;
  if (!cart) return cart.error();
  watch_files_of(*cart);
  if (program_ == nullptr || cart->source != program_->source) {
    const Result<script::SharedProgram> program = script::compile(cart->source);
    if (!program) return program.error();
    program_ = *program;
  }
  cart->name = newest_.name;
  newest_ = std::move(*cart);
  return {};
}

Watcher::Reload Watcher::apply(const std::string& changed) {
  const bool is_over =
      console_.phase() == console::Phase::failed || console_.phase() == console::Phase::finished;
  if (console_.cart().source == newest_.source && !is_over) {
    console::CodePatcher(console_).set_rom(newest_.rom);
    return {session::format_text("reloaded {}", changed)};
  }
  const bool is_swap = on_code_change == session::CodeChange::swap;
  if (std::optional<Reload> swapped = is_swap ? swap(changed) : std::nullopt) return *swapped;
  return start_again(is_swap ? session::CodeChange::restart : on_code_change);
}

// Returns nothing if the cart has to be restarted instead.
std::optional<Watcher::Reload> Watcher::swap(const std::string& changed) {
  if (session_.is_replaying()) return std::nullopt;
  const bool was_stuck = is_stuck(console_) && console::Inspector(console_).is_in_main_loop();
  console::CodePatcher(console_).set_rom(newest_.rom);
  std::optional<SwapReport> swapped = swap_and_recover(console_, program_);
  if (!swapped) return std::nullopt;

  Reload reload{session::format_text("swapped {}", changed), std::move(swapped->left_out)};
  if (was_stuck) reload.summary += ", and left the frame that was stuck";
  const uint32_t run = console::Inspector(console_).run_number();
  if (run_needing_restart_ == run) reload.summary += "; an earlier change still needs a restart";
  if (swapped->needs_restart) run_needing_restart_ = run;
  return reload;
}

void Watcher::catch_up() {
  if (console_.cart().name != newest_.name || program_ == nullptr) return;
  console::CodePatcher(console_).set_rom(newest_.rom);
  if (console_.cart().source != newest_.source && can_swap(console_, *program_)) {
    swap_code(console_, program_);
  }
}

Watcher::Reload Watcher::start_again(session::CodeChange how) {
  run_needing_restart_.reset();
  const console::Inspector inspector(console_);
  const bool is_first = newest_.name == inspector.first_cart().name;
  if (how == session::CodeChange::replay) {
    const Result<cart::Cart> first = is_first ? newest_ : session_.read_first_cart();
    session_.replay_with(first ? *first : inspector.first_cart());
    return {.summary = "replaying", .powered_on = true};
  }
  if (is_first) {
    session_.restart_with(newest_);
  } else {
    console::CodePatcher(console_).set_cart(newest_);
    console_.restart();
  }
  return {.summary = "restarted", .powered_on = is_first};
}

bool Watcher::replay_for_a_while() {
  constexpr int milliseconds_to_spare = 14;
  const bool is_replaying = session_.is_replaying();
  const int64_t end = session_.platform().clock.milliseconds() + milliseconds_to_spare;
  while (session_.is_replaying() && session_.platform().clock.milliseconds() < end) session_.step();
  return is_replaying;
}

Watcher::Reload Watcher::announce(Reload reload) const {
  const int tokens = lang::count_tokens(newest_.source.text);
  reload.summary += session::format_text("; {} tokens", tokens);
  if (tokens > lang::token_limit) {
    reload.summary += session::format_text(", over the limit of {}", lang::token_limit);
  }
  session_.platform().terminal.report(concat(newest_.name, ": ", reload.summary));
  for (const Error& change : reload.left_out) {
    session_.platform().terminal.report(
        Error{change.place, session::format_text("not swapped in: {}", change.message)});
  }
  return reload;
}

Status watch_headless(const session::Platform& platform, const session::RunOptions& options) {
  std::optional<Watcher> watcher;
  int64_t start = 0;
  int64_t steps = 0;
  bool was_failed = false;
  return session::run_headless(platform, options, [&](session::Session& session) {
    if (!watcher) watcher.emplace(session);
    if (const auto news = watcher->poll(); news && *news) was_failed = false;
    const bool is_replaying = watcher->replay_for_a_while();
    if (!is_replaying) session.step();
    const std::optional<Error>& error = session.console().error();
    if (!std::exchange(was_failed, error.has_value()) && error) platform.terminal.report(*error);

    // If the run has fallen behind the clock, it counts afresh from now and does not hurry.
    const int64_t wait =
        start + ++steps * 1000 / console::steps_per_second - platform.clock.milliseconds();
    if (wait > 0 && !is_replaying) return platform.clock.sleep(wait);
    start = platform.clock.milliseconds();
    steps = 0;
  });
}

}  // namespace cantrip::devtools
