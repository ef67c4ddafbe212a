#pragma once

#include <optional>

#include "session/platform/platform.h"
#include "session/run_options.h"
#include "studio/editor/art_layer.h"

namespace cantrip::studio {

// Finds a cart's display palette by running it for a moment, with no input and no effect on the
// world. It gives no value if the cart cannot be read, or shows no usable palette in that time.
std::optional<DisplayPalette> probe_display_palette(const session::Platform& platform,
                                                    const session::RunOptions& run);

}  // namespace cantrip::studio
