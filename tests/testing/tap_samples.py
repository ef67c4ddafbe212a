"""Streams of TAP, with "|" for a line end, and the totals that `cantrip test` gives for each."""

PASSING = {
    "ok|ok 2 - b|1..2": "2 passed, 0 failed",
    "TAP version 13|1..1|ok 1|  ---|  ok: no|  ...": "1 passed, 0 failed",
    "1..2|ok 1 # SKIP no mouse|ok 2 #skip": "0 passed, 0 failed, 2 skipped",
    "1..2|not ok 1 # TODO later|ok 2 # todo": "0 passed, 0 failed, 2 to do",
    "1..0 # SKIP no mouse": "0 passed, 0 failed, 1 skipped",
    "1..1|    1..2|    ok 1|    not ok 2 # TODO|ok 1 - sums": "1 passed, 0 failed",
    "1..1|okay|ok_|not okay|ok 1 # skipper": "1 passed, 0 failed",
}

FAILING = {
    "1..1|ok 1|Bail out! no disk": "1 passed, 1 failed",
    "1..2|ok 1|    Bail out!|ok 2": "1 passed, 1 failed",
    "1..2|ok 1|ok 1": "2 passed, 1 failed",
    "1..2|ok 2|ok 1": "2 passed, 1 failed",
    "ok 1|1..2|ok 2": "2 passed, 1 failed",
    "1..1|ok 1|1..1": "1 passed, 1 failed",
    "1..1|ok 1|ok 2": "2 passed, 1 failed",
    "1..1|TAP version 13|ok 1": "1 passed, 1 failed",
    "1..1|    ok 1": "0 passed, 1 failed",
    "1..1|not ok 1 # SKIP": "0 passed, 1 failed",
    "1..1|not ok 1 # todos": "0 passed, 1 failed",
    "1..1|not ok 1 - a # b # TODO": "0 passed, 1 failed",
    "1..1|not ok 1 - a \\# TODO": "0 passed, 1 failed",
}


def printing(stream: str) -> str:
    """Code that prints a line of the stream in each frame."""
    return f"for line in all(split([[{stream}]],'|',false)) do printh(line) flip() end"
