"""The commands that reach a server, against the sixphased in $TEST_SIXPHASED."""
import json
import os
import re

from programs import ENVIRONMENT, LINUX, ROOT, WINDOWS, ProgramTest

RECORDING = max((ROOT / "tests/fixtures").glob("demo-revision-*.sixrec"),
                key=lambda path: int(path.stem.rpartition("-")[2]))


class Tools(ProgramTest):
    def serve(self, *options):
        """Returns the option that names it."""
        server = self.start([os.environ["TEST_SIXPHASED"]], "--listen=127.0.0.1:0", *options)
        said = next(line for line in server.stderr if b"listening address=" in line)
        return "--server=" + re.search(r"address=(\S+)", said.decode())[1]

    def test_games_are_played_into_a_server(self):
        server = self.serve()
        play = ("play", "--demo", "--fast", "--json")
        self.assertEqual(self.windows(*play, server), self.windows(*play))
        self.assert_same("replay", RECORDING, server)
        report = json.loads(self.windows("load", server, "--characters=4", "--connections=2",
                                         "--hertz=20", "--seconds=0.5", "--json"))
        self.assertEqual((report["ticks_answered"], report["mismatches"]), (20, 0))

    def test_a_running_game_is_seen(self):
        server = self.serve()
        game = self.start(LINUX, "play", "--demo", "--repeat=9", server)
        game.stdout.readline()
        self.assertIn(b"walk and punches", self.windows("sessions", server))
        world = re.search(rb'"world": ?"([^"]+)', self.linux("sessions", server, "--json"))[1]
        self.assertIn(b"left_arm", self.windows("show", world, "1", server))
        self.assertTrue(self.windows("actions", world, server))
        watcher = self.start(WINDOWS, "watch", world, "1", server, "--json")
        self.assertTrue(json.loads(watcher.stdout.readline()))

    def test_a_variable_names_a_file_in_any_letters(self):
        token = b"0123456789abcdef" * 2
        self.put("剣.token", token + b"\r\n")
        server = self.serve("--tokens", self.put("tokens", b"tools tester " + token + b"\n"))
        self.assertIn("token", self.windows("sessions", server, status=1))
        self.finish(self.start(WINDOWS, "sessions", server,
                               env={**ENVIRONMENT, "SIXPHASE_TOKEN_FILE": "剣.token"}))

    def test_what_needs_linux_is_not_offered(self):
        self.assertIn("runs only on Linux", self.windows("replay", RECORDING, status=1))
        self.assertNotIn(b"sixphase inspect", self.windows("--help"))
