#include <algorithm>

#include "base/concat.h"
#include "base/embedded.h"
#include "base/text.h"
#include "devtools/profile/profile.h"
#include "devtools/shared/markup.h"
#include "session/format_text.h"

namespace cantrip::devtools {

EmbeddedFiles flame_graph_files();

namespace {

// Boxes narrower than this share of the whole are left out, which bounds the page's size.
constexpr int64_t finest_share = 10'000;

class Boxes {
 public:
  explicit Boxes(const Profile& profile) : profile_(profile), totals_(profile.total_cycles()) {}

  std::string of(int index) const {
    const Profile::Node& node = profile_.nodes[index];
    const Profile::Symbol& function = profile_.functions[node.function];
    const bool is_api = function.place.file.empty();
    const std::string details = session::format_text(
        "{}{}  {} cycles, {} (own {})", function.name,
        is_api ? "" : concat("  ", function.place.file, ':', function.place.line),
        with_commas(totals_[index]), percent(totals_[index], totals_[0]),
        percent(node.own_cycles, totals_[0]));
    std::string html = session::format_text(
        "<li style=\"flex-grow:{}\"><button class=\"{}\" title=\"{}\">{}</button><ul>",
        totals_[index],
        index == 0 ? "root"
        : is_api   ? "api"
                   : "cart",
        xml_escaped(details), xml_escaped(function.name));
    int64_t rest = totals_[index];
    for (const int callee : widest_first(node)) {
      html += of(callee);
      rest -= totals_[callee];
    }
    return session::format_text("{}<li style=\"flex-grow:{}\"></li></ul></li>\n", html, rest);
  }

 private:
  std::vector<int> widest_first(const Profile::Node& node) const {
    std::vector<int> callees;
    for (const auto& [function, callee] : node.callees) {
      if (totals_[callee] > totals_[0] / finest_share) callees.push_back(callee);
    }
    std::stable_sort(callees.begin(), callees.end(),
                     [&](int a, int b) { return totals_[a] > totals_[b]; });
    return callees;
  }

  const Profile& profile_;
  std::vector<int64_t> totals_;
};

}  // namespace

std::string flame_graph(const Profile& profile, const std::string& title) {
  // The title cannot contain the second marker, because its "<" would be escaped.
  const std::string page =
      replace_all(flame_graph_files().files.front().bytes, "<!--title-->", xml_escaped(title));
  return replace_all(page, "<!--boxes-->", Boxes(profile).of(0));
}

}  // namespace cantrip::devtools
