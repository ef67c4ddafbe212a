#include "devtools/language/workspace.h"

#include <algorithm>
#include <deque>

#include "cart/cart_file.h"
#include "session/platform/paths.h"
#include "session/sandbox.h"

namespace cantrip::devtools::language {
namespace {

// The root can be as large as the user's home, so the search beneath it is bounded.
constexpr int max_names_searched = 5000;

bool is_program(const std::string& path) {
  return cart::format_from_name(path) == cart::CartFormat::p8 || is_test_file(path);
}

// Lists the carts and tests in `folder` and in those above it, and then those beneath `root`.
std::vector<std::string> find_programs(session::FileSystem& fs, std::string folder,
                                       const std::string& root) {
  std::vector<std::string> paths;
  for (std::string below; folder != below; folder = session::folder_of(below = folder)) {
    for (const std::string& name : fs.list(folder)) {
      if (is_program(name)) paths.push_back(fs.real_path(session::join_path(folder, name)));
    }
  }
  int names_left = max_names_searched;
  for (std::deque folders{root}; !folders.empty() && names_left > 0; folders.pop_front()) {
    for (const std::string& name : fs.list(folders.front())) {
      if (name.starts_with('.') || names_left-- <= 0) continue;
      std::string path = session::join_path(folders.front(), name);
      if (is_program(name)) {
        paths.push_back(fs.real_path(path));
      } else if (fs.kind(path) == session::FileKind::folder) {
        folders.push_back(std::move(path));
      }
    }
  }
  return paths;
}

}  // namespace

std::string Workspace::main_program_of(const std::string& file) {
  if (is_program(file)) return file;
  for (const std::string& program : programs_near(file)) {
    if (holds(program, file)) return program;
  }
  return file;
}

std::vector<std::string> Workspace::programs_of(const std::string& file) {
  std::vector<std::string> programs{main_program_of(file)};
  for (const std::string& program : programs_near(file)) {
    if (program != programs.front() && holds(program, file)) programs.push_back(program);
  }
  return programs;
}

bool Workspace::is_shared(const std::string& file) {
  const std::vector<std::string>& programs = programs_near(file);
  return std::count_if(programs.begin(), programs.end(), [&](const std::string& program) {
           return !is_test_file(program) && holds(program, file);
         }) > 1;
}

std::shared_ptr<const Analysis> Workspace::analysis(const std::string& program) {
  std::shared_ptr<const Analysis>& analysis = analyses_[program];
  if (analysis == nullptr || !documents_.are_current(analysis->program().versions)) {
    analysis.reset();
    analysis = std::make_shared<Analysis>(load(program));
  }
  return analysis;
}

void Workspace::forget_folders() {
  programs_near_.clear();
  analyses_.clear();
}

const std::vector<std::string>& Workspace::programs_near(const std::string& file) {
  const auto [entry, is_new] = programs_near_.try_emplace(session::folder_of(file));
  std::vector<std::string>& programs = entry->second;
  if (!is_new) return programs;

  session::FileSystem& fs = documents_.fs();
  programs = find_programs(fs, entry->first, session::Sandbox(fs, file, root_).root());
  for (const std::string& path : documents_.open_paths()) {
    if (is_program(path)) programs.push_back(path);
  }
  std::set<std::string> seen;
  std::erase_if(programs, [&](const std::string& path) { return !seen.insert(path).second; });
  std::stable_partition(programs.begin(), programs.end(), [](const std::string& path) {
    return !cart::cart_stem(path).ends_with("_test");
  });
  return programs;
}

bool Workspace::holds(const std::string& program, const std::string& file) {
  const auto known = members_.find(program);
  if (known == members_.end() || !documents_.are_current(known->second.includers)) load(program);
  return members_[program].files.contains(file);
}

Program Workspace::load(const std::string& program) {
  Program loaded = load_program(documents_, program, root_);
  Members& members = members_[program] = {loaded.includers};
  for (const auto& [file, version] : loaded.versions) members.files.insert(file);
  return loaded;
}

}  // namespace cantrip::devtools::language
