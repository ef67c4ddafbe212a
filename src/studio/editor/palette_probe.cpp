#include "studio/editor/palette_probe.h"

#include <algorithm>
#include <utility>

#include "console/console.h"
#include "devtools/shared/quiet_host.h"
#include "machine/addresses.h"

namespace cantrip::studio {

std::optional<DisplayPalette> probe_display_palette(const session::Platform& platform,
                                                    const session::RunOptions& run) {
  // This is time for most carts to start up and fade in.
  constexpr int steps = 2 * console::steps_per_second;
  devtools::QuietHost host(platform, run.root);
  Result<cart::Cart> cart = host.open_cart(run.cart, run.assets);
  if (!cart) return std::nullopt;
  console::Console console(std::move(*cart), host);
  const auto colors = console.ram().subspan<machine::addr::display_palette, 16>();
  std::optional<DisplayPalette> found;
  for (int step = 0; step < steps && !console.ended(); ++step) {
    console.step({});
    if (ArtLayer::is_usable(colors)) {
      std::copy(colors.begin(), colors.end(), found.emplace().begin());
    }
  }
  return found;
}

}  // namespace cantrip::studio
