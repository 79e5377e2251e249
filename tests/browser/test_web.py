"""The page of `swbench web`, used in Chromium on SwiftShader as a visitor would use it.

`make test-web` runs what CI has the time for, and `make check-web` all of it.
"""

import functools
import http.server
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import jsonschema
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from chromium import start_browser

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))
AWKWARD = "a \"b\" <i>&amp; </script> {{data}} é"
PRESET = {
    "preset_version": 2,
    "workload": {"query_length": 12, "db_size": 30, "gap_open": 11},
    "workloads": {
        "bfs": {"problem": "kronecker", "size": 512},
        "clean": {"size": 64, "iterations": 6, "gain": 0.3},
        "md": {"problem": "lists", "size": 256, "steps": 2},
    },
}
SEARCH, BFS, CLEAN, MD = TASKS = range(4)
THOROUGH = os.environ.get("THOROUGH")
thorough = unittest.skipUnless(THOROUGH, "it is for make check-web")

# Scripts that stand in for what SwiftShader does not do by itself.
SPOIL = """const mapped = GPUBuffer.prototype.getMappedRange;
    GPUBuffer.prototype.getMappedRange = function (offset, size) {
        const words = new Uint32Array(mapped.call(this, offset, size).slice(0));
        if (size >= 100) words[4] ^= 1 << 22;
        return words.buffer;
    };"""
LOSE_DEVICE = """const create = GPUDevice.prototype.createComputePipelineAsync;
    GPUDevice.prototype.createComputePipelineAsync = function (...given) {
        return create.apply(this, given).finally(() => this.destroy());
    };"""
FAULTY_COMMANDS = """const dispatch = GPUComputePassEncoder.prototype.dispatchWorkgroups;
    GPUComputePassEncoder.prototype.dispatchWorkgroups = function () { dispatch.call(this, 1e9); };"""
# The page samples for seconds, and a test has none to spare.
HASTEN = """const now = performance.now.bind(performance);
    performance.now = () => now() * 20;"""
SET_HIDDEN = """Object.defineProperty(document, "hidden", {value: arguments[0], configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));"""


def limit(name, value):
    return f"Object.defineProperty(GPUSupportedLimits.prototype, '{name}', {{value: {value}}});"


def in_workers(script):
    return f"""const Plain = Blob;
        Blob = function (parts, options) {{
            const first = options.type === "text/javascript" ? [{json.dumps("{" + script + "}")}] : [];
            return new Plain([...first, ...parts], options);
        }};"""


def swbench(*words):
    return subprocess.run([BUILD / "swbench", *words], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # Not under /tmp: Ubuntu's Chromium is a snap, which has one of its own.
        cls.folder = Path(tempfile.mkdtemp(dir=BUILD))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        preset, cls.native = cls.folder / "preset.json", cls.folder / "native.json"
        preset.write_text(json.dumps(PRESET))
        swbench("run", "--workload", "all", "--preset", preset, "--backend", "scalar", "--repeats", "1",
                "--counters", "none", "--energy", "none", "-o", cls.native)
        results = json.loads(cls.native.read_text())
        cls.native_records = results["records"]
        for record in cls.native_records:
            record["device"]["name"] = AWKWARD
        cls.native.write_text(json.dumps(results))
        swbench("web", "--preset", preset, "-o", cls.folder / "site", cls.native)
        cls.browser = start_browser(cls.folder, "enable-unsafe-webgpu",
                                    "use-webgpu-adapter=swiftshader",
                                    "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        cls.addClassCleanup(cls.browser.quit)

    def visit(self, script="", address=None):
        added = self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument",
                                             {"source": "{" + script + "}"})
        self.browser.get(address or (self.folder / "site/index.html").as_uri())
        self.browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)
        self.until(lambda: self.text("adapter") != "looking for one")

    def until(self, condition, seconds=180):
        return WebDriverWait(self.browser, seconds, poll_frequency=0.25).until(lambda _: condition())

    def part(self, name):
        return self.browser.find_element(By.ID, name)

    def text(self, name):
        return self.part(name).text

    def start(self, *tasks):
        for i, box in enumerate(self.browser.find_elements(By.CSS_SELECTOR, "#choices input")):
            if box.is_selected() != (i in tasks):
                box.send_keys(Keys.SPACE)
        self.part("run").send_keys(Keys.ENTER)

    def finish(self, seconds=180):
        """Waits for the run's end, and gives the file that it saves."""
        self.until(lambda: self.text("run") == "Run", seconds)
        self.part("save").send_keys(Keys.ENTER)
        saved = self.until(lambda: list(self.folder.glob("swbench-*.json")))[0]
        self.saved = saved.replace(self.folder / "saved.json")
        results = json.loads(self.saved.read_text())
        jsonschema.validate(results, json.loads((ROOT / "results/schema.json").read_text()))
        return results

    def assert_no_rate(self, script, tasks, status, cause):
        self.visit(in_workers(script))
        self.start(*tasks)
        records = self.finish()["records"]
        self.assertEqual([(record["status"], record["rate"]) for record in records],
                         [(status, None)] * len(tasks), self.text("rows"))
        self.assertIn(cause, self.text("rows"))
        self.assertNotIn("verified", self.text("rows"))
        self.assertEqual(self.text("charts"), "")

    def test_every_workload_verifies_and_the_file_is_that_of_a_native_run(self):
        self.visit("" if THOROUGH else in_workers(HASTEN))
        self.assertIn("swiftshader", self.text("adapter").lower())
        self.assertIn("software adapter", self.text("warning"))
        self.start(*TASKS)
        results = self.finish()
        self.assertEqual(self.text("status"), "Done: 4 of 4 verified.", self.text("rows"))
        self.assertTrue(results["runs"][0]["complete"])
        for record, native in zip(results["records"], self.native_records, strict=True):
            for field in ("workload_id", "dataset_id", "work", "score_checksum", "status", "unit"):
                self.assertEqual(record.get(field), native.get(field), field)
            self.assertTrue(record["device"]["is_software"])
            # Both rates are the same work over a time.
            work = record["rate"]["median"] * statistics.median(record["samples"]["wall_s"])
            native_work = native["rate"]["median"] * native["samples"]["wall_s"][0]
            self.assertAlmostEqual(work / native_work, 1, 3)
        report = swbench("report", self.saved, self.native, "--format", "markdown")
        self.assertIn("swiftshader", report)
        swbench("compare", self.saved, self.saved)
        swbench("plot", self.saved, "--figure", "best", "-o", self.folder / "figures")

        self.assertEqual(self.text("rows").count(AWKWARD), 4)
        self.assertEqual(len(self.browser.find_elements(By.CLASS_NAME, "bar")), 8)
        self.check_phone_in_the_dark()

    def check_phone_in_the_dark(self):
        command = self.browser.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride",
                {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True})
        self.addCleanup(command, "Emulation.clearDeviceMetricsOverride", {})
        self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)
        for scheme, is_dark in (("dark", True), ("light", False)):
            command("Emulation.setEmulatedMedia",
                    {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            paper, ink = self.browser.execute_script(
                """const style = getComputedStyle(document.body);
                return [style.backgroundColor, style.color].map((color) => parseInt(color.slice(4)));""")
            self.assertGreater(ink - paper if is_dark else paper - ink, 180)

    def test_a_spoiled_answer_gets_no_rate(self):
        self.assert_no_rate(SPOIL, TASKS if THOROUGH else [CLEAN], "wrong", "Wrong answer")

    @thorough
    def test_a_fault_that_the_verifier_misses_is_caught_by_the_checksum(self):
        checksum, other = self.native_records[SEARCH]["score_checksum"], self.folder / "other.html"
        other.write_text((self.folder / "site/index.html").read_text().replace(checksum, "0" * 16))
        self.visit(address=other.as_uri())
        self.start(SEARCH)
        self.assertEqual(self.finish()["records"][0]["status"], "wrong")
        self.assertIn(f"the checksum is {checksum}", self.text("rows"))

    @thorough
    def test_the_default_page_is_small_and_generates_the_inputs_that_swbench_does(self):
        swbench("web", "-o", self.folder / "default")
        page = self.folder / "default/index.html"
        self.assertLess(page.stat().st_size, 30e6)
        # An input is checked, and its first program looked up, before that is compiled.
        self.visit(in_workers("GPUDevice.prototype.createShaderModule = () => { throw 'so far'; };"),
                   page.as_uri())
        self.start(*range(100))
        self.assertEqual({record["reason"] for record in self.finish()["records"]}, {"so far"})
        published = {record["device"]["name"] for path in ROOT.glob("results/*/*.json")
                     for record in json.loads(path.read_text())["records"]}
        self.assertTrue(any(name in self.text("rows") for name in published))

    def test_a_browser_without_webgpu_is_told(self):
        self.visit("delete Navigator.prototype.gpu;")
        self.assertIn("this browser has no WebGPU", self.text("warning"))
        self.assertFalse(self.part("run").is_displayed())
        self.visit("GPU.prototype.requestAdapter = async () => null;")
        self.assertIn("offers no adapter", self.text("warning"))

    @thorough
    def test_a_limit_that_is_too_small_is_named(self):
        self.assert_no_rate(limit("maxStorageBufferBindingSize", 4096), [CLEAN], "unsupported",
                            "the device's limit is 4096")

    @thorough
    def test_a_lost_device_is_told(self):
        self.assert_no_rate(LOSE_DEVICE, [CLEAN], "crashed", "the browser lost the GPU")

    @thorough
    def test_commands_that_the_browser_refuses_get_no_rate(self):
        self.assert_no_rate(FAULTY_COMMANDS, [CLEAN], "error", "1000000000")

    @thorough
    def test_a_hidden_tab_measures_nothing_until_it_is_shown(self):
        self.visit()
        self.start(SEARCH)
        self.until(lambda: "1 of 1" in self.text("status"))
        self.browser.execute_script(SET_HIDDEN, True)
        self.assertIn("Paused", self.text("status"))
        self.browser.execute_async_script("setTimeout(arguments[0], 5000)")
        self.assertEqual(self.text("rows"), "")
        self.browser.execute_script(SET_HIDDEN, False)
        results = self.finish()
        self.assertEqual([record["status"] for record in results["records"]], ["ok"])
        self.assertEqual(results["schema_version"], 1)

    @thorough
    def test_cancelling_keeps_what_is_done(self):
        self.visit()
        self.start()
        self.assertEqual(self.text("status"), "Choose something to run.")
        self.start(*TASKS)
        self.until(lambda: "2 of 4" in self.text("status"))
        self.part("run").send_keys(Keys.ENTER)
        self.part("machine").send_keys(AWKWARD)
        results = self.finish()
        self.assertEqual(self.text("status"), "Cancelled: 1 of 4 verified.")
        self.assertEqual((len(results["records"]), results["runs"][0]["complete"]), (1, False))
        self.assertEqual(results["runs"][0]["label"], AWKWARD)

    @thorough
    def test_the_least_local_memory_of_webgpu_is_enough(self):
        self.visit(in_workers(limit("maxComputeWorkgroupStorageSize", 16384)))
        self.start(*TASKS)
        self.assertEqual({record["status"] for record in self.finish()["records"]}, {"ok"})

    @thorough
    def test_a_plain_host_is_asked_for_one_file(self):
        asked = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_request(self, *_):
                asked.append(self.path)

        handler = functools.partial(Handler, directory=self.folder / "site")
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                self.visit(address=f"http://127.0.0.1:{server.server_port}/")
                self.start(CLEAN)
                self.assertEqual(self.finish()["records"][0]["status"], "ok")
            finally:
                server.shutdown()
        self.assertEqual(asked, ["/"])


if __name__ == "__main__":
    unittest.main()
