#include "devtools/debug/code_map.h"

#include <algorithm>
#include <climits>
#include <set>
#include <tuple>

#include "base/text.h"
#include "devtools/debug/line_diff.h"

namespace cantrip::devtools::debug {
namespace {

// The lines of a text that came from one file.
struct FileLines {
  FileLines(const Source& source, const std::string& file) {
    std::string_view rest = source.text;
    for (int line = 1; !rest.empty(); ++line) {
      const std::string_view text = take_line(rest);
      if (source.place(line).file != file) continue;
      numbers.push_back(line);
      texts.push_back(trim(text));
    }
  }

  std::vector<int> numbers;  // in the whole text
  std::vector<std::string_view> texts;
};

std::set<std::string> files_of(const script::Program& program) {
  std::set<std::string> files;
  if (program.options.kind == script::ProgramKind::prelude) return files;
  for (const Source::Origin& origin : program.source.origins) files.insert(origin.place.file);
  files.erase("");
  return files;
}

}  // namespace

ProgramMap::ProgramMap(const script::SharedProgram& program)
    : owner_(program), program_(*program), columns_(program->source), line_starts_{0, 0} {
  const std::string& text = program_.source.text;
  for (int offset = 0; offset < std::ssize(text); ++offset) {
    if (text[offset] == '\n') line_starts_.push_back(offset + 1);
  }
  line_starts_.push_back(static_cast<int>(text.size()) + 1);
  for (int line = 0; line < std::ssize(line_starts_); ++line) {
    places_.push_back(program_.source.place(std::max(line, 1)));
  }
  if (files_of(program_).empty()) return;
  for (const script::Function& function : program_.functions) find_statements(function);
}

// A jump or a `close` that ends a block has the line of whatever came before it, so it counts only
// if it is all that its statement has, as in `break`.
void ProgramMap::find_statements(const script::Function& function) {
  using script::Opcode;
  std::set<std::tuple<int, int, int>> parts;
  std::set<std::pair<int, int>> begun;
  std::set<int> lines;
  const bool is_top_level = &function == &program_.functions.front();
  for (int position = 0; position < std::ssize(function.code); ++position) {
    const script::Instruction& instruction = function.code[position];
    const auto [begin, end] = function.statements[position];
    const Opcode opcode = instruction.opcode;
    if (instruction.line == 0 || (is_top_level && begin == end)) continue;
    if ((opcode == Opcode::close && begin != end) || opcode == Opcode::iterate_loop) continue;
    if (!begun.emplace(begin, end).second && opcode == Opcode::jump) continue;
    const bool is_loop = opcode == Opcode::for_loop || opcode == Opcode::iterate;
    if (!parts.emplace(begin, end, instruction.line).second && !is_loop) continue;
    statements_[&instruction] = {locate(function, position), lines.insert(instruction.line).second};
  }
}

const Statement* ProgramMap::statement_at(const script::Instruction& instruction) const {
  const auto found = statements_.find(&instruction);
  return found == statements_.end() ? nullptr : &found->second;
}

std::vector<Location> ProgramMap::statements_in(const std::string& file, int first_line,
                                                int last_line) const {
  std::map<std::pair<int, int>, Location> sorted;
  for (const auto& [instruction, statement] : statements_) {
    const Location& at = statement.location;
    if (at.line >= first_line && at.line <= last_line && at.file == file) {
      sorted.try_emplace({at.line, at.column}, at);
    }
  }
  std::vector<Location> locations;
  locations.reserve(sorted.size());
  for (auto& [key, location] : sorted) locations.push_back(std::move(location));
  return locations;
}

Location ProgramMap::locate(const script::Function& function, int position) const {
  const int line =
      std::clamp(function.code[position].line, 1, static_cast<int>(line_starts_.size()) - 2);
  const std::string_view whole(program_.source.text);
  const std::string_view text =
      trim(whole.substr(line_starts_[line], line_starts_[line + 1] - 1 - line_starts_[line]));
  int begin = text.empty() ? line_starts_[line] : static_cast<int>(text.data() - whole.data());
  int end = begin + static_cast<int>(text.size());

  const script::SourceSpan span = function.statements[position];
  if (span.begin != span.end) {
    const int first = std::clamp(span.begin, begin, end);
    end = std::clamp(span.end, first, end);
    begin = first;
  } else if (const size_t keyword = text.rfind("end"); keyword != text.npos) {
    begin += static_cast<int>(keyword);
    end = begin + 3;
  }
  return {places_[line].file, places_[line].line, columns_.position_of(begin).column,
          columns_.position_of(end).column};
}

void ProgramMap::follow(const std::string& file, const Source& newer,
                        const std::string& newer_file) {
  const FileLines old(program_.source, file);
  const FileLines fresh(newer, newer_file);
  if (fresh.texts.empty()) return;
  const std::vector<size_t> indices = follow_lines(old.texts, fresh.texts);
  for (size_t index = 0; index < indices.size(); ++index) {
    places_[old.numbers[index]] = newer.place(fresh.numbers[indices[index]]);
  }
  for (auto& [instruction, statement] : statements_) {
    statement.location.file = places_[instruction->line].file;
    statement.location.line = places_[instruction->line].line;
  }
}

const ProgramMap& CodeMap::add(const script::SharedProgram& program) {
  std::erase_if(maps_, [](const auto& entry) { return !entry.second->is_alive(); });
  std::unique_ptr<ProgramMap>& map = maps_[program.get()];
  if (map != nullptr) return *map;
  map = std::make_unique<ProgramMap>(program);
  if (program->options.kind == script::ProgramKind::snippet) return *map;
  for (const std::string& file : files_of(*program)) {
    if (newest_.try_emplace(real_path(file), File{file, program}).second) ++revision_;
  }
  follow_newest(*map);
  return *map;
}

void CodeMap::set_newest(const script::SharedProgram& program) {
  const int before = revision_;
  add(program);
  for (const std::string& file : files_of(*program)) {
    File& newest = newest_[real_path(file)];
    if (newest.program != program) ++revision_;
    newest = {file, program};
  }
  if (revision_ == before) return;
  // The program may have been taken for an old one, so its map is made again.
  maps_.erase(program.get());
  add(program);
  for (const auto& [address, map] : maps_) follow_newest(*map);
}

bool CodeMap::set_copies(const Copies& copies) {
  if (copies == copies_) return false;
  copies_ = copies;
  ++revision_;
  for (const auto& [address, map] : maps_) follow_newest(*map);
  return true;
}

// Other programs hold only parts of their files.
void CodeMap::follow_newest(ProgramMap& map) {
  if (map.program().options.kind != script::ProgramKind::cart) return;
  for (const std::string& file : files_of(map.program())) {
    const auto copy = copies_.find(real_path(file));
    const bool has_moved = copy != copies_.end() && newest_.contains(copy->second);
    const auto& [name, newest] = newest_[has_moved ? copy->second : real_path(file)];
    if (newest.get() != &map.program() && newest->options.kind == script::ProgramKind::cart) {
      map.follow(file, newest->source, name);
    }
  }
}

Location CodeMap::locate(const script::StackFrame& frame) const {
  return of(frame.program()).locate(frame.function(), frame.position());
}

std::vector<Location> CodeMap::statements_in(const std::string& path, int first_line,
                                             int last_line) {
  const auto file = newest_.find(real_path(path));
  if (file == newest_.end()) return {};
  return of(*file->second.program).statements_in(file->second.name, first_line, last_line);
}

const std::string& CodeMap::real_path(const std::string& path) {
  const auto [entry, is_new] = real_paths_.try_emplace(path);
  if (is_new) entry->second = fs_.real_path(path);
  return entry->second;
}

}  // namespace cantrip::devtools::debug
