#pragma once

#include <map>
#include <string>
#include <vector>

#include "devtools/dap/client.h"
#include "devtools/dap/sources.h"
#include "devtools/debug/debugger.h"

namespace cantrip::devtools::dap {

// All that the client has asked to stop at. It may ask before the launch, when there is no debugger
// yet, so the requests are kept here, under ids of the adapter's own.
class Breakpoints {
 public:
  Breakpoints(Client& client, Sources& sources) : client_(client), sources_(sources) {}

  // Hands all that is set to a debugger, or lets go of it for null.
  void attach(Debugger* debugger);
  // Tells the client of each breakpoint that has moved, or has become active or inactive.
  void refresh();

  // Each answers the request of that name.
  Result<Json> set_breakpoints(Arguments& arguments);
  Result<Json> set_data_breakpoints(Arguments& arguments);
  Result<Json> set_exception_breakpoints(Arguments& arguments);
  Result<Json> breakpoint_locations(Arguments& arguments);
  // Returns the answer to `dataBreakpointInfo`.
  Json offer(const Result<debug::Target>& target);

  // Returns the client's ids for some of the debugger's.
  std::vector<int> client_ids(const std::vector<int>& ids) const;
  bool has_any_on_lines() const;

 private:
  struct Entry {
    debug::Breakpoint breakpoint;
    int id = 0;
    int debugger_id = 0;
    Json reported;
  };

  // Stores the status of each entry, and returns the entries whose status has changed.
  std::vector<const Entry*> update(const std::string& file, std::vector<Entry>& entries);
  Json describe(const Entry& entry, const debug::BreakpointStatus& status);

  Client& client_;
  Sources& sources_;
  Debugger* debugger_ = nullptr;
  int last_id_ = 0;
  std::map<std::string, std::vector<Entry>> on_lines_;  // by file
  std::vector<Entry> on_data_;
  std::vector<debug::Target> offered_;  // a `dataId` is an index of this list
  debug::Filters filters_;
};

}  // namespace cantrip::devtools::dap
