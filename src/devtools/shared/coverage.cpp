#include "devtools/shared/coverage.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "cart/cart_file.h"
#include "console/console.h"
#include "devtools/shared/program_records.h"
#include "script/observer.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

size_t count_reached(const Coverage::Lines& lines) {
  return std::count_if(lines.begin(), lines.end(),
                       [](const auto& line) { return line.second > 0; });
}

// How often each instruction of a program has run.
struct InstructionCounts {
  explicit InstructionCounts(script::SharedProgram counted) : program(std::move(counted)) {
    for (const script::Function& function : program->functions) {
      counts.emplace_back(function.code.size());
    }
  }

  // A line has run as often as its busiest instruction.
  Coverage::Lines by_line() const {
    Coverage::Lines lines;
    for (size_t function = 0; function < counts.size(); ++function) {
      const std::vector<script::Instruction>& code = program->functions[function].code;
      // The last instruction is skipped. It is the return that `end` stands for, which often cannot
      // be reached.
      for (size_t index = 0; index + 1 < code.size(); ++index) {
        const int line = code[index].line;
        if (line != 0) lines[line] = std::max(lines[line], counts[function][index]);
      }
    }
    return lines;
  }

  script::SharedProgram program;
  std::vector<std::vector<int64_t>> counts;  // by function
};

}  // namespace

void Coverage::add(const Files& files) {
  const std::lock_guard lock(mutex_);
  for (const auto& [file, lines] : files) {
    Lines& totals = files_[file];
    for (const auto& [line, count] : lines) totals[line] += count;
  }
}

void Coverage::ignore(const std::string& file) {
  const std::lock_guard lock(mutex_);
  ignored_.insert(file);
}

// Returns the counts by real path, since one file may have been reached by several paths. cantrip's
// own Lua is in no file, and is left out.
Coverage::Files Coverage::written_by_user() const {
  const std::lock_guard lock(mutex_);
  Files found;
  for (const auto& [file, lines] : files_) {
    if (ignored_.contains(file) || fs_.kind(file) != session::FileKind::file) continue;
    Lines& totals = found[fs_.real_path(file)];
    for (const auto& [line, count] : lines) totals[line] += count;
  }
  return found;
}

std::string Coverage::summary() const {
  size_t reached = 0;
  size_t total = 0;
  for (const auto& [file, lines] : written_by_user()) {
    reached += count_reached(lines);
    total += lines.size();
  }
  return session::format_text("{} of {} lines ({}%)", reached, total,
                              total == 0 ? 100 : 100 * reached / total);
}

std::string Coverage::lcov() const {
  std::string text;
  for (const auto& [file, lines] : written_by_user()) {
    const std::optional<cart::CartFormat> format = cart::format_from_name(file);
    if (format == cart::CartFormat::png || format == cart::CartFormat::rom) continue;
    text += concat("TN:\nSF:", file, '\n');
    for (const auto& [line, count] : lines) text += concat("DA:", line, ',', count, '\n');
    text += concat("LF:", lines.size(), "\nLH:", count_reached(lines), "\nend_of_record\n");
  }
  return text;
}

class CoverageRecorder::Counter : public script::Observer {
 public:
  void loaded(const script::SharedProgram& program) override {
    programs_.add(program);
    last_program_ = nullptr;
  }

  bool watches(const script::Program& program, const script::Function& /*function*/,
               int /*position*/) const override {
    return program.options.kind != script::ProgramKind::prelude;
  }

  bool executing(const script::Program& program, const script::Function& function,
                 const script::Instruction& instruction, script::StackFrame /*frame*/) override {
    if (std::exchange(last_program_, &program) != &program) last_record_ = programs_.find(program);
    std::vector<int64_t>& counts = last_record_->counts[&function - program.functions.data()];
    ++counts[&instruction - function.code.data()];
    return true;
  }

  Coverage::Files by_file() const {
    Coverage::Files files;
    for (const InstructionCounts& record : programs_.all()) {
      for (const auto& [line, count] : record.by_line()) {
        const Place place = record.program->source.place(line);
        files[place.file][place.line] += count;
      }
    }
    return files;
  }

 private:
  ProgramRecords<InstructionCounts> programs_;
  const script::Program* last_program_ = nullptr;
  InstructionCounts* last_record_ = nullptr;
};

CoverageRecorder::CoverageRecorder(console::Console& console, Coverage* coverage)
    : console_(console), coverage_(coverage) {
  if (coverage == nullptr) return;
  counter_ = std::make_unique<Counter>();
  console.set_observer(counter_.get());
}

CoverageRecorder::~CoverageRecorder() {
  if (coverage_ == nullptr) return;
  console_.set_observer(nullptr);
  coverage_->add(counter_->by_file());
}

}  // namespace cantrip::devtools
