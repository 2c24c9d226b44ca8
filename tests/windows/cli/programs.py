"""sixphase and sixphase.exe, from $TEST_SIXPHASE and $TEST_SIXPHASE_EXE, and a test of both."""
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[3]
MODELS = pathlib.Path("/usr/share/assimp/models")
LINUX = [os.environ["TEST_SIXPHASE"]]
WINDOWS = ["wine", os.environ["TEST_SIXPHASE_EXE"]]
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.startswith(("SIXPHASE", "NO_COLOR"))}
PATIENCE = 120  # seconds


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class ProgramTest(unittest.TestCase):
    """It runs in an empty folder, whose name no code page but UTF-8 can spell."""

    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="sixphase é剣 "))
        self.addCleanup(shutil.rmtree, self.folder)

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def read(self, name):
        return (self.folder / name).read_bytes()

    def start(self, program, *arguments, **streams):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
                   "env": ENVIRONMENT, **streams}
        child = subprocess.Popen([*program, *arguments], cwd=self.folder, **streams)
        self.enterContext(child)
        self.addCleanup(child.kill)
        return child

    def finish(self, child, status=0, given=b""):
        """Returns its output, or after a failure its errors."""
        output, errors = child.communicate(given, PATIENCE)
        self.assertEqual(child.returncode, status, errors.decode())
        return errors.decode() if status else output

    def linux(self, *arguments, **outcome):
        return self.finish(self.start(LINUX, *arguments), **outcome)

    def windows(self, *arguments, **outcome):
        return self.finish(self.start(WINDOWS, *arguments), **outcome)

    def assert_same(self, *arguments, writes=(), **outcome):
        """Both print and write the same bytes."""
        printed = self.linux(*arguments, **outcome)
        written = {name: self.read(name) for name in writes}
        for name in writes:
            (self.folder / name).unlink()
        self.assertTrue(printed or written)
        self.assertEqual(self.windows(*arguments, **outcome), printed)
        for name in writes:
            self.assertEqual(self.read(name), written[name], name)
