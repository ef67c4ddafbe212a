#include "console/state.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/archive.h"
#include "base/concat.h"
#include "base/text.h"
#include "cart/load.h"
#include "console/lifecycle.h"
#include "console/save_file.h"
#include "console/system.h"
#include "console/top_level.h"
#include "script/snapshot/snapshot.h"

namespace cantrip::console {
namespace {

using Magic = std::array<char, 8>;
constexpr Magic magic = {'c', 'a', 'n', 't', 'r', 'i', 'p', 'S'};

struct Header {
  Magic signature = magic;
  uint32_t version = state_version;
  uint32_t length = 0;  // of what follows; anything after that is padding
  uint64_t checksum = 0;

  template <class Io>
  void fields(Io& io) {
    io(signature, version, length, checksum);
  }
};
constexpr size_t header_size = 24;
static_assert(sizeof(Header) == header_size);

// This checksum guards against accidents only. Each of its steps is a bijection, so damage within
// one word always shows.
uint64_t hash(std::span<const uint8_t> bytes, uint64_t seed = 0) {
  uint64_t state = seed + bytes.size();
  const auto mix = [&state](uint64_t word) {
    state = std::rotl((state ^ word) * 0x9e3779b97f4a7c15, 29);
  };
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    mix(machine::load_word<uint64_t>(bytes.data()));
  }
  for (const uint8_t byte : bytes) mix(byte);
  return state;
}

uint64_t code_hash_of(const cart::Cart& cart) { return hash(as_bytes(cart.source.text)); }

// The identity leaves out what cstore() wrote, since a cart that saves that way is still the same
// cart.
uint64_t identity_of(const cart::Cart& cart) {
  return hash(cart.original_rom ? *cart.original_rom : cart.rom, code_hash_of(cart));
}

// Paths are stored relative to the first cart's folder, so that a game and its states can move.
class Paths {
 public:
  explicit Paths(const std::string& first_cart)
      : folder_(first_cart.substr(0, first_cart.find_last_of("/\\") + 1)) {}

  std::string stored(const std::string& path) const {
    return path.starts_with(folder_) ? relative + path.substr(folder_.size()) : path;
  }
  std::string restored(const std::string& path) const {
    return path.starts_with(relative) ? folder_ + path.substr(1) : path;
  }

 private:
  static constexpr char relative = '\0';
  std::string folder_;
};

void write_program(Writer& out, const Paths& paths, const Source& source,
                   const script::CompileOptions& options) {
  out(options, source.text, static_cast<uint32_t>(source.origins.size()));
  for (const Source::Origin& origin : source.origins) {
    const bool is_ours = options.kind == script::ProgramKind::prelude;
    out(origin.first_line, is_ours ? origin.place.file : paths.stored(origin.place.file),
        origin.place.line);
  }
}

script::CompileOptions read_options(Reader& in) {
  script::CompileOptions options{.revision = 1};  // which version 1 does not record
  in(options);
  in.require(options.kind <= script::ProgramKind::prelude && options.outer_locals.size() <= 256 &&
             options.replaced_names.size() <= api::api_function_count && options.revision >= 1 &&
             options.revision <= lang::language_revision);
  return options;
}

Source read_source(Reader& in, const Paths& paths) {
  constexpr int most_lines = 1 << 28;
  Source source;
  in(source.text);
  in.require(source.text.size() <= cart::max_code_size + 1);  // and its last newline
  for (uint32_t count = in.read_count(); count > 0 && in.ok(); --count) {
    const auto first_line = static_cast<int>(in.read_at_most(most_lines));
    std::string file = paths.restored(in.read<std::string>());
    source.origins.push_back(
        {first_line, {std::move(file), static_cast<int>(in.read_at_most(most_lines))}});
  }
  return source;
}

// The first cart's name is left empty, so that the cart can be renamed.
void write_memory_saves(Writer& out, const Paths& paths, const System& system) {
  const MemorySaves saves = system.host.memory_saves();
  out(static_cast<uint32_t>(saves.cartdata.size()));
  for (const auto& [id, data] : saves.cartdata) out(id, data);
  out(static_cast<uint32_t>(saves.overlays.size()));
  for (const auto& [cart, overlay] : saves.overlays) {
    out(cart == system.first.name ? "" : paths.stored(cart), cart::encode_overlay(overlay));
  }
}

MemorySaves read_memory_saves(Reader& in, const Paths& paths, const System& system) {
  constexpr size_t longest_name = 4096;
  MemorySaves saves;
  for (uint32_t left = in.read_at_most(MemorySaves::max_cartdata); left > 0; --left) {
    const auto id = in.read<std::string>();
    if (in.require(is_save_id(id))) in(saves.cartdata[id]);
  }
  for (uint32_t left = in.read_at_most(cart::max_stored_carts); left > 0; --left) {
    const std::string cart = paths.restored(in.read<std::string>());
    const std::optional<cart::Overlay> overlay = cart::decode_overlay(in.read<std::string>(), {});
    if (in.require(overlay && cart.size() <= longest_name && cart.find('\0') == cart.npos)) {
      saves.overlays[cart.empty() ? system.first.name : cart] = *overlay;
    }
  }
  return saves;
}

// Compiling would be most of the cost of loading, and the console usually has the program already.
script::SharedProgram program_for(const System& system, Source source,
                                  script::CompileOptions options) {
  for (const std::unique_ptr<script::Module>& module : system.vm->modules) {
    const script::Program& known = *module->program;
    if (known.options == options && known.source.text == source.text) return module->program;
  }
  const Result<script::SharedProgram> compiled =
      script::compile(std::move(source), std::move(options));
  return compiled ? *compiled : nullptr;
}

// All that a state replaces, gathered before anything is touched.
struct Loaded {
  ConsoleState console;
  machine::Machine machine;
  cart::Cart cart;
  script::SharedProgram program;
  std::optional<Error> error;
  std::unique_ptr<script::Vm> vm;
  // A state of version 1 has neither of these two fields.
  std::optional<uint64_t> code_hash;
  std::optional<MemorySaves> saves;
};

void read_programs(Reader& in, const System& system, const Paths& paths, Loaded& loaded,
                   std::vector<script::Module*>& modules) {
  constexpr size_t most_programs = 4096;
  const uint32_t count = in.read_at_most(most_programs);
  const auto carts_own = in.read<uint32_t>();
  while (modules.size() < count && in.ok()) {
    script::CompileOptions options = read_options(in);
    Source source = read_source(in, paths);
    const script::SharedProgram program =
        in.ok() ? program_for(system, std::move(source), std::move(options)) : nullptr;
    if (!in.require(program != nullptr)) return;
    modules.push_back(&loaded.vm->module_for(program));
  }
  if (!in.ok()) return;
  if (carts_own < count) {
    loaded.program = modules[carts_own]->program;
    loaded.cart.source = loaded.program->source;
    const script::CompileOptions& options = loaded.program->options;
    in.require(options.kind == script::ProgramKind::cart && options.outer_locals.empty());
  } else {
    read_options(in);
    loaded.cart.source = read_source(in, paths);
  }
}

bool is_consistent(const Loaded& loaded) {
  const ConsoleState& console = loaded.console;
  const auto holds_thread = [&](int slot) { return loaded.vm->roots[slot].is(lua::Tag::thread); };
  return console.phase <= Phase::failed && console.clock.valid() && console.menu.valid() &&
         console.controls.valid() && loaded.machine.valid() &&
         (console.save.id.empty() || is_save_id(console.save.id)) &&
         (console.phase == Phase::failed) == loaded.error.has_value() &&
         (console.phase == Phase::failed || holds_thread(root::cart_thread)) &&
         (console.menu.running_item == 0 || holds_thread(root::menu_thread));
}

// Version 1 does not record this. The loop had begun if its frame is past the call that begins it.
bool was_in_main_loop(const Loaded& loaded) {
  const std::optional<script::StackFrame> frame = main_loop_frame(*loaded.vm);
  if (!frame || loaded.console.phase == Phase::finished) return false;
  const script::Operand start_loop{script::Operand::Kind::native,
                                   static_cast<int>(script::Internal::start_loop)};
  const std::span passed = std::span(frame->function().code).first(frame->position());
  return std::any_of(passed.begin(), passed.end(),
                     [&](const script::Instruction& each) { return each.b == start_loop; });
}

bool read_body(Reader& in, System& system, Loaded& loaded) {
  const Paths paths(system.first.name);
  in(loaded.machine, loaded.console, loaded.cart.name, loaded.cart.rom);
  loaded.cart.name = paths.restored(loaded.cart.name);
  for (Breadcrumb& crumb : loaded.console.breadcrumbs) {
    crumb.cart_name = paths.restored(crumb.cart_name);
  }
  if (in.read<bool>()) {
    Error& error = loaded.error.emplace(Error{.kind = Error::Kind::cart});
    in(error.place.file, error.place.line, error.message, error.detail);
  }

  loaded.vm = system.make_vm();
  std::vector<script::Module*> modules;
  read_programs(in, system, paths, loaded, modules);
  if (in.ok()) script::read_snapshot(*loaded.vm, modules, in);
  if (in.version() >= 2) {
    loaded.code_hash = in.read<uint64_t>();
    loaded.saves = read_memory_saves(in, paths, system);
  } else if (in.ok()) {
    loaded.console.clock.run.in_main_loop = was_in_main_loop(loaded);
  }
  return in.ok() && in.at_end() && is_consistent(loaded);
}

// A state holds the cartdata that is bound to RAM even if its host kept that in a file, so a host
// with only memory can have it too.
void restore_saves(Host& host, Loaded& loaded) {
  MemorySaves saves = loaded.saves ? std::move(*loaded.saves) : host.memory_saves();
  const SaveBinding& bound = loaded.console.save;
  if (!bound.id.empty() && bound.stored != SaveData{} &&
      saves.cartdata.size() < MemorySaves::max_cartdata) {
    saves.cartdata.try_emplace(bound.id, bound.stored);
  }
  host.restore_memory_saves(saves);
}

void adopt(System& system, Loaded& loaded) {
  flush_save(system);
  restore_saves(system.host, loaded);
  if (loaded.cart.source.text == system.first.source.text) {
    loaded.cart.name = system.first.name;
    loaded.cart.label = system.first.label;
  }
  loaded.vm->set_observer(system.vm->observer);
  static_cast<ConsoleState&>(system) = std::move(loaded.console);
  system.machine = loaded.machine;
  system.cart = std::move(loaded.cart);
  system.program = std::move(loaded.program);
  system.error = std::move(loaded.error);
  system.vm = std::move(loaded.vm);
  system.samples.clear();
  system.cartdata_at_load.reset();
  if (!system.host.keeps_cartdata_in_memory()) system.cartdata_at_load = cartdata_in_ram(system);
}

}  // namespace

std::vector<uint8_t> write_state(const System& system) {
  const Paths paths(system.first.name);
  ConsoleState console = system;
  for (Breadcrumb& crumb : console.breadcrumbs) crumb.cart_name = paths.stored(crumb.cart_name);

  Writer out;
  out(Header{}, identity_of(system.first), system.machine, console, paths.stored(system.cart.name),
      system.cart.rom, system.error.has_value());
  if (const std::optional<Error>& error = system.error) {
    out(error->place.file, error->place.line, error->message, error->detail);
  }

  const auto& modules = system.vm->modules;
  const auto carts_own = std::find_if(modules.begin(), modules.end(), [&](const auto& module) {
    return module->program == system.program;
  });
  out(static_cast<uint32_t>(modules.size()), static_cast<uint32_t>(carts_own - modules.begin()));
  for (const std::unique_ptr<script::Module>& module : modules) {
    write_program(out, paths, module->program->source, module->program->options);
  }
  if (carts_own == modules.end()) write_program(out, paths, system.cart.source, {});
  script::write_snapshot(*system.vm, out);
  out(code_hash_of(system.first));
  write_memory_saves(out, paths, system);

  std::vector<uint8_t> state = out.finish();
  seal_state(state);
  return state;
}

void seal_state(std::span<uint8_t> state) {
  if (state.size() < header_size) return;
  const std::span<const uint8_t> body = state.subspan(header_size);
  const Header header{.length = static_cast<uint32_t>(body.size()), .checksum = hash(body)};
  std::memcpy(state.data(), &header, header_size);
}

Status read_state(System& system, std::span<const uint8_t> state, StateMatch match) {
  const auto refuse = [](std::string reason) { return Error{.message = std::move(reason)}; };
  const size_t compared = std::min(state.size(), magic.size());
  if (state.empty() || as_text(state.first(compared)) != std::string_view(magic.data(), compared)) {
    return refuse("this is not a cantrip save state");
  }
  Reader outer(state);
  const auto header = outer.read<Header>();
  if (outer.ok() && header.version > state_version) {
    return refuse(concat("the state has format version ", header.version,
                         ", from a newer cantrip; this one reads up to ", state_version));
  }
  if (header.length > Console::max_state_size) {
    return refuse(concat("the state is damaged, or larger than the limit of ",
                         Console::max_state_size >> 20, " MiB"));
  }
  const std::span<const uint8_t> body = outer.take(header.length);
  if (!outer.ok()) return refuse("the state is cut off");
  if (header.version == 0 || hash(body) != header.checksum) {
    return refuse("the state is damaged: its checksum is wrong");
  }

  Reader in(body, header.version);
  const char* const other_cart = "the state is from another cart, or another version of this one";
  const bool is_same_cart = in.read<uint64_t>() == identity_of(system.first);
  if (!is_same_cart && match == StateMatch::code_and_data) return refuse(other_cart);
  const auto loaded = std::make_unique<Loaded>();
  if (!read_body(in, system, *loaded)) {
    return refuse("the state is damaged: its contents make no sense");
  }
  if (!is_same_cart &&
      loaded->code_hash.value_or(code_hash_of(loaded->cart)) != code_hash_of(system.first)) {
    return refuse(other_cart);
  }
  adopt(system, *loaded);
  return {};
}

}  // namespace cantrip::console
