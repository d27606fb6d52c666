"""The real program in a pseudo-terminal, and the screen that a person would see."""

import os
import signal
import sys
from time import monotonic

import pexpect
import pyte

from tests.engines.helpers import PROJECT

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ENTER, CTRL_C, CTRL_D = "\r", "\x03", "\x04"
PATIENCE = 60
LAUNCH = "import sys; from gameui.launch import main; sys.exit(main())"


class Terminal:
    def __init__(self, words, rows=24, columns=80, **variables):
        inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
        environment = inherited | {"TERM": "xterm-256color", "PLYSCOPE_COMPILE": "0", "PYTHONUTF8": "1"}
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._child = pexpect.spawn(
            sys.executable,
            ["-c", LAUNCH, *words.split()],
            cwd=PROJECT,
            env=environment | variables,
            dimensions=(rows, columns),
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
        self._child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_details):
        self._child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, keys, *expected):
        """Send keys, and wait until all of these are on the screen."""
        self._child.send(keys)
        deadline = monotonic() + PATIENCE
        while not all(words in self.text for words in expected):
            is_running = self._read()
            assert is_running and monotonic() < deadline, f"{expected} never appeared:\n{self.text}"

    def finish(self, keys=""):
        """The exit status, once it is seen that the terminal was left as it was found."""
        import termios

        self._child.send(keys)
        deadline = monotonic() + PATIENCE
        while self._read():
            assert monotonic() < deadline, self.text
        modes = termios.tcgetattr(self._child.child_fd)[3]
        assert modes & termios.ECHO and modes & termios.ICANON
        assert not self.screen.cursor.hidden and self.screen.cursor.x == 0
        assert "Traceback" not in self.text
        return self._child.wait()

    def _read(self):
        try:
            self._stream.feed(self._child.read_nonblocking(65536, timeout=0.2))
        except pexpect.TIMEOUT:
            pass
        except pexpect.EOF:
            return False
        return True
