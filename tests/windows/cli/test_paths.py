"""Paths as they are written on Windows."""
import json
import os

import clips
from programs import ProgramTest, on_drive


class Paths(ProgramTest):
    def setUp(self):
        super().setUp()
        self.clip = self.put("my clips/é剣.bvh", clips.capture())

    def calibrated(self, *paths):
        report = json.loads(self.windows("calibrate", *paths, "--json"))
        return [(clip["clip"], clip["file"]) for clip in report]

    def spellings(self):
        return ("my clips\\é剣.bvh", "MY CLIPS/É剣.BVH", ".\\my clips\\..\\my clips\\é剣.bvh",
                "Z:my clips\\é剣.bvh", on_drive(self.clip), "\\\\?\\" + on_drive(self.clip))

    def test_a_clip_is_named_after_its_file_alone(self):
        path = on_drive(self.clip)
        self.assertEqual(self.calibrated(path), [("é剣", path)])

    def test_a_share_is_read_and_written(self):
        host = os.path.join(os.environ["WINEPREFIX"], "dosdevices/unc/studio")
        os.makedirs(host, exist_ok=True)
        share = os.path.join(host, str(os.getpid()))
        os.symlink(self.folder, share)
        self.addCleanup(os.unlink, share)
        top = f"\\\\studio\\{os.getpid()}\\"
        self.windows("calibrate", top + "my clips", "--output", top + "hero.json")
        self.assertIn("é剣".encode(), self.read("hero.json"))

    def test_a_long_path_is_read_and_written(self):
        deep = ["far down " + "é" * 50] * 6
        self.put("/".join(deep + ["a.bvh"]), clips.capture())
        self.windows("calibrate", "\\".join(deep), "--output", "\\".join(deep + ["a.json"]))
        self.assertIn(b"regions", self.read("/".join(deep + ["a.json"])))

    def test_folders_and_wildcards_give_their_clips_in_order(self):
        for name in ("b.bvh", "C.bvh", ".hidden.bvh", "notes.txt"):
            self.put("my clips/" + name, clips.capture())
        expected = [(name, f"my clips\\{name}.bvh") for name in ("C", "b", "é剣")]
        for path in ("my clips", "my clips\\", "my clips\\*.bvh"):
            self.assertEqual(self.calibrated(path), expected)
        self.assertIn("*.glb matches no file", self.windows("calibrate", "*.glb", status=1))

    def test_an_input_is_not_overwritten_by_any_spelling(self):
        os.link(self.clip, self.folder / "link.bvh")
        for path in (*self.spellings(), "link.bvh", "my clips\\é剣.bvh."):
            errors = self.windows("calibrate", "my clips", "--output", path, status=2)
            self.assertIn("would overwrite the clip my clips\\é剣.bvh", errors)

    def test_two_new_outputs_cannot_share_a_name(self):
        self.windows("calibrate", "my clips", "--output=é.json", "--marks=.\\É.JSON", status=2)

    def test_an_output_is_replaced_with_nothing_left_over(self):
        self.put("out/é.txt", b"old")
        self.windows("curve", "walk", "--scale=2", "--output=out\\é.txt")
        self.assertEqual(self.read("out/é.txt"), self.linux("curve", "walk", "--scale=2"))
        self.assertEqual(os.listdir(self.folder / "out"), ["é.txt"])

    def test_an_output_may_be_a_device(self):
        self.windows("calibrate", "my clips", "--output=NUL")
        self.assertEqual(os.listdir(self.folder), ["my clips"])

    def test_a_gltf_finds_its_buffer_below_it_and_nowhere_else(self):
        for uri in ("k%C3%A9ys/剣 1.bin", "kéys\\剣 1.bin"):
            gltf, keys = clips.gltf_with_keys_at(uri)
            self.put("my clips/a.gltf", gltf)
            self.put("my clips/kéys/剣 1.bin", keys)
            self.assertIn(b"time,bone", self.windows("poses", "my clips\\a.gltf"))
        outside = self.put("outside.bin", keys)
        for uri in ("..\\outside.bin", "../outside.bin", "\\\\?\\" + on_drive(outside), "NUL"):
            self.put("my clips/a.gltf", clips.gltf_with_keys_at(uri)[0])
            self.assertIn('buffer "', self.windows("poses", "my clips\\a.gltf", status=1))

    def test_errors_name_the_file(self):
        for arguments, message in (
                (["play", "my clips\\剣.glb"], "my clips\\剣.glb: cannot open it: No such file"),
                (["poses", "my clips"], "my clips: cannot open it: Is a directory"),
                (["poses", "*.bvh"], "*.bvh: cannot open it: Windows allows none of"),
                (["profile", "check", "é\\hero"], "é\\hero: cannot open it: No such file"),
                (["rate", "--speed=1", "--plot=剣\\a.svg"], "cannot write 剣\\a.svg: No such file")):
            self.assertIn(message, self.windows(*arguments, status=1))
