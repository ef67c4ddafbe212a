#pragma once

#include <string>

namespace cantrip::devtools {

// The flags of `cantrip test` that bear on which tests run, and how.
struct TestOptions {
  std::string filter;
  int shard = 0;  // from 0
  int shard_count = 1;
  int jobs = 1;

  std::string root;
  bool update = false;
  int budget_seconds = 300;  // of virtual time, for each test
  std::string runner;
  int runner_seconds = 30;  // of real time, for each cart
};

}  // namespace cantrip::devtools
