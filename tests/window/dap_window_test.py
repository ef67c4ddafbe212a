"""The game's window under `cantrip dap`, with real keys and clicks."""

import json
import queue
import threading

from support.program import TIME_LIMIT, wait_for
from support.virtual_display import DISPLAY_SIDE, SIDE, WindowTest

RED, GREEN = 0xFF004D, 0x00E436

GAME = """x=0
function _update()
 if (btnp(4)) x+=8 dset(0,x)
end
function _draw()
 cls(1)
 rectfill(x,60,x+7,67,8)
 circfill(100,20,5,7)
end
cartdata("dap")
"""


class Debugging(WindowTest):
    def setUp(self):
        super().setUp()
        self.process = self.start("dap", "--data-dir", self.data, "--width", DISPLAY_SIDE)
        self.messages = queue.Queue()
        threading.Thread(target=self.read_messages, daemon=True).start()
        self.ask("initialize", adapterID="cantrip")
        self.cart = self.write("game.lua", GAME)
        self.ask("launch", program=str(self.cart))
        self.ask("configurationDone")
        self.wait_for_square(0, RED)
        self.window = self.xdotool("search", "--pid", str(self.process.pid)).split()[-1]
        self.xdotool("windowfocus", "--sync", self.window)

    def read_messages(self):
        stream = self.process.stdout.buffer
        while header := stream.readline():
            stream.readline()
            self.messages.put(json.loads(stream.read(int(header.split(b":")[1]))))

    def next_message(self, key, name):
        while (message := self.messages.get(timeout=TIME_LIMIT)).get(key) != name:
            pass
        return message

    def ask(self, command, **arguments):
        body = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments})
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}")
        self.process.stdin.flush()
        response = self.next_message("command", command)
        self.assertTrue(response["success"], response)
        return response.get("body")

    def event(self, name):
        return self.next_message("event", name).get("body")

    def wait_for_square(self, x, colour):
        wait_for("the square", lambda: self.picture()[64 * SIDE + x] == colour)

    def test_play_save_stop_and_click(self):
        self.xdotool("key", "F10", "F1", "ctrl+e", "z")
        self.wait_for_square(8, RED)
        self.write("game.lua", GAME.replace("67,8)", "67,11)"))
        self.wait_for_square(8, GREEN)

        self.xdotool("key", "F6")
        self.assertEqual(self.event("stopped")["reason"], "pause")
        scale = DISPLAY_SIDE // SIDE
        self.xdotool("mousemove", str(100 * scale), str(20 * scale), "click", "1")
        self.event("continued")
        self.event("stopped")
        self.assertEqual(self.ask("stackTrace", threadId=1)["stackFrames"][0]["line"], 8)
        # The screen is half drawn: it has the square, but not yet the circle.
        wait_for("no circle", lambda: self.picture()[20 * SIDE + 100] == self.picture()[0])
        self.wait_for_square(8, GREEN)

    def test_closing_the_window_ends_the_run_and_keeps_its_saves(self):
        self.xdotool("key", "z")
        self.wait_for_square(8, RED)
        self.xdotool("key", "ctrl+q")
        self.assertEqual(self.event("exited"), {"exitCode": 0})
        self.event("terminated")
        self.ask("disconnect")
        self.assertEqual(self.process.wait(TIME_LIMIT), 0)
        self.write("read.lua", 'cartdata("dap") printh(dget(0))')
        self.assertEqual(self.headless("read.lua", "--data-dir", self.data).stdout, "8\n")

    def test_the_window_closes_when_the_editor_has_gone(self):
        self.process.stdin.close()
        self.assertEqual(self.process.wait(TIME_LIMIT), 0)
