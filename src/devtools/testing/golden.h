#pragma once

#include <string>

#include "base/picture.h"
#include "base/result.h"
#include "cart/image.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools {

// Compares a picture with the PNG file STEM.png. If they differ it writes STEM.expected.png,
// STEM.actual.png and STEM.difference.png, which the next success removes. With `update` it makes
// the file match instead. The error has no place.
Status check_golden(session::FileSystem& fs, const std::string& stem, const Picture& picture,
                    bool update);
// Does the same for an image of any size.
Status check_golden(session::FileSystem& fs, const std::string& stem, const cart::Image& actual,
                    bool update);

}  // namespace cantrip::devtools
