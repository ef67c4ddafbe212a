/* cantrip's C API: a console that runs PICO-8 carts, for ports, bots and training environments.
 *
 *     cantrip_console* console = cantrip_create();
 *     if (!cantrip_load(console, "game.p8", bytes, size)) puts(cantrip_error(console));
 *     cantrip_set_buttons(console, 0, CANTRIP_RIGHT | CANTRIP_O);
 *     cantrip_step(console);
 *     show(cantrip_pixels(console));
 *     cantrip_destroy(console);
 *
 * A console touches no file and reads no clock. Given the same cart, seed, input and answers from
 * its callbacks, it makes the same pictures and samples on every run and every platform.
 *
 * Consoles share nothing, so each thread can run its own. One console must not be used by two
 * threads at once, nor from within its own callbacks.
 *
 * Text is UTF-8. The console copies what it is given. Pointers must not be null unless that is
 * said. Later releases only add to this header: nothing in it will change or go. */
#ifndef CANTRIP_H
#define CANTRIP_H

/* NOLINTBEGIN(modernize-*): this is C99. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CANTRIP_EXPORT
#define CANTRIP_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
  CANTRIP_WIDTH = 128,
  CANTRIP_HEIGHT = 128,
  CANTRIP_COLORS = 32,
  CANTRIP_STEPS_PER_SECOND = 60,
  CANTRIP_SAMPLE_RATE = 22050,
  CANTRIP_PLAYERS = 8,
  CANTRIP_RAM_SIZE = 0x10000,
  CANTRIP_SAVE_SIZE = 256
};

typedef struct cantrip_console cantrip_console;

/* The library's release, such as "1.0.0". */
CANTRIP_EXPORT const char* cantrip_version(void);

/* ---- Starting ---- */

/* A console with no cart. Until it has one its picture is black, its RAM is zeros and steps do
 * nothing. */
CANTRIP_EXPORT cantrip_console* cantrip_create(void);
/* Passes changed cartdata to the save callback first. `console` may be null. */
CANTRIP_EXPORT void cantrip_destroy(cantrip_console* console);

/* These two count from the next cantrip_load(). The seed is 0 unless set, and acts as if the cart
 * began with srand(seed / 65536); the parameter is what the cart reads as stat(6). */
CANTRIP_EXPORT void cantrip_set_seed(cantrip_console* console, uint32_t seed);
CANTRIP_EXPORT void cantrip_set_parameter(cantrip_console* console, const char* text);

/* Powers on with a cart in any format: .p8, .p8.png, .p8.rom or a .lua listing. The last part of
 * `name` is what messages and other carts call it, and its extension marks the last two formats.
 * None of the cart's code runs yet. If the bytes are no cart or have a syntax error, returns false
 * and leaves the console as it was. */
CANTRIP_EXPORT bool cantrip_load(cantrip_console* console, const char* name, const void* bytes,
                                 size_t size);
/* As the pause menu's "reset cart". For an exact new start, load the cart or a state again. */
CANTRIP_EXPORT void cantrip_restart(cantrip_console* console);

/* Why a cart or a state has just been refused or else, in CANTRIP_FAILED, why the cart
 * failed: "file:line: message", perhaps with more lines. Empty otherwise. Valid until the next call
 * of this function. */
CANTRIP_EXPORT const char* cantrip_error(cantrip_console* console);

/* ---- Running ---- */

typedef enum cantrip_phase { /* NOLINT(readability-identifier-naming) */
                             CANTRIP_NO_CART = 0,
                             CANTRIP_RUNNING = 1,
                             CANTRIP_PAUSED = 2,    /* in the pause menu */
                             CANTRIP_FINISHED = 3,  /* its code ended, and it has no callbacks */
                             CANTRIP_STOPPED = 4,   /* by stop() */
                             CANTRIP_SHUT_DOWN = 5, /* by extcmd("shutdown") or the pause menu */
                             CANTRIP_FAILED = 6     /* see cantrip_error() */
} cantrip_phase;

/* Advances a sixtieth of a second. Returns in bounded time whatever the cart does. */
CANTRIP_EXPORT cantrip_phase cantrip_step(cantrip_console* console);
CANTRIP_EXPORT cantrip_phase cantrip_get_phase(const cantrip_console* console);
/* Frames begun since power-on. A frame is two steps at 30 frames a second and one at 60. */
CANTRIP_EXPORT int64_t cantrip_frame(const cantrip_console* console);
/* Frames a second that the cart aims at, or 0 if there is no cart. */
CANTRIP_EXPORT int cantrip_frame_rate(const cantrip_console* console);

/* ---- Input. Buttons, keys and the pointer stay as they are set; states do not change them. ----
 */

enum {
  CANTRIP_LEFT = 1,
  CANTRIP_RIGHT = 2,
  CANTRIP_UP = 4,
  CANTRIP_DOWN = 8,
  CANTRIP_O = 16,
  CANTRIP_X = 32,
  CANTRIP_PAUSE = 64
};
enum { CANTRIP_MOUSE_LEFT = 1, CANTRIP_MOUSE_RIGHT = 2, CANTRIP_MOUSE_MIDDLE = 4 };

/* All the buttons that a player, 0 to 7, holds. Other players are ignored. */
CANTRIP_EXPORT void cantrip_set_buttons(cantrip_console* console, int player, unsigned buttons);
/* The pointer in screen pixels, and all the mouse buttons that are held. */
CANTRIP_EXPORT void cantrip_set_mouse(cantrip_console* console, int x, int y, unsigned buttons);
/* Raw movement and turns of the wheel (up is positive), which add up until the next step. */
CANTRIP_EXPORT void cantrip_move_mouse(cantrip_console* console, int dx, int dy, int wheel);
/* A key for stat(28), by its USB HID (SDL) scancode, 0 to 255. Other codes are ignored. */
CANTRIP_EXPORT void cantrip_set_key(cantrip_console* console, int scancode, bool held);
/* Text for stat(31), delivered by the next step. Enter is "\r" and Backspace is "\b". */
CANTRIP_EXPORT void cantrip_type(cantrip_console* console, const char* text);

/* ---- Output. Pixels and samples are valid until the next step, load or restart. ---- */

/* The picture as shown, row by row: a byte for each pixel, which indexes cantrip_palette(). */
CANTRIP_EXPORT const uint8_t* cantrip_pixels(const cantrip_console* console);
/* CANTRIP_COLORS entries of 0xRRGGBB. Carts call the second sixteen 128 to 143. */
CANTRIP_EXPORT const uint32_t* cantrip_palette(void);
/* The mono sound of the last step. Sets `count` to 367 or 368, or to 0 if there is no cart. */
CANTRIP_EXPORT const int16_t* cantrip_samples(const cantrip_console* console, size_t* count);

/* ---- Memory. Addresses wrap, and are physical: remapping at 0x5f54 does not move them. ---- */

CANTRIP_EXPORT void cantrip_peek(cantrip_console* console, unsigned address, void* bytes,
                                 size_t size);
CANTRIP_EXPORT void cantrip_poke(cantrip_console* console, unsigned address, const void* bytes,
                                 size_t size);

/* ---- States ---- */

/* A state holds the whole console but for its callbacks, with the saves that are in memory, and
 * opens on any platform and in later releases. Returns its bytes, valid until the next call of this
 * function, and sets `size`. That is 0 if there is no cart. */
CANTRIP_EXPORT const void* cantrip_save_state(cantrip_console* console, size_t* size);
/* The cart that the state came from must be loaded. A state that is damaged, from another cart or
 * from a newer release is refused: the result is false and the console is as it was. */
CANTRIP_EXPORT bool cantrip_load_state(cantrip_console* console, const void* bytes, size_t size);

/* ---- Callbacks. Each may be null, as it is at first, and is passed `user`. ---- */

/* `text` is not terminated, and holds whatever control characters the cart put in it. */
typedef void cantrip_text_fn(void* user, const char* text, size_t size);

/* What the cart passes to printh(), with its newline. */
CANTRIP_EXPORT void cantrip_on_print(cantrip_console* console, cantrip_text_fn* print, void* user);
/* A message about something that the cart asked for and did not get. */
CANTRIP_EXPORT void cantrip_on_warning(cantrip_console* console, cantrip_text_fn* warn, void* user);

/* Returns the bytes of a file and sets `size`, or returns null if there is no such file. The bytes
 * must last until the next callback, or until the API call that led here returns. */
typedef const void* cantrip_read_file_fn(void* user, const char* path, size_t* size);

/* The files that #include, load() and reload() name. `path` is relative to the folder of the cart
 * given to cantrip_load() and has forward slashes. It never leaves that folder, though it is for
 * you to beware of links. What cstore() writes stays in memory until the next cantrip_load(). */
CANTRIP_EXPORT void cantrip_on_read_file(cantrip_console* console, cantrip_read_file_fn* read,
                                         void* user);

/* `data` has CANTRIP_SAVE_SIZE bytes. `id` is safe as a file name. Reading returns false if nothing
 * has been saved under `id`, and writing returns false if it failed. */
typedef bool cantrip_read_save_fn(void* user, const char* id, uint8_t* data);
typedef bool cantrip_write_save_fn(void* user, const char* id, const uint8_t* data);

/* The saves of cartdata(). Changes are written about once a second, and when the cart is replaced.
 * A save is read again before it is written, and keeps the numbers that the cart has not changed.
 * Without these callbacks, saves stay in memory until the next cantrip_load(). */
CANTRIP_EXPORT void cantrip_on_saves(cantrip_console* console, cantrip_read_save_fn* read,
                                     cantrip_write_save_fn* write, void* user);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
