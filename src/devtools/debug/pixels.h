#pragma once

#include <optional>
#include <string>

#include "api/api.h"
#include "devtools/debug/detector.h"

namespace cantrip::devtools::debug {

// Finds the calls that draw a pixel in the colour that it now has.
//
// A call that draws over the same colour changes nothing, so the pixel is given another colour
// while each call draws. The run is then not quite the cart's own, and must be thrown away.
class PixelDetector final : public Detector {
 public:
  // The point is one of the picture, which a screen mode may have stretched or turned.
  PixelDetector(const machine::Ram& ram, int x, int y);

  bool watches(const ProgramMap& map, const script::Function& function, int position) override;
  void begin(const Site& site, const std::optional<Upcoming>& next) override;
  void executing(const Site& site, const Upcoming& next) override;
  void end_step(const Site& site) override;

 private:
  int read(const machine::Ram& ram) const { return ram[address_] >> shift_ & 15; }
  void write(machine::Ram& ram, int color) const;
  bool can_use_decoy(const Site& site, const Upcoming& next, api::Api function) const;

  int address_ = 0;
  int shift_ = 0;
  int color_ = 0;
  int decoy_ = 0;  // the colour that the screen has least of
  std::string message_;
  std::optional<Mark> suspect_;
  bool has_decoy_ = false;
};

}  // namespace cantrip::devtools::debug
