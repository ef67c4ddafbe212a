#include "cart/update.h"

#include "cart/p8_png.h"
#include "cart/p8_rom.h"
#include "cart/p8_text.h"

namespace cantrip::cart {

Result<std::string> update_cart(const std::string& name, std::string_view bytes,
                                const CartFile& wanted) {
  const std::optional<CartFormat> format = detect_format(name, bytes);
  if (format == CartFormat::png) return update_p8_png(name, bytes, wanted);
  if (format == CartFormat::rom) return encode_p8_rom(name, wanted);
  return update_p8(name, bytes, wanted);
}

}  // namespace cantrip::cart
