"""Times studio.html from its opening until a project's code takes keys, in Chromium.

Usage: PYTHONPATH=tests python3 tests/web/start_up_benchmark.py build/studio.html
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from chromium import Chromium

ROUNDS = 5
# The browser is busy for this many seconds after it starts or closes a tab, whatever the page.
SETTLING = 2

# It goes through the welcome as quickly as a user could, and notes when the editor has the focus.
WATCH = """
addEventListener("focusin", ({ target }) => {
  if (target.id === "start-tutorial") setTimeout(() => target.click());
  if (target.matches(".cm-content")) requestAnimationFrame(() => setTimeout(() => (window.ready ??= performance.now())));
});
"""


def main(page: Path) -> None:
    times = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = Chromium(Path(folder))
        for _ in range(ROUNDS):
            browser.begin_visitor(downloads=Path(folder))
            browser.before_page(WATCH)
            time.sleep(SETTLING)
            browser.visit(page, ready="window.ready")
            times.append(round(browser.evaluate("ready")))
            browser.end_visitor()
        browser.close()
    print(f"{page.stat().st_size} bytes; ready to type in {statistics.median(times)} ms, the median of {times}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
