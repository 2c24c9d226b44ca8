"""A console, Ctrl-C, and a reader that leaves."""
import contextlib
import os
import pty
import signal
import termios

import clips
from programs import PATIENCE, WINDOWS, ProgramTest


class Console(ProgramTest):
    def test_a_console_shows_every_letter(self):
        self.put("é剣.bvh", clips.capture())
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        termios.tcsetwinsize(terminal, (50, 100))
        child = self.start(WINDOWS, "play", "é剣.bvh", "--fast", stdin=terminal, stdout=terminal,
                           stderr=terminal, start_new_session=True)
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # which is how a terminal ends
            while part := os.read(screen, 4096):
                shown += part
        self.assertEqual(child.wait(PATIENCE), 0)
        self.assertIn("é剣", shown.decode())
        self.assertRegex(shown.decode(), "[\u2500-\u259f]")

    def start_playing(self):
        child = self.start(WINDOWS, "play", "--demo", "--json", "--repeat=9", bufsize=0)
        self.assertTrue(any(b"STAGE_ONSET" in line for line in child.stdout))
        return child

    def test_ctrl_c_ends_the_open_cycles(self):
        child = self.start_playing()
        child.send_signal(signal.SIGINT)
        rest = self.finish(child)
        self.assertIn(b"END_REASON_CLOSED", rest)
        self.assertLess(rest.count(b"\n"), 300)

    def test_a_reader_that_leaves_ends_the_play_quietly(self):
        child = self.start_playing()
        child.stdout.close()
        self.assertEqual(child.wait(20), 0)
        self.assertEqual(child.stderr.read(), b"")
