"""What the files in deploy/ say about the server, held against the real one and each other."""

import re
import subprocess
import unittest

import kubernetes.client
import yaml

from pool import CONFIGURATION, ROOT, Bench, Server, scrape

DEPLOY = ROOT / "deploy"
LAST_REPLIES_SECONDS = 2
SPARE_MIB = 128


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def server_defaults():
    """Each variable of the server's, with its default if that is a number."""
    flags = re.findall(r"^  --([a-z-]+).*?(?:\(default (\d+)\))?$",
                       run(ROOT / "build/sixphased", "--help"), re.MULTILINE)
    return {"SIXPHASED_" + name.upper().replace("-", "_"): value for name, value in flags}


class Files(unittest.TestCase):
    def test_every_variable_is_one_that_the_server_reads(self):
        text = "".join(path.read_text() for path in DEPLOY.rglob("*") if path.is_file())
        named = set(re.findall(r"SIXPHASED_[A-Z_]+", text))
        self.assertTrue(named)
        self.assertEqual(named - server_defaults().keys(), set())

    def test_systemd_waits_out_a_drain(self):
        unit = (DEPLOY / "systemd/sixphased.service").read_text()
        timeout = int(re.search(r"^TimeoutStopSec=(\d+)$", unit, re.MULTILINE)[1])
        drain = int(server_defaults()["SIXPHASED_DRAIN_SECONDS"])
        self.assertGreater(timeout, drain + LAST_REPLIES_SECONDS)

    def test_every_series_of_an_alert_is_one_that_the_server_exports(self):
        with Bench() as bench:
            exported = scrape(Server(bench, "server").http_port)
        rules = yaml.safe_load((DEPLOY / "prometheus/alerts.yaml").read_text())
        text = " ".join(rule["expr"] for group in rules["groups"] for rule in group["rules"])
        selectors = re.findall(r"\b((?:sixphase|process)_\w+)(?:\{(.*?)\})?", text)
        self.assertTrue(selectors)
        for name, matchers in selectors:
            self.assertRegex(exported, rf"(?m)^{name}[ {{]")
            for label, values in re.findall(r'(\w+)=~?"(.*?)"', matchers):
                for value in values.split("|") if label != "job" else ():
                    self.assertIn(f'\n{name}{{{label}="{value}"}} ', exported)

    def test_the_image_has_every_library_that_the_server_needs(self):
        last_stage = (DEPLOY / "container/Containerfile").read_text().split("\nFROM ")[-1]
        needed = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", ROOT / "build/sixphased"))
        owners = run("dpkg-query", "--search", *(f"*-linux-gnu/{name}" for name in needed))
        # The image is of Debian 12, whose names lack the suffix that 13 gave to some.
        packages = set(re.findall(r"(?m)^([^: ]+?)(?:t64)?:", owners))
        self.assertIn("libuv1", packages)
        self.assertEqual(packages - {"libc6"} - set(last_stage.split()), set())
        self.assertRegex(last_stage, r"(?m)^USER [1-9]\d*:[1-9]\d*$")


def misfits(value, kind, path):
    """Yields what is wrong with a value of a type of Kubernetes' API, as its client knows them."""
    plain = {"str": str, "int": int, "bool": bool, "object": object}
    if kind in plain:
        if not isinstance(value, plain[kind]):
            yield f"{path} is no {kind}"
    elif match := re.fullmatch(r"list\[(.*)\]|dict\(str, (.*)\)", kind):
        for key, item in enumerate(value) if match[1] else value.items():
            yield from misfits(item, match[1] or match[2], f"{path}[{key}]")
    else:
        model = getattr(kubernetes.client, kind)
        names = {key: name for name, key in model.attribute_map.items()}
        try:
            model(**{names[key]: item for key, item in value.items() if key in names})
        except ValueError as missing:
            yield f"{path}: {missing}"
        for key, item in value.items():
            if key in names:
                yield from misfits(item, model.openapi_types[names[key]], f"{path}.{key}")
            elif (kind, key) != ("V1Container", "restartPolicy"):  # newer than Debian's client
                yield f"{path}.{key} is unknown"


class Manifests(unittest.TestCase):
    def setUp(self):
        built = ROOT / "build/deploy/manifests.yaml"
        if not built.exists():
            self.skipTest("kustomize has not built the manifests")
        self.objects = list(yaml.safe_load_all(built.read_text()))
        self.templates = [each["spec"]["template"] for each in self.objects
                          if each["kind"] == "StatefulSet"]
        self.templates += [each["spec"]["template"]["spec"]["template"] for each in self.objects
                           if each["kind"] == "Fleet"]

    def containers(self, name):
        """Each container of that name, with its pod and its variables."""
        found = [(pod, container, {each["name"]: each.get("value") for each in container["env"]})
                 for pod in (template["spec"] for template in self.templates)
                 for container in pod["containers"] + pod.get("initContainers", [])
                 if container["name"] == name]
        self.assertTrue(found)
        return found

    def test_they_fit_the_api_of_kubernetes(self):
        for each in self.objects:
            if each["kind"] != "Fleet":  # of Agones' own, only the pod is checked
                self.assertEqual(list(misfits(each, "V1" + each["kind"], each["kind"])), [])
        for template in self.templates:
            self.assertEqual(list(misfits(template, "V1PodTemplateSpec", "template")), [])

    def test_a_server_has_the_time_to_drain_and_the_memory_for_its_limits(self):
        for pod, container, variables in self.containers("sixphased"):
            settings = {**server_defaults(), **variables}
            drain, memory, buffers = (int(settings["SIXPHASED_" + name]) for name in
                                      ("DRAIN_SECONDS", "MAX_MEMORY_MIB", "MAX_BUFFER_MIB"))
            self.assertGreater(pod["terminationGracePeriodSeconds"], drain + LAST_REPLIES_SECONDS)
            limit = int(container["resources"]["limits"]["memory"].removesuffix("Mi"))
            self.assertGreaterEqual(limit, memory + buffers + SPARE_MIB)

    def test_the_proxy_is_told_of_every_server_in_words_that_it_reads(self):
        [(_, _, variables)] = self.containers("haproxy")
        read = set(re.findall(r'(?:"\$\{?|defined\()(\w+)', CONFIGURATION.read_text()))
        self.assertEqual(variables.keys() - read, {"NAMESPACE"})
        [servers] = [each for each in self.objects if each["kind"] == "StatefulSet"
                     and each["metadata"]["name"] == "sixphased"]
        told = [name for name in variables if re.fullmatch(r"SERVER_\d+", name)]
        self.assertEqual(len(told), servers["spec"]["replicas"])
