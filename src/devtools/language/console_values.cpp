#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/picture.h"
#include "cart/image.h"
#include "devtools/language/address_names.h"
#include "devtools/language/features.h"
#include "machine/ram.h"
#include "session/format_text.h"

namespace cantrip::devtools::language {
namespace {

constexpr int sprite_side = 8;
constexpr int sprites_across = screen_size / sprite_side;
constexpr int first_extra_color = 128;

constexpr std::array<std::string_view, machine::palette_size> color_names = {
    "black", "dark blue", "dark purple", "dark green", "brown", "dark grey", "light grey", "white",
    "red",   "orange",    "yellow",      "green",      "blue",  "lavender",  "pink",       "peach"};

enum class Role { none, sprite, color, display_color, address };

// Returns the form of an API function that fits a call's number of arguments best.
const Signature* form_for(const std::vector<Signature>& forms, const lang::Call& call) {
  const Signature* best = nullptr;
  for (const Signature& form : forms) {
    const auto& parameters = form.parameters;
    const auto required = std::count_if(parameters.begin(), parameters.end(), [](const auto& each) {
      return !each.starts_with('[') && each != "...";
    });
    if (required == std::ssize(call.arguments)) return &form;
    const bool fits =
        required < std::ssize(call.arguments) && call.arguments.size() <= parameters.size();
    if (best == nullptr && fits) best = &form;
  }
  return best != nullptr ? best : &forms.front();
}

// The names of the parameters in functions.def tell what each argument stands for.
Role role_of(const api::ApiFunction& function, const Signature& form, const lang::Call& call,
             size_t argument) {
  if (argument >= form.parameters.size()) return Role::none;
  std::string_view name = form.parameters[argument];
  if (name.starts_with('[')) name = name.substr(1, name.size() - 2);
  if (name == "col") return Role::color;
  if (name == "sprite") return Role::sprite;
  if (name == "address") return Role::address;
  if (name != "to" && name != "from") return Role::none;
  if (function.id != api::Api::fn_pal) return Role::address;
  // In `pal(shades,1)` the number names a palette.
  if (call.arguments.size() > 2) return name == "to" ? Role::display_color : Role::color;
  return call.arguments.front()->kind == lang::Kind::number ? Role::color : Role::none;
}

// Returns the value of a numeral, or of a variable that is only ever set to one.
std::optional<Fixed> constant_of(const Analysis& analysis, const lang::Expression* expression) {
  if (const lang::Symbol* symbol = analysis.index().symbol_of(*expression)) {
    const auto is_set = [](const lang::Reference* each) {
      return each->writes() || each->access == lang::Access::declaration;
    };
    const lang::Reference* definition = symbol->definition();
    if (definition == nullptr || definition->value == nullptr ||
        std::count_if(symbol->references.begin(), symbol->references.end(), is_set) != 1) {
      return std::nullopt;
    }
    expression = definition->value;
  }
  const auto* number = expression->as<lang::Number>();
  return number != nullptr ? std::optional(number->value) : std::nullopt;
}

int whole_of(Fixed value) { return static_cast<int>(value.bits() >> 16); }

// Returns the palette's entry for a colour argument, unless it is a pair of colours for a pattern.
std::optional<int> palette_entry(int color, Role role) {
  if (color < machine::palette_size) return color;
  const int extra = color - first_extra_color;
  const bool is_extra = role == Role::display_color && extra >= 0 && extra < machine::palette_size;
  return is_extra ? std::optional(machine::palette_size + extra) : std::nullopt;
}

std::optional<Hover> describe_color(int color, Role role) {
  const std::optional<int> entry = palette_entry(color, role);
  if (!entry) return std::nullopt;
  const std::string_view name = *entry == color ? color_names[color] : "of the second set";
  return Hover{
      .paragraphs = {session::format_text("Colour {}, {}: #{:06x}", color, name, palette[*entry])},
      .picture = Thumbnail{2, 1, std::vector<uint8_t>(2, static_cast<uint8_t>(*entry))}};
}

std::optional<Thumbnail> cut_from_sheet(const cart::Rom& rom, int left, int top, int width,
                                        int height) {
  Thumbnail cut{std::min(width, screen_size - left), std::min(height, screen_size - top)};
  if (cut.width <= 0 || cut.height <= 0) return std::nullopt;
  for (int y = top; y < top + cut.height; ++y) {
    for (int x = left; x < left + cut.width; ++x) {
      cut.pixels.push_back(
          static_cast<uint8_t>(rom[y * machine::surface_pitch + x / 2] >> x % 2 * 4 & 0xf));
    }
  }
  return cut;
}

class ValueDescriber {
 public:
  ValueDescriber(const Analysis& analysis, int cursor) : analysis_(analysis), cursor_(cursor) {}

  std::optional<Hover> run() {
    const lang::Expression* value = nullptr;
    for (const lang::Node* node : analysis_.tree().nodes) {
      const bool is_value = node->kind == lang::Kind::number || node->kind == lang::Kind::name ||
                            node->kind == lang::Kind::index;
      if (is_value && node->span.contains(cursor_) &&
          (value == nullptr || node->span.end < value->span.end ||
           node->span.begin > value->span.begin)) {
        value = static_cast<const lang::Expression*>(node);
      }
    }
    std::optional<Hover> hover = value != nullptr ? describe(*value) : std::nullopt;
    if (hover) hover->range = analysis_.location_of(value->span).range;
    return hover;
  }

 private:
  std::optional<Hover> describe(const lang::Expression& value) const {
    const std::optional<Fixed> constant = constant_of(analysis_, &value);
    const int number = constant ? whole_of(*constant) : 0;
    // In `0x6000+y*64` the base is an address, and the smaller numbers are not.
    const lang::Expression* sum = &value;
    if (number >= machine::addr::shared_map) sum = &sum_around(value);

    for (const lang::Call* call : analysis_.tree().every<lang::Call>()) {
      if (!call->span.contains(cursor_) || call->method != nullptr) continue;
      const api::ApiFunction* function =
          api_function_of(analysis_.index().symbol_of(*call->callee));
      if (function == nullptr) continue;
      const lang::Expressions& arguments = call->arguments;
      const size_t n = std::find(arguments.begin(), arguments.end(), sum) - arguments.begin();
      const bool is_callee = call->callee == &value;
      if (function->id == api::Api::fn_sspr &&
          (is_callee || n < std::min<size_t>(4, arguments.size()))) {
        return describe_stretched_sprite(*call);
      }
      if (function->id == api::Api::fn_spr && (is_callee || n == 0)) {
        return describe_sprite(argument(*call, 0), argument(*call, 3), argument(*call, 4));
      }
      if (n == arguments.size() || !constant) continue;
      const std::vector<Signature> forms = signatures_of(*function);
      const Role role = role_of(*function, *form_for(forms, *call), *call, n);
      if (role == Role::sprite) return describe_sprite(constant, {}, {});
      if (role == Role::color || role == Role::display_color) return describe_color(number, role);
      if (role == Role::address) return Hover{.paragraphs = {describe_address(number)}};
    }
    const bool is_register = number >= machine::addr::registers && number <= machine::addr::screen;
    if (!is_register && !(constant && is_peeked(*sum))) return std::nullopt;
    return Hover{.paragraphs = {describe_address(number)}};
  }

  // Returns the whole sum, with its brackets, that a value is a term of.
  const lang::Expression& sum_around(const lang::Expression& value) const {
    std::unordered_map<const lang::Expression*, const lang::Expression*> parents;
    for (const lang::Node* node : analysis_.tree().nodes) {
      if (!node->span.contains(cursor_)) continue;
      if (const auto* group = node->as<lang::Group>()) parents[group->inner] = group;
      const auto* sum = node->as<lang::Binary>();
      if (sum != nullptr && sum->op == lang::BinaryOperator::add) {
        parents[sum->left] = parents[sum->right] = sum;
      }
    }
    const lang::Expression* whole = &value;
    while (parents.contains(whole)) whole = parents[whole];
    return *whole;
  }

  bool is_peeked(const lang::Expression& value) const {
    const std::vector<const lang::Unary*> operations = analysis_.tree().every<lang::Unary>();
    return std::any_of(operations.begin(), operations.end(), [&](const lang::Unary* each) {
      return each->operand == &value && each->op >= lang::UnaryOperator::peek &&
             each->op <= lang::UnaryOperator::peek4;
    });
  }

  std::optional<Fixed> argument(const lang::Call& call, size_t n) const {
    return n < call.arguments.size() ? constant_of(analysis_, call.arguments[n]) : std::nullopt;
  }

  std::optional<Hover> describe_sprite(std::optional<Fixed> sprite, std::optional<Fixed> width,
                                       std::optional<Fixed> height) const {
    if (!sprite) return std::nullopt;
    const auto pixels = [](std::optional<Fixed> sprites) {
      return sprites ? sprites->raw / (0x10000 / sprite_side) : sprite_side;
    };
    const int number = whole_of(*sprite);
    const cart::Rom& rom = analysis_.program().cart.rom;
    std::optional<Thumbnail> picture =
        cut_from_sheet(rom, number % sprites_across * sprite_side,
                       number / sprites_across * sprite_side, pixels(width), pixels(height));
    if (!picture) return std::nullopt;
    return Hover{.paragraphs = {session::format_text("Sprite {}, with flags 0b{:08b}", number,
                                                     rom[machine::addr::sprite_flags + number])},
                 .picture = std::move(picture)};
  }

  std::optional<Hover> describe_stretched_sprite(const lang::Call& call) const {
    std::array<int, 4> area{};
    for (size_t n = 0; n < area.size(); ++n) {
      const std::optional<Fixed> value = argument(call, n);
      if (!value) return std::nullopt;
      area[n] = whole_of(*value);
    }
    const auto [x, y, width, height] = area;
    return Hover{.paragraphs = {session::format_text("The sheet's {}x{} pixels at {},{}", width,
                                                     height, x, y)},
                 .picture = cut_from_sheet(analysis_.program().cart.rom, x, y, width, height)};
  }

  const Analysis& analysis_;
  const int cursor_;
};

}  // namespace

std::optional<Hover> describe_value_at(const Analysis& analysis, int cursor) {
  return ValueDescriber(analysis, cursor).run();
}

std::vector<Swatch> find_swatches(const Analysis& analysis, const std::string& file) {
  std::vector<Swatch> swatches;
  for (const lang::Symbol& symbol : analysis.index().symbols()) {
    const api::ApiFunction* function = api_function_of(&symbol);
    if (function == nullptr) continue;
    const std::vector<Signature> forms = signatures_of(*function);
    for (const lang::Reference* mention : symbol.references) {
      if (mention->call == nullptr) continue;
      const lang::Call& call = *mention->call;
      const Signature& form = *form_for(forms, call);
      for (size_t n = 0; n < call.arguments.size(); ++n) {
        const auto* number = call.arguments[n]->as<lang::Number>();
        const Role role = number != nullptr ? role_of(*function, form, call, n) : Role::none;
        if (role != Role::color && role != Role::display_color) continue;
        const std::optional<int> entry = palette_entry(whole_of(number->value), role);
        const Location location = analysis.location_of(number->span);
        if (entry && location.file == file) swatches.push_back({location.range, palette[*entry]});
      }
    }
  }
  std::sort(swatches.begin(), swatches.end(),
            [](const Swatch& a, const Swatch& b) { return a.range < b.range; });
  return swatches;
}

int nearest_color_number(uint32_t rgb) {
  const auto extras = std::span(palette).subspan(machine::palette_size);
  const auto extra = std::find(extras.begin(), extras.end(), rgb);
  if (extra != extras.end()) return first_extra_color + static_cast<int>(extra - extras.begin());
  return cart::nearest_color(cart::Rgba::opaque(rgb), machine::palette_size);
}

}  // namespace cantrip::devtools::language
