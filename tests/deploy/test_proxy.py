"""What deploy/haproxy/haproxy.cfg promises, tried on a real pool."""

import collections
import json
import unittest
from pathlib import Path

from pool import PATIENCE, ROOT, Bench, Pool, wait_until

# Versions of HAProxy hash differently, so there are enough for any fair hash to use every server.
# A comma parts the values of most headers, and the last names differ only in their 255th byte.
NAMED = [f"arena-{n}" for n in range(20)]
NAMED += [f"eu, {n}" for n in range(2)] + ["x" * 254 + str(n) for n in range(2)]
LOAD_WORLDS = 4


class InPlainText(unittest.TestCase):
    protected = False

    def setUp(self):
        bench = self.enterContext(Bench())
        self.addCleanup(lambda: (ROOT / f"build/deploy/{self.id()}.log").write_text(bench.logs()))
        self.pool = pool = Pool(bench, self.protected)
        variables = dict(pool.as_game)
        if self.protected:
            variables["GAME_CA_PEM"] = Path(variables["SIXPHASE_CA"]).read_text()
        bench.start("game", [ROOT / "build/deploy/game", pool.proxies[0].address, *NAMED],
                    variables)
        self.settle(len(NAMED))  # on a busy machine, so many handshakes would delay the load's own
        wait_until(lambda: all(proxy.has_copied_its_peers_table() for proxy in pool.proxies),
                   "the proxies have each other's tables")
        self.load = pool.play("load", "load", "--characters", "24", "--hertz", "30",
                              "--connections", str(LOAD_WORLDS), "--seconds", "600")
        self.homes = self.settle(len(NAMED) + LOAD_WORLDS)

    def survey(self):
        """Asks each server itself, and lists the worlds that are being played with their server."""
        return [(world["name"], server)
                for server in self.pool.servers if server.process.poll() is None
                for world in self.pool.ask(server, "sessions", "--all")["worlds"]
                if world["session_count"] and int(world["ticks"]) > 3]

    def settle(self, count):
        """Waits until so many worlds are played, each on one server, and returns where."""
        def places():
            found = self.survey()
            return len(found) == len(dict(found)) == count and dict(found)
        return wait_until(places, f"{count} worlds are being played")

    def assert_the_tools_find_every_named_world(self):
        games_proxy, other_proxy = self.pool.proxies
        for world in NAMED:
            session = self.pool.ask(games_proxy, "show", world, "1")
            self.assertEqual(session and session["world"], world)
            wait_until(lambda: self.pool.ask(other_proxy, "show", world, "1"),
                       f"the other proxy finds {world}")

    def stop_load(self):
        """It has stopped by itself if all of its worlds were cut off."""
        self.load.terminate()
        return json.loads(self.load.communicate(timeout=PATIENCE)[0])

    def test_worlds_spread_and_a_rolling_restart_loses_no_tick(self):
        shares = collections.Counter(self.homes[world] for world in NAMED)
        for server in self.pool.servers:
            self.assertGreaterEqual(shares[server], len(NAMED) / 12, server.name)
        self.assert_the_tools_find_every_named_world()

        for server in self.pool.servers:
            server.process.terminate()
            self.assertEqual(server.process.wait(PATIENCE), 0)
            self.settle(len(self.homes))
            server.start()
            self.pool.wait_for_servers()
            self.assert_the_tools_find_every_named_world()

        report = self.stop_load()
        faults = {key: report[key]
                  for key in ("ticks_lost", "disconnects", "refusals", "mismatches") if report[key]}
        self.assertEqual(faults, {})
        self.assertTrue(report["interrupted"], "the load ended before the restarts did")
        self.assertEqual(report["ticks_answered"], report["ticks_sent"])
        self.assertGreater(report["responses"], 0)

    def test_a_killed_servers_worlds_move_and_no_others(self):
        victim = self.pool.servers[1]
        orphans = {world for world, home in self.homes.items() if home is victim}
        given_up = orphans - set(NAMED)  # the load counts a cut-off as a fault, and leaves
        self.assertTrue(orphans - given_up)
        victim.process.kill()
        victim.process.wait()

        places = self.settle(len(self.homes) - len(given_up))
        moved = {world for world, place in places.items() if place is not self.homes[world]}
        self.assertEqual(moved, orphans - given_up)
        self.assert_the_tools_find_every_named_world()

        victim.start()
        self.pool.wait_for_servers()
        self.assertEqual(self.settle(len(places)), places)
        self.assert_the_tools_find_every_named_world()
        self.assertEqual(self.stop_load()["disconnects"], len(given_up))


class WithTlsAndTokens(InPlainText):
    protected = True
