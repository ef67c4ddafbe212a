#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "console/bundle.h"
#include "devtools/export/export.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools {

struct Gathered {
  console::Bundle bundle;
  std::vector<std::string> sources;  // where its files are on disk
  std::vector<Error> warnings;
};

// Bundles carts with the files that they include. A cart with a syntax error is refused.
Result<Gathered> gather_carts(session::FileSystem& fs, const ExportOptions& options);

}  // namespace cantrip::devtools
