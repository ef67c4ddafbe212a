#include "studio/library/index_file.h"

#include "base/archive.h"
#include "base/text.h"

namespace cantrip::studio {
namespace {

// Raise the version whenever CartInfo, or the way in which it is filled, changes.
constexpr std::string_view index_heading = "cantrip library index 1\n";

}  // namespace

std::string encode_index(const CartInfos& carts) {
  Writer writer;
  writer.put_bytes(index_heading.data(), index_heading.size());
  writer(static_cast<uint32_t>(carts.size()));
  for (const std::shared_ptr<const CartInfo>& info : carts) writer(*info);
  return std::string(as_text(writer.finish()));
}

CartInfos decode_index(std::string_view bytes) {
  if (!bytes.starts_with(index_heading)) return {};
  Reader reader(as_bytes(bytes.substr(index_heading.size())));
  CartInfos carts;
  for (uint32_t count = reader.read_count(); count > 0 && reader.ok(); --count) {
    carts.push_back(std::make_shared<CartInfo>(reader.read<CartInfo>()));
  }
  return reader.ok() && reader.at_end() ? carts : CartInfos();
}

}  // namespace cantrip::studio
