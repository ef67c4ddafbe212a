#pragma once

#include "console/system.h"

// Starting, running and ending a cart.
namespace cantrip::console {

// Starts system.cart afresh. Its code first runs in the next frame.
void start_cart(System& system, std::optional<Fixed> seed = std::nullopt);
void end_cart(System& system, Phase phase);

// Counts a frame, grants its cycles and samples its input.
void begin_frame(System& system);
// Runs the cart, or the menu callback that it is in, for the rest of the frame.
void run_frame(System& system);
// Acts on system.request, and clears it.
void handle_request(System& system);

// Requests a restart of the cart that left the last breadcrumb, if there is one.
bool request_go_back(System& system);

// Resets the registers as reset() and each start do. The new random seed still follows from the
// first.
void reset_registers(System& system);

void flush_save(System& system);
SaveData cartdata_in_ram(System& system);

}  // namespace cantrip::console
