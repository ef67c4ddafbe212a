#pragma once

#include <string_view>

#include "lang/minify/hints.h"
#include "lang/minify/minify.h"
#include "lang/minify/program.h"

// The steps from a syntax tree to a smaller program. Each is in the file of its name.
namespace cantrip::lang::minifier {

// lower.cpp. The program refers to `code`, which must outlive it.
Program lower(std::string_view code, const Tree& tree, const Hints& hints, bool renames_all);

// survey.cpp finds what the cart as a whole can observe, and so which variables are open.
void survey(Program& program, const MinifyOptions& options);
// Whether the cart loops without waiting for a frame, so that its speed is that of its code.
bool is_paced_by_cycles(Program& program);

// keys.cpp finds the fields whose names matter, and makes them keep those.
void keep_meaningful_keys(Program& program);

// uses.cpp fills in Variable::uses, and start_up.cpp adds what it can prove of globals.
void count_uses(Program& program);
void follow_start_up(Program& program);

// The rewrites need fresh counts. Each returns whether it has changed anything.
bool fold_constants(Program& program);        // constants.cpp
bool simplify_expressions(Program& program);  // simplify.cpp
bool simplify_branches(Program& program);     // branches.cpp
bool remove_unused(Program& program);         // unused.cpp
bool inline_functions(Program& program);      // inline_functions.cpp
bool inline_locals(Program& program);         // inline_locals.cpp

// merge.cpp comes last, because the others are simpler for seeing one assignment at a time.
void merge_assignments(Program& program);

}  // namespace cantrip::lang::minifier
