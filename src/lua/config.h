/* Lua includes this after luaconf.h, as LUA_USER_H. It is C as well as C++. */
#pragma once

#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

/* The order of string keys must not change from run to run. */
#define luai_makeseed(L) 0x2545f491U

/* Room for a ThreadInfo before each thread. */
#undef LUA_EXTRASPACE
#define LUA_EXTRASPACE 16

/* The patches spend from the work budget through these, which heap.cpp defines. Each returns 0 once
 * the budget is overdrawn. */
#ifdef __cplusplus
extern "C" {
#endif
int cantrip_may_pass_string(void* heap);
int cantrip_may_trace_weak_keys(void* heap, unsigned count);
#ifdef __cplusplus
}
#endif
