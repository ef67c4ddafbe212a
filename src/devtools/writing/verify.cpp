#include "devtools/writing/verify.h"

#include <algorithm>
#include <utility>

#include "devtools/monkey/moves.h"
#include "devtools/shared/quiet_host.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

// Minified code takes other cycles and memory, and a cart can see that through stat() and through
// the frames that it drops. To tell that from a fault, both are played again on a CPU that is fast
// enough to drop none, with this line in front of their code.
constexpr int ample_cpu_scale = 32;
constexpr std::string_view without_meters =
    "do local real=stat function stat(n,...) local m=tonum(n) "
    "if m==0 or m==1 or m==2 or m==99 then return 0 end return real(n,...) end end ";

constexpr int most_frames_to_await_flip = 8;

class FlipWatchingHost : public QuietHost {
 public:
  using QuietHost::QuietHost;

  void flipped(const Picture& /*picture*/) override { has_flipped_ = true; }
  // Returns whether the cart has shown a picture since the last call.
  bool take_flip() { return std::exchange(has_flipped_, false); }

 private:
  bool has_flipped_ = false;
};

class ComparedRun {
 public:
  ComparedRun(const session::Platform& platform, cart::Cart cart, const VerifyOptions& options,
              bool hides_speed)
      : hides_speed_(hides_speed),
        host_(platform, options.root, [this](std::string_view text) { printed_ += text; }),
        console_(prepared(std::move(cart), hides_speed), host_,
                 {.seed = Fixed::from_int(options.seed),
                  .cpu_scale = hides_speed ? ample_cpu_scale : 1}) {}

  const console::Console& console() const { return console_; }

  void play(const console::Input& input) {
    printed_.clear();
    play_frame(console_, input);
    // A cart that is still at work when the frame ends is at a point that depends on its speed.
    for (int waited = 0; hides_speed_ && waited < most_frames_to_await_flip && !host_.take_flip() &&
                         console_.phase() == console::Phase::running;
         ++waited) {
      play_frame(console_, console::held_part(input));
    }
  }

  // Returns what differs after the last frame, or nothing.
  std::string_view difference_from(ComparedRun& other) {
    if (console_.phase() != other.console_.phase()) return "whether the cart is running";
    if (printed_ != other.printed_) return "the text of printh()";
    if (console_.picture() != other.console_.picture()) return "the picture";
    const auto differ = [](const auto& a, const auto& b) {
      return !std::equal(a.begin(), a.end(), b.begin(), b.end());
    };
    if (differ(console_.samples(), other.console_.samples())) return "the sound";
    return differ(console_.ram(), other.console_.ram()) ? "RAM" : "";
  }

 private:
  cart::Cart prepared(cart::Cart cart, bool hides_speed) {
    if (hides_speed) cart.source.text.insert(0, without_meters);
    return *host_.start_with(cart);
  }

  bool hides_speed_;
  std::string printed_;
  FlipWatchingHost host_;
  console::Console console_;
};

struct PlayedPair {
  int64_t frames = 0;
  std::string_view difference;  // in the last of those frames
  std::optional<Error> error;   // of the minified cart
};

PlayedPair play_both(const session::Platform& platform, const cart::Cart& original,
                     const cart::Cart& minified, const VerifyOptions& options, bool hides_speed) {
  ComparedRun first(platform, original, options, hides_speed);
  ComparedRun second(platform, minified, options, hides_speed);
  RandomPlayer player(options.seed);
  PlayedPair played;
  Move move{.frames = 0};
  do {
    if (move.frames == 0) move = player.next(first.console().reads_devices());
    first.play(move.input);
    second.play(move.input);
    move = {console::held_part(move.input), move.frames - 1};
    played.difference = first.difference_from(second);
    ++played.frames;
  } while (played.frames < options.frames && played.difference.empty() && !first.console().ended());
  played.error = second.console().error();
  return played;
}

}  // namespace

Result<std::string> verify_minified(const session::Platform& platform, const cart::Cart& original,
                                    const cart::Cart& minified, const VerifyOptions& options) {
  PlayedPair played = play_both(platform, original, minified, options, false);
  std::string note;
  if (!played.difference.empty()) {
    note = session::format_text(
        " That is with speed left aside: at PICO-8's speed {} differs in frame {}, because the "
        "cart "
        "reads its CPU load or memory, or runs out of time.",
        played.difference, played.frames);
    played = play_both(platform, original, minified, options, true);
  }
  if (!played.difference.empty()) {
    return Error{
        {original.name},
        session::format_text("the minified cart first differs in frame {}, in {}; nothing "
                             "was written",
                             played.frames, played.difference),
        Error::Kind::cart,
        played.error ? session::format_text("It failed with: {}\n", played.error->message) : ""};
  }
  return session::format_text("Verified: both play the same up to frame {}{} (seed {}).{}",
                              played.frames, played.error ? ", in which both fail" : "",
                              options.seed, note);
}

}  // namespace cantrip::devtools
