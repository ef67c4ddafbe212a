#pragma once

#include "devtools/lsp/server.h"
#include "session/platform/terminal.h"

namespace cantrip::devtools::lsp {

// Serves standard input and output until the client exits or the input ends.
void serve(Server& server, session::Terminal& terminal);

}  // namespace cantrip::devtools::lsp
