#pragma once

#include <functional>
#include <string>

#include "studio/files/question.h"

// What the window asks in order to make a cart, and to save and export the one in its editors.
namespace cantrip::studio {

Question file_menu(Shell& shell);
// Asks for a name, saves the cart under it, and then calls `then` if that is given.
Question ask_to_save_as(Shell& shell, Question::Action then = {});
// Asks whether to save or discard unsaved work, and then calls `then`.
Question ask_to_leave(Shell& shell, const Question::Action& then);
// Asks for a name, makes a cart of that name from the template, and opens its code.
Question ask_to_create(Shell& shell, const std::string& template_name);

}  // namespace cantrip::studio
