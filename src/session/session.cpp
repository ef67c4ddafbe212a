#include "session/session.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"
#include "cart/png.h"
#include "console/input/frame_input.h"
#include "console/input/input_script.h"
#include "lang/parser.h"
#include "session/assets/assets.h"
#include "session/backups.h"
#include "session/format_text.h"
#include "session/outputs.h"
#include "session/recordings.h"
#include "session/report_host.h"
#include "session/session_host.h"
#include "session/session_input.h"

namespace cantrip::session {
namespace {

Status prepare_run_outputs(const Platform& platform, const RunOptions& options,
                           const cart::Cart& cart) {
  using Content = Output::Content;
  std::vector<std::string> inputs = options.inputs();
  for (const Source::Origin& origin : cart.source.origins) {
    // A cart may well write the code that it includes, through serial().
    if (!platform.fs.is_same_file(origin.place.file, options.serial_out)) {
      inputs.push_back(origin.place.file);
    }
  }
  return prepare_outputs(platform,
                         {{options.screenshot, Content::binary},
                          {options.gif, Content::binary},
                          {options.wav, Content::binary},
                          {options.record, Content::text, options.input},
                          {options.save_state, Content::binary, options.load_state},
                          {options.serial_out, Content::serial, options.serial_in}},
                         inputs);
}

// Returns whether the code calls PICO-8's export(), import() or save(), and not a function of its
// own that has such a name. Other carts under -x are games, whose load() must start the next cart.
bool calls_build_commands(const Source& source) {
  const Result<lang::Tree> tree = lang::parse_to_play(source);
  if (!tree) return false;
  const std::vector<std::string>& assigned = tree->assigned_free_names;
  const std::vector<const lang::Call*> calls = tree->every<lang::Call>();
  return std::any_of(calls.begin(), calls.end(), [&assigned](const lang::Call* call) {
    const auto* callee = call->callee->as<lang::Name>();
    if (callee == nullptr || call->method != nullptr || callee->local != nullptr ||
        callee->environment != nullptr) {
      return false;
    }
    const std::string& name = callee->name;
    return (name == "export" || name == "import" || name == "save") &&
           !std::binary_search(assigned.begin(), assigned.end(), name);
  });
}

}  // namespace

struct Session::Parts {
  Parts(const Platform& platform, RunOptions run, console::Host& window, SessionInput source)
      : options(std::move(run)),
        input(std::move(source)),
        report_host(input.report() == nullptr
                        ? nullptr
                        : std::make_unique<ReportHost>(*input.report(), window)),
        host(platform, options, report_host ? *report_host : window, input.start()),
        timeline(host, {.keeps_past = !options.headless,
                        .keeps_script = !options.headless || !options.record.empty() ||
                                        options.watch.has_value(),
                        .has_memory_carts =
                            options.data_folder(platform).empty() && !options.write_carts}) {}

  static Result<Session> open(const Platform& platform, const RunOptions& options,
                              console::Host& window, std::optional<cart::Cart> cart) {
    Result<SessionInput> input = SessionInput::open(platform, options);
    if (!input) return input.error();
    RunOptions run = options;
    // A crash report brings its own saves, and must leave the user's alone.
    if (input->report() != nullptr) {
      run.keeps_files_in_memory = true;
      run.write_carts = false;
      if (run.headless && !run.frames && !run.watch) run.frames = input->report()->last_frame;
    }
    auto parts = std::make_unique<Parts>(platform, std::move(run), window, std::move(*input));
    if (Status status = parts->start(std::move(cart)); !status) return status.error();
    return Session(std::move(parts));
  }

  Status start(std::optional<cart::Cart> given) {
    if (report_host) host.restore_memory_saves(saves_for(*input.report(), options.cart));
    Result<cart::Cart> cart = given ? host.start_with(std::move(*given)) : read_first_cart();
    // Under --watch a bad #include line does not end the run: the watcher reads the cart again, and
    // reports it.
    if (!cart && options.watch && cart.error().place.file == options.cart &&
        cart.error().place.line != 0) {
      cart = host.start_with(cart::blank_cart(options.cart));
    }
    if (!cart) return cart.error();
    if (Status status = prepare_run_outputs(host.platform(), options, *cart); !status) {
      return status;
    }
    console::Settings settings = settings_for(*cart);
    timeline.power_on(std::move(*cart), std::move(settings));
    host.attach(console());
    if (Status status = load_state(); !status) return status;
    if (options.frames) last_frame = console().frame() + *options.frames;
    if (Status status = host.open_streams(); !status) return status;
    return recordings.open(host.platform().fs, options);
  }

  Result<cart::Cart> read_first_cart() {
    if (cart_reader) {
      Result<cart::Cart> cart = cart_reader();
      return cart ? host.start_with(std::move(*cart)) : cart;
    }
    Result<cart::Cart> cart = host.open_cart(options.cart, options.assets);
    if (!cart) return cart;
    const Status imported = import_run_assets(host.platform(), options, *cart);
    return imported ? cart : imported.error();
  }

  console::Console& console() { return timeline.console(); }

  console::Settings settings_for(const cart::Cart& cart) const {
    console::Settings settings{input.seed(), utf8_to_p8scii(options.parameter), options.cpu_scale};
    settings.reference_interpreter = options.reference_interpreter;
    settings.build_script = options.script && calls_build_commands(cart.source);
    settings.has_library = options.has_library;
    if (report_host) settings.domain = input.report()->domain;
    return settings;
  }

  // --frames goes on counting across a restart, but does not count the frames that are replayed.
  void power_on_again(cart::Cart cart, bool replays) {
    const int64_t frames_to_replay = replays ? timeline.frames_played() : 0;
    const int64_t frames_run =
        timeline.is_replaying() ? timeline.frames_played() : console().frame();
    if (last_frame) *last_frame += frames_to_replay - frames_run;
    input.begin_again();
    console::Settings settings = settings_for(cart);
    if (replays) return timeline.replay(std::move(cart), std::move(settings));
    timeline.power_on(std::move(cart), std::move(settings));
  }

  Status load_state() {
    if (options.load_state.empty()) return {};
    const Result<std::string> state =
        host.platform().fs.read(options.load_state, console::Console::max_state_size);
    if (!state) return state.error();
    const Status status = console().load_state(as_bytes(*state));
    return status ? status : Error{{options.load_state}, status.error().message};
  }

  std::vector<Status> write_outputs() {
    std::vector<Status> results = recordings.finish(console());
    results.push_back(host.close_streams());
    if (!options.screenshot.empty()) {
      const cart::Image image = cart::Image::from_picture(console().picture(), options.scale);
      results.push_back(host.platform().fs.replace(options.screenshot, cart::encode_png(image)));
    }
    if (!options.record.empty()) {
      const std::string end = format_text("# the run ended with frame {}\n", console().frame());
      console::InputScript played{timeline.input_script().changes, input.seed(), input.start()};
      if (report_host) played.report.emplace(*input.report()).last_frame = console().frame();
      const std::string script = console::write_input_script(played) + end;
      const bool cuts_script_short = input.last_scripted_frame() > console().frame() &&
                                     host.platform().fs.is_same_file(options.input, options.record);
      Backups backups(host.platform(), options.data_dir);
      results.push_back(cuts_script_short ? backups.replace_file(options.record, script)
                                          : host.platform().fs.replace(options.record, script));
      backups.report_loss(options.record, "later input");
    }
    // A failed cart's state is useless, and must not replace a good one.
    if (!options.save_state.empty() && !console().error()) {
      results.push_back(
          host.platform().fs.replace(options.save_state, as_text(console().save_state())));
    }
    return results;
  }

  const RunOptions options;
  SessionInput input;
  std::unique_ptr<ReportHost> report_host;
  SessionHost host;
  Timeline timeline;
  Recordings recordings;
  std::optional<int64_t> last_frame;
  CartReader cart_reader;
};

Result<Session> Session::open(const Platform& platform, const RunOptions& options,
                              console::Host& window) {
  return Parts::open(platform, options, window, std::nullopt);
}

Result<Session> Session::open(const Platform& platform, const RunOptions& options,
                              console::Host& window, cart::Cart cart) {
  return Parts::open(platform, options, window, std::move(cart));
}

Session::Session(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

void Session::step(const console::Input& live) {
  console::Console& console = parts_->console();
  if (parts_->report_host && console.between_frames()) {
    parts_->report_host->begin_frame(console.frame() + 1);
  }
  if (is_replaying()) return parts_->timeline.step({});
  // A step that is taken up again already has its input.
  const bool has_input = console.is_interrupted() || parts_->timeline.has_begun_next_step();
  parts_->timeline.step(has_input ? live : parts_->input.next(console, live));
  if (console.is_interrupted()) return;
  parts_->host.after_step();
  parts_->recordings.after_step(console);
  for (const Error& failure : parts_->recordings.failures()) parts_->host.warn_once(failure);
}

Status Session::flush() {
  parts_->timeline.flush_saves();
  return parts_->host.flush();
}

bool Session::over() const {
  const console::Console& console = parts_->console();
  const bool ended =
      options().watch ? console.phase() == console::Phase::shut_down : console.ended();
  if (options().headless && ended) return true;
  if (!console.between_frames()) return false;
  return platform().terminal.interrupted() ||
         (parts_->last_frame && console.frame() >= *parts_->last_frame);
}

Status Session::finish() {
  console::Console& console = parts_->console();
  const Status saves = flush();
  // A cart that never ran leaves the files of an earlier run alone.
  const bool ran = console.frame() > 0 || !console.error();
  std::vector<Status> results = ran ? parts_->write_outputs() : std::vector<Status>();
  results.insert(results.end(), {saves, platform().terminal.flush_output()});
  if (const ScriptFolder* folder = script_folder()) results.push_back(folder->status());
  if (console.error()) results.emplace_back(*console.error());

  Status last;
  for (const Status& result : results) {
    if (result) continue;
    if (!last) platform().terminal.report(last.error());
    last = result;
  }
  return last;
}

Result<cart::Cart> Session::read_first_cart() { return parts_->read_first_cart(); }

void Session::read_first_cart_with(CartReader reader) { parts_->cart_reader = std::move(reader); }

void Session::restart_with(cart::Cart cart) { parts_->power_on_again(std::move(cart), false); }

void Session::replay_with(cart::Cart cart) { parts_->power_on_again(std::move(cart), true); }

bool Session::is_replaying() const { return parts_->timeline.is_replaying(); }

int64_t Session::last_scripted_frame() const { return parts_->input.last_scripted_frame(); }

const Platform& Session::platform() const { return parts_->host.platform(); }

const RunOptions& Session::options() const { return parts_->options; }

console::Console& Session::console() { return parts_->console(); }

Timeline& Session::timeline() { return parts_->timeline; }

Captures& Session::captures() { return parts_->host.captures(); }

ScriptFolder* Session::script_folder() { return parts_->host.script_folder(); }

Status import_run_assets(const Platform& platform, const RunOptions& options, cart::Cart& cart) {
  cart::CartFile file{.rom = cart.rom};
  for (const auto& [asset, path] :
       {std::pair{Asset::sprites, options.sprites}, std::pair{Asset::map, options.map}}) {
    if (path.empty()) continue;
    const Result<ImportNotes> notes = import_asset(platform, asset, path, file);
    if (!notes) return notes.error();
  }
  cart.rom = file.rom;
  return {};
}

Status run_headless(const Platform& platform, const RunOptions& options,
                    const std::function<void(Session&)>& step) {
  NoWindow no_window;
  Result<Session> session = Session::open(platform, options, no_window);
  if (!session) return session.error();
  while (!session->over()) step(*session);
  return session->finish();
}

}  // namespace cantrip::session
