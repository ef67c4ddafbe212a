#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "cart/cart_file.h"
#include "session/platform/file_system.h"

namespace cantrip::studio {

class CartCode;
class CartData;

// Work that has not been saved to its cart. A draft is a .p8 without code, so that any tool can
// open it and `--assets` can play it. Its section __meta:cantrip_draft__ is like this:
//
//   version 2
//   cart /games/wizard.p8    the real path of the cart
//   code 5ba93c9d...         the SHA-1 of the cart's code
//   0004 0005 00a1           a run of edited bytes: first and last address, and what the cart had
//   label                    the draft's own label is unsaved work
//   file lib/enemies.lua     edited code, by its path from the cart's folder; "." is the cart
//   =hp=3                    every line of it follows: one that has stayed,
//   -speed=1                 one that has been removed,
//   +speed=2                 and one that has been added
//
// Version 1 has only its version and the addresses of the runs.
struct Draft {
  struct CodeEdit {
    std::string file;
    std::string base;
    std::string edited;

    // Returns the path of the file, given the real path that the cart has now.
    std::string path_for(const std::string& cart) const;
  };

  cart::Rom edited{};
  std::vector<uint16_t> addresses;  // of the edited bytes
  std::optional<cart::Rom> base;    // the cart's data before the edits
  std::string cart;
  std::string code_hash;
  std::optional<Picture> label;
  std::vector<CodeEdit> code_edits;

  // Returns `rom` with the edits applied. Whatever else has changed in the cart since then stays.
  cart::Rom applied_to(cart::Rom rom) const;
  // Returns whether an edit would replace a byte of `rom` that has changed since, as far as can be
  // told.
  bool may_conflict_with(const cart::Rom& rom) const;
  // Returns whether `file` has the code, or the data, that the draft's cart had.
  bool resembles(const cart::CartFile& file) const;
};

Result<Draft> read_draft(session::FileSystem& fs, const std::string& path);
// Returns the text of a draft that holds all that is unsaved.
std::string encode_draft(const CartData& data, const CartCode& code);

}  // namespace cantrip::studio
