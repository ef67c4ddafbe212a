-- The test API as the language server shows it in *_test.lua files. api.lua defines it.

-- Names the cart that this file tests.
function cart(path, options) end

-- Declares a test, which gets a fresh console.
function test(name, body) end

-- Runs the function before every test of the file.
function before_each(body) end

-- Sets how many seconds of the cart's time a test may take.
function set_budget(seconds) end

-- Runs frames.
function frames(count) end

-- Runs frames until the function returns true.
function frames_until(condition, limit) end

-- Presses buttons: "left", "right", "up", "down", "o", "x", "p1:left", "key:a"...
function hold(...) end

-- Lets go of these buttons, or of all.
function release(...) end

-- Runs one frame with the buttons down and one with them up.
function tap(...) end

-- Moves the pointer.
function move_mouse(x, y) end

-- Moves the pointer and taps a mouse button.
function click(x, y, button) end

-- Turns the mouse wheel, for the next frame.
function scroll_wheel(amount) end

-- Types text, for the next frame.
function type_text(text) end

-- Plays an input script to its last line.
function play_input(path) end

-- Expects equal values, comparing tables by content. Given one value, expects it to be true.
function expect(found, expected, note) end

-- Expects a number to be close to another.
function expect_near(found, expected, tolerance) end

-- Expects the table to have these fields, whatever else it has.
function expect_fields(table, fields) end

-- Expects the function to fail, with the text in its message.
function expect_error(body, text) end

-- Expects the screen to equal NAME.png, which `cantrip test --update` writes.
function expect_screen(name) end

-- Expects this music pattern to be playing; -1 for none.
function expect_music(pattern) end

-- Expects the cart to have played this sound.
function expect_sfx(sound) end

-- Expects the cart not to have played this sound, or any.
function expect_no_sfx(sound) end

-- Expects the cart to have written the text with printh.
function expect_printed(text) end

-- Expects no frame to have used more CPU; 1 is a whole frame.
function expect_cpu(limit) end
