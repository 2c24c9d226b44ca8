"""Each of the animator's commands answers as it does on Linux."""
import codecs
import re

import clips
from programs import MODELS, ROOT, ProgramTest

NUMBER = re.compile(rb"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)")
ENCODINGS = {"utf-8": codecs.BOM_UTF8, "utf-16-le": codecs.BOM_UTF16_LE,
             "utf-16-be": codecs.BOM_UTF16_BE, "utf-32-le": codecs.BOM_UTF32_LE,
             "utf-32-be": codecs.BOM_UTF32_BE}


class Answers(ProgramTest):
    def assert_near(self, *arguments, within):
        """The two C libraries round some sines of floats differently, in the last bit."""
        expected = NUMBER.split(self.linux(*arguments))
        actual = NUMBER.split(self.windows(*arguments))
        self.assertGreater(len(expected), 100)
        self.assertTrue(actual[::2] == expected[::2], "more than numbers differ")
        for one, other in zip(map(float, actual[1::2]), map(float, expected[1::2])):
            self.assertAlmostEqual(one, other, delta=within * max(1, abs(other)))

    def test_play(self):
        self.assert_same("play", "--demo", "--fast", "--scale=3", "--repeat=2")
        self.assert_same("play", "--demo", "--steer", "--scale=1")
        self.put("slash é剣.bvh", clips.capture())
        self.assert_same("play", "slash é剣.bvh", "--fast", "--plot=剣.svg", writes=["剣.svg"])
        self.assert_near("play", "--demo", "--fast", "--json", within=1e-3)

    def test_poses(self):
        for name in ("FBX/huesitos.fbx", "FBX/animation_with_skeleton.fbx",
                     "glTF2/simple_skin/simple_skin.gltf"):
            self.assert_same("poses", MODELS / name, "--hertz=10")
        self.put("slash.bvh", clips.capture())
        self.assert_near("poses", "slash.bvh", within=1e-4)

    def test_calibrate(self):
        self.put("slash é剣.bvh", clips.capture())
        self.assert_same("calibrate", "slash é剣.bvh", "--output=é.json", "--sheet=é.html",
                         "--marks=é.csv", writes=["é.json", "é.json.measured", "é.html", "é.csv"])
        self.assert_same("calibrate", MODELS / "FBX/huesitos.fbx", "--json")

    def test_profile(self):
        profile = ROOT / "tests/fixtures/profile-0.1-hits.json"
        self.assert_same("profile", "check", profile)
        self.assert_same("profile", "compile", profile, "--output=é.bin", writes=["é.bin"])
        self.assert_same("profile", "check", "é.bin", "--json")
        self.assert_same("profile", "check", "als", "--print")

    def test_curve_and_rate(self):
        self.assert_same("curve", "walk", "--scale=10", "--format=csv")
        self.assert_same("rate", "--speed=150", "--scale=10", "--plot=é.svg", writes=["é.svg"])

    def test_a_pipe_keeps_its_bytes(self):
        self.assert_same("curve", "--scale=2", given=b"A \x1a title\r\n0,0.2\r\n150,1\n")

    def test_text_is_read_in_each_encoding(self):
        for encoding, mark in ENCODINGS.items():
            with self.subTest(encoding):
                text = mark + "é剣🗡\n0,0.2\n150,1\n".encode(encoding)
                self.assert_same("curve", "--scale=2", given=text)
                broken = text + "\ud800\n\n".encode(encoding, "surrogatepass")
                self.assert_same("curve", "--scale=2", given=broken, status=1)
