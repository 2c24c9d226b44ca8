"""The server as Python's grpcio sees it. tests/stock/run starts this."""

import os
import pathlib
import queue
import sys
import unittest

import grpc
from grpc import StatusCode
from sixphase.v1 import analyzer_pb2, command_pb2, inspector_pb2

CA = os.environ["STOCK_CA"]
GAME = os.environ["STOCK_GAME_TOKEN"]
TOOLS = os.environ["STOCK_TOOLS_TOKEN"]
PATIENCE = 30  # seconds

OPENING = analyzer_pb2.Tick(
    profiles=[{"name": "arm", "regions": [{"name": "arm", "points": [{"bone": "hand"}]}]}],
    commands=[{"character": 7, "open": {"profile": "arm", "name": "Zoë"}}])


def bearer(token):
    return [("authorization", f"Bearer {token}")] if token else []


class StockClient(unittest.TestCase):
    def setUp(self):
        if CA:
            trust = grpc.ssl_channel_credentials(pathlib.Path(CA).read_bytes())
            self.channel = grpc.secure_channel(sys.argv[1], trust)
        else:
            self.channel = grpc.insecure_channel(sys.argv[1])
        self.addCleanup(self.channel.close)
        self.ticks = queue.Queue()
        self.addCleanup(self.ticks.put, None)

    def stream(self, token=GAME, timeout=PATIENCE, encode=analyzer_pb2.Tick.SerializeToString,
               **options):
        method = self.channel.stream_stream("/sixphase.v1.Analyzer/Stream", encode,
                                            analyzer_pb2.TickReply.FromString)
        return method(iter(self.ticks.get, None), timeout=timeout,
                      metadata=[("sixphase-world", "python"), *bearer(token)], **options)

    def ask(self, path, request=b"", token=TOOLS):
        method = self.channel.unary_unary(path)
        return method.future(request, timeout=PATIENCE, metadata=bearer(token))

    def test_each_tick_gets_its_reply_in_order(self):
        replies = self.stream()
        for sequence in range(1, 301):
            self.ticks.put(analyzer_pb2.Tick(sequence=sequence))
        self.ticks.put(None)
        self.assertEqual([reply.sequence for reply in replies], list(range(1, 301)))
        self.assertEqual(replies.code(), StatusCode.OK)

    def test_the_inspector_shows_an_open_session(self):
        replies = self.stream()
        self.ticks.put(OPENING)
        self.assertEqual(list(next(replies).refusals), [])
        key = inspector_pb2.SessionKey(world="python", character=7).SerializeToString()
        answer = self.ask("/sixphase.v1.Inspector/GetSession", key).result()
        self.assertEqual(inspector_pb2.Session.FromString(answer).name, "Zoë")

    def test_parts_and_groups_are_read_as_this_library_reads_them(self):
        group = b"\x7b\x08\x09\x73\x74\x7c"
        parts = [{"open": {"name": "lost"}}, {"close": {}}, {"open": {"profile": "arm"}},
                 {"character": 8}, {"open": {"name": "Zoë"}}]
        command = group.join(command_pb2.Command(**part).SerializeToString() for part in parts)
        tick = OPENING.SerializeToString() + group + b"\x1a" + bytes([len(command)]) + command
        wanted = analyzer_pb2.Tick.FromString(tick).commands[-1]
        replies = self.stream(encode=bytes)
        self.ticks.put(tick)
        self.assertEqual(list(next(replies).refusals), [])
        key = inspector_pb2.SessionKey(world="python", character=8).SerializeToString()
        answer = self.ask("/sixphase.v1.Inspector/GetSession", group + key).result()
        session = inspector_pb2.Session.FromString(answer)
        self.assertEqual((session.profile, session.name), (wanted.open.profile, wanted.open.name))

    def test_health_needs_no_token(self):
        serving = b"\x08\x01"
        self.assertEqual(self.ask("/grpc.health.v1.Health/Check", token="").result(), serving)

    def test_reflection_lists_the_services(self):
        list_services = b"\x3a\x00"
        for version in ("v1", "v1alpha"):
            method = self.channel.stream_stream(
                f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo")
            [answer] = method(iter([list_services]), timeout=PATIENCE, metadata=bearer(TOOLS))
            self.assertIn(b"sixphase.v1.Analyzer", answer)

    def test_an_oversized_tick_is_told_the_limit(self):
        replies = self.stream()
        self.ticks.put(analyzer_pb2.Tick(profiles=[{"name": "x" * 5_000_000}]))
        self.assertEqual(replies.code(), StatusCode.RESOURCE_EXHAUSTED)
        self.assertIn("limit of 4194304 bytes", replies.details())

    def test_an_unknown_method_is_named(self):
        call = self.ask("/sixphase.v1.Analyzer/100%")
        self.assertEqual(call.code(), StatusCode.UNIMPLEMENTED)
        self.assertIn("/sixphase.v1.Analyzer/100%", call.details())

    def test_compression_is_refused(self):
        self.assertEqual(self.stream(compression=grpc.Compression.Gzip).code(),
                         StatusCode.UNIMPLEMENTED)

    def test_a_deadline_ends_an_idle_stream(self):
        self.assertEqual(self.stream(timeout=0.2).code(), StatusCode.DEADLINE_EXCEEDED)

    @unittest.skipUnless(GAME, "the server has no tokens")
    def test_a_stream_needs_a_game_token(self):
        self.assertEqual(self.stream(token="").code(), StatusCode.UNAUTHENTICATED)
        self.assertEqual(self.stream(token=TOOLS).code(), StatusCode.PERMISSION_DENIED)


if __name__ == "__main__":
    passed = unittest.main(argv=sys.argv[:1], exit=False).result.wasSuccessful()
    sys.stderr.flush()
    os._exit(0 if passed else 1)  # grpcio can hang while the interpreter shuts down
