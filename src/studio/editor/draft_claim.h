#pragma once

#include <string>

#include "base/result.h"
#include "cart/cart_file.h"
#include "session/platform/file_system.h"

// These functions decide which file in drafts/ an editor uses.
namespace cantrip::studio {

// The path of one editor's draft. No other editor is given that path while this object lives.
struct DraftClaim {
  std::string path;  // empty if there is no data folder
  std::unique_ptr<session::FileLock> lock;
};

// Claims a draft for `cart`. It prefers one that an editor has left behind to an unused name.
Result<DraftClaim> claim_draft(session::FileSystem& fs, const std::string& data_folder,
                               const std::string& cart);

// Drafts are named after their cart's path, so moving a cart orphans its draft. This moves to
// `claim`, which holds no draft, an orphan from a cart that has the same name and resembles `file`.
// Failing that, it returns the path of an orphan that may yet be this cart's, or an empty string.
std::string adopt_orphan(session::FileSystem& fs, const DraftClaim& claim, const std::string& cart,
                         const cart::CartFile& file);

}  // namespace cantrip::studio
