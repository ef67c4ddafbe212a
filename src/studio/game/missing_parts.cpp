#include "studio/game/missing_parts.h"

#include <memory>
#include <utility>

#include "base/text.h"
#include "cart/names.h"
#include "session/download/cart_downloader.h"
#include "session/format_text.h"
#include "studio/files/question.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

// The download of one part, and of its own parts, as a series of questions.
class PartDownload : public std::enable_shared_from_this<PartDownload> {
 public:
  PartDownload(Shell& shell, std::string id, std::function<void()> downloaded)
      : shell_(shell), id_(std::move(id)), downloaded_(std::move(downloaded)) {}

  Question offer(const std::string& text, const std::string& label) {
    const auto start = [self = shared_from_this()](QuestionScreen& screen) {
      screen.ask(self->progress());
      return Status{};
    };
    return {.title = "a part is missing",
            .text = text,
            .choices = {{label, start}, {"go on without it"}},
            .interrupts_play = true};
  }

 private:
  // Closing the question abandons the download.
  Question progress() {
    downloader_.emplace(shell_.platform(),
                        session::DownloadOptions{.host = shell_.settings().download_from,
                                                 .data_folder = shell_.data_folder()},
                        id_);
    return {
        .title = "downloading",
        .text = downloader_->progress(),
        .choices = {{"stop"}},
        .each_step = [self = shared_from_this()](QuestionScreen& screen) { self->step(screen); }};
  }

  void step(QuestionScreen& screen) {
    if (const auto outcome = downloader_->advance(0); outcome && outcome->path) {
      if (!std::exchange(has_part_, true)) downloaded_();
    } else if (outcome) {
      const Error& error = outcome->path.error();
      shell_.platform().terminal.report(error);
      // Any later part that has failed is asked about when the game needs it.
      if (!has_part_) return screen.ask(offer(short_description(error), "try again"));
    }
    if (!downloader_->is_done()) return screen.set_text(downloader_->progress());
    shell_.notify(session::format_text("downloaded #{}", id_));
    screen.close();
  }

  Shell& shell_;
  std::string id_;
  std::function<void()> downloaded_;
  std::optional<session::CartDownloader> downloader_;
  bool has_part_ = false;
};

}  // namespace

// An error with a place is about a file that is there.
std::optional<std::string> MissingPart::id() const {
  if (!name.starts_with('#') || !error.place.file.empty()) return std::nullopt;
  std::string id = to_lower(name.substr(1));
  return cart::is_download_id(id) ? std::optional(id) : std::nullopt;
}

void MissingParts::note_load(const std::string& name, const Status& status, int64_t position) {
  // A cart must not be able to keep the user answering questions.
  constexpr int most_questions = 3;
  if (status) return waiting_.reset();
  if (questions_ == most_questions || asked_.contains(name)) return;
  MissingPart part{name, status.error(), position};
  if (!waiting_ || (part.id() && !waiting_->id())) waiting_ = std::move(part);
}

std::optional<MissingPart> MissingParts::take_due(int64_t position, bool has_ended) {
  constexpr int grace = 12;  // steps; each failed load() takes a frame
  if (waiting_ && position <= waiting_->position) waiting_.reset();  // it has been rewound
  if (!waiting_ || (position < waiting_->position + grace && !has_ended)) return std::nullopt;
  asked_.insert(waiting_->name);
  ++questions_;
  return std::exchange(waiting_, std::nullopt);
}

void ask_about(Shell& shell, const MissingPart& part, bool may_download,
               const std::function<void()>& downloaded) {
  const std::optional<std::string> id = part.id();
  if (id && may_download && shell.platform().network != nullptr && !shell.data_folder().empty()) {
    const std::string text = session::format_text(
        "this game goes on in the cart #{}, which is not here. download it from {}?", *id,
        shell.settings().download_from);
    return shell.ask(
        std::make_shared<PartDownload>(shell, *id, downloaded)->offer(text, "download"));
  }
  const bool is_there = !part.error.place.file.empty();
  shell.ask({.title = is_there ? "a part is broken" : "a part is missing",
             .text = session::format_text("this game goes on in another cart, {}.\n{}",
                                          excerpt(part.name), short_description(part.error)),
             .choices = {{"go on without it"}},
             .interrupts_play = true});
}

}  // namespace cantrip::studio
