#include "console/host.h"

namespace cantrip::console {
namespace {

Error lacks(std::string_view what) {
  return {.message = "this player has no " + std::string(what)};
}

}  // namespace

void Host::print(std::string_view /*text*/) {}
void Host::warn(std::string_view /*message*/) {}

Result<cart::Cart> Host::find_cart(const std::string& /*from*/, const std::string& /*name*/) {
  return lacks("other carts");
}

void Host::loaded(const std::string& /*name*/, const Status& /*status*/) {}

Status Host::store_rom(const std::string& /*from*/, const std::string& /*name*/, int /*address*/,
                       std::span<const uint8_t> /*bytes*/) {
  return lacks("place to write carts");
}

Result<std::vector<std::string>> Host::list(const std::string& /*from*/,
                                            const std::string& /*folder*/) {
  return lacks("folders");
}

std::string Host::current_folder(const std::string& /*from*/) { return "/"; }

Result<std::optional<SaveData>> Host::read_save(const std::string& /*id*/) {
  return lacks("saves");
}
Status Host::write_save(const std::string& /*id*/, const SaveData& /*data*/,
                        SaveSlots /*changed*/) {
  return lacks("saves");
}

MemorySaves Host::memory_saves() const { return {}; }
void Host::restore_memory_saves(const MemorySaves& /*saves*/) {}
bool Host::keeps_cartdata_in_memory() const { return false; }

Status Host::write_log(const std::string& /*name*/, std::string_view /*text*/, bool /*overwrite*/) {
  return lacks("place to write files");
}

Status Host::set_clipboard(std::string_view /*text*/) { return lacks("clipboard"); }
std::string Host::clipboard() { return {}; }

Result<int> Host::read_stream(int /*channel*/, std::span<uint8_t> /*bytes*/) {
  return lacks("such stream");
}
Result<int> Host::write_stream(int /*channel*/, std::span<const uint8_t> /*bytes*/) {
  return lacks("such stream");
}
bool Host::stream_has_data(int /*channel*/) { return false; }

Status Host::command(const std::string& /*name*/, const script::PlainValues& /*arguments*/) {
  return lacks("such command");
}

void Host::flipped(const Picture& /*picture*/) {}

Status Host::prompt_command(const std::string& /*name*/, const std::string& /*line*/,
                            cart::Cart& /*cart*/) {
  return lacks("such command");
}

Date Host::date(bool /*local*/) { return {}; }

std::vector<std::string> Host::menu_options() { return {}; }
void Host::change_menu_option(int /*row*/, int /*direction*/) {}

Result<script::PlainValues> Host::serve(const script::PlainValues& /*request*/) {
  return Error{{}, "this host takes no calls"};
}

}  // namespace cantrip::console
