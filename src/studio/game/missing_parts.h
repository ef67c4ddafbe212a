#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "base/result.h"

namespace cantrip::studio {

class Shell;

// A load() that has failed.
struct MissingPart {
  std::string name;  // as the cart gave it
  Error error;
  int64_t position = 0;  // of the step in which it was called

  // Returns the part's id, if downloading it would help.
  std::optional<std::string> id() const;
};

// Decides when a failed load() is worth stopping the game for.
class MissingParts {
 public:
  void note_load(const std::string& name, const Status& status, int64_t position);
  // Returns the part to ask about now, if there is one. Many games try a second name when the first
  // fails, so they are given a few steps to find it. Each name is returned once.
  std::optional<MissingPart> take_due(int64_t position, bool has_ended);
  // Lets later parts be asked about without limit, as the user wanted this one.
  void note_download() { questions_ = 0; }

 private:
  std::optional<MissingPart> waiting_;
  std::set<std::string> asked_;
  int questions_ = 0;
};

// Explains that a part is missing, and offers to download it if `may_download`. `downloaded` is
// called once it is there.
void ask_about(Shell& shell, const MissingPart& part, bool may_download,
               const std::function<void()>& downloaded);

}  // namespace cantrip::studio
