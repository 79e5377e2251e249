"""The report, used in Chromium as a reader would use it. `make test-browser` runs this."""

import base64
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from selenium.webdriver.common.by import By

from chromium import start_browser

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))
AWKWARD = "a_b \"e\" 'f' <i>&amp; 5%s </script> {é}"
PHONE, LAPTOP, DESK = 390, 1280, 1920
SCREEN_HEIGHT = 800


def output_of(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def made_up_results(queries):
    return json.loads(output_of(
        "jq", "-n", "--argjson", "machines", "2", "--argjson", "queries", str(queries),
        "-f", ROOT / "tests/support/made-up-results.jq"))


def usual_results():
    """Names as long as real ones, and CPUs that ran different numbers of threads."""
    results = made_up_results(4)
    for number, run in enumerate(results["runs"]):
        run["host"]["cpu"] = f"Made-Up Processor {number}"
    for record in results["records"]:
        kind = "Example Graphics" if record["device"]["type"] == "gpu" else "Made-Up Processor"
        record["device"]["name"] = f"{kind} {record['run'][-1]}"
    results["records"] = [record for record in results["records"]
                          if record.get("work_group", 256) == 256
                          and (record["run"] == "run-0" or record.get("threads", 1) <= 2)]
    return results


def awkward_results():
    """Two machines with long names. One GPU crashed, and one CPU's name looks like markup."""
    results = made_up_results(2)
    results["runs"][0]["host"]["cpu"] = AWKWARD
    for record in results["records"]:
        if record["device"]["id"] == "gpu-1":
            record.update(status="crashed", gcups=None)
    return results


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # Not under /tmp: Ubuntu's Chromium is a snap, which has one of its own.
        cls.folder = Path(tempfile.mkdtemp(dir=BUILD))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        for name, results in (("made-up", awkward_results()), ("usual", usual_results())):
            path = cls.folder / f"{name}.json"
            path.write_text(json.dumps(results))
            output_of(BUILD / "swbench", "report", path, "-o", path.with_suffix(".html"))
        paths = output_of(BUILD / "swbench", "plot", cls.folder / "made-up.json",
                          "-o", cls.folder / "all")
        cls.figure_count = len(paths.splitlines())
        cls.browser = start_browser(cls.folder, "disable-gpu")
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def resize(self, width):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": SCREEN_HEIGHT, "deviceScaleFactor": 1, "mobile": False})

    def open(self, name, width=LAPTOP, scheme="light"):
        self.resize(width)
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.browser.get((self.folder / f"{name}.html").as_uri())

    def ask(self, expression, *arguments):
        return self.browser.execute_script(f"""
            const all = (selector, root = document) => [...root.querySelectorAll(selector)];
            const shown = (selector, root) => all(selector, root).filter((e) => e.offsetParent);
            return {expression};""", *arguments)

    def wait_for_frames(self):
        self.ask("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def unfold(self, summary):
        fold = self.browser.find_element(By.XPATH, f"//details[starts-with(summary, '{summary}')]")
        fold.find_element(By.TAG_NAME, "summary").click()
        self.wait_for_frames()
        return fold

    def saved(self, name):
        path = self.folder / name
        deadline = time.monotonic() + 60
        while not (path.exists() and path.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.1)
        return path.read_bytes()

    def test_it_stands_alone_and_keeps_names_as_text(self):
        self.open("made-up")
        self.assertIn(AWKWARD, self.ask("all('td').map((cell) => cell.textContent)"))
        self.assertEqual(self.ask("all('i').length"), 0)
        self.assertEqual(self.ask("performance.getEntriesByType('resource').length"), 0)
        loaded = self.ask("shown('img').filter((image) => image.naturalWidth).length")
        self.assertEqual(loaded, self.figure_count)
        self.assertEqual(self.ask("all('nav a').map((a) => all(a.hash)[0].textContent)"), [
            "Findings", "Figures", "Tables", "Failures and skips", "Machines", "Method"])

    def test_the_first_screen_has_the_winner_the_lead_and_the_ranks(self):
        for width, parts in ((LAPTOP, ".headline, .caution, table"), (PHONE, ".headline")):
            self.open("usual", width)
            text = self.ask("all(arguments[0]).filter((e) => e.getBoundingClientRect().bottom"
                            " < innerHeight).map((e) => e.innerText).join()", parts)
            self.assertRegex(text, r"Fastest: Example Graphics 0.*Runner-up: .*The lead is [\d.]+×")
            if width == LAPTOP:
                self.assertIn("different numbers of threads", text)
                self.assertRegex(text, r"(?s)1\tExample.*\n2\t.*\n3\t")

    def test_columns_sort_with_empty_cells_last(self):
        self.open("made-up")
        button = self.browser.find_element(By.XPATH, "//th/button[. = 'GCUPS']")
        for expected in (["4,474", "632", "581", "–"], ["581", "632", "4,474", "–"]):
            button.click()
            self.assertEqual(self.ask(
                "all('tbody tr', all('table')[0]).map((row) => row.cells[2].textContent)"),
                expected)

    def test_no_cell_leaves_the_window_as_it_changes_width(self):
        self.open("made-up", DESK)
        self.ask("all('details').forEach((fold) => fold.open = true)")
        for width in (DESK, LAPTOP, 768, PHONE, DESK):
            with self.subTest(width=width):
                self.resize(width)
                self.wait_for_frames()
                self.assertEqual(self.ask(
                    "shown('td, th, img').filter((e) => e.getBoundingClientRect().right"
                    " > document.documentElement.clientWidth).length"), 0)
                self.assertEqual(self.ask("all('.cards').length") > 0, width < LAPTOP)

    def test_a_phone_shows_a_device_with_its_rate(self):
        self.open("made-up", PHONE)
        row = self.unfold("Every measured").find_element(By.CSS_SELECTOR, "tbody tr")
        self.assertLess(row.rect["width"], PHONE)
        self.assertLess(row.rect["height"], SCREEN_HEIGHT / 4)
        self.assertIn("Example Graphics", row.text)
        self.assertEqual(self.ask(
            "getComputedStyle(all('[data-title=GCUPS]', arguments[0])[0], '::before').content",
            row), '"GCUPS: "')

    def test_the_long_table_filters_and_keeps_its_header_in_view(self):
        self.open("made-up")
        fold = self.unfold("Every measured")
        self.ask("all('tbody tr', arguments[0])[60].scrollIntoView({block: 'center'})", fold)
        self.assertEqual(self.ask("all('th', arguments[0])[0].getBoundingClientRect().top", fold), 0)

        fold.find_element(By.TAG_NAME, "input").send_keys("PARASAIL 1500")
        rows = self.ask("shown('tbody tr', arguments[0]).map((row) => row.innerText)", fold)
        self.assertEqual(len(rows), 2)
        for row in rows:
            self.assertRegex(row, "parasail.*1,500")
        self.assertRegex(fold.find_element(By.TAG_NAME, "output").text, r"^2 of \d+ rows")

    def test_type_in_figures_can_be_read_on_a_phone(self):
        self.open("made-up", PHONE)
        images = self.ask("shown('img').map((image) => [decodeURIComponent(image.src), image.width])")
        self.assertEqual(len(images), self.figure_count)
        for svg, width in images:
            scale = width / float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
            smallest = min(map(float, re.findall(r'font-size="([\d.]+)"', svg)))
            self.assertGreaterEqual(smallest * scale, 10)

    def test_figures_take_the_colour_of_the_page(self):
        corners = """Promise.all(shown('img').map(async (image) => {
            await image.decode();
            const canvas = new OffscreenCanvas(100, 100).getContext('2d');
            canvas.drawImage(image, 0, 0, image.width, image.height);
            return `rgb(${canvas.getImageData(2, 2, 1, 1).data.slice(0, 3).join(', ')})`;
        }))"""
        for width, scheme, colour in ((LAPTOP, "light", "rgb(255, 255, 255)"),
                                      (DESK, "dark", "rgb(20, 24, 29)"),
                                      (PHONE, "dark", "rgb(20, 24, 29)")):
            with self.subTest(width=width, scheme=scheme):
                self.open("made-up", width, scheme)
                self.assertEqual(self.ask("getComputedStyle(document.body).backgroundColor"), colour)
                self.assertEqual(self.ask(corners), [colour] * self.figure_count)

    def test_a_figure_is_saved_as_plot_draws_it_even_from_a_dark_phone(self):
        self.open("made-up", PHONE, "dark")
        for link in self.browser.find_elements(By.CSS_SELECTOR, "[data-name=best] figcaption *"):
            link.click()
        output_of(BUILD / "swbench", "plot", self.folder / "made-up.json", "--figure", "best",
                  "-o", self.folder / "drawn")
        self.assertEqual(self.saved("best.svg"), self.saved("drawn/best.svg"))
        png = self.saved("best.png")
        self.assertEqual(png[1:4], b"PNG")
        self.assertEqual(struct.unpack(">I", png[16:20]), (2016,))
        self.assertGreater(len(png), 50_000)  # a blank one is a third of that

    def test_print_has_every_table_whole_and_strands_no_heading(self):
        self.open("usual", scheme="dark")
        headings = self.ask("all('h2, h3, summary').map((heading) => heading.textContent)")
        last_cells = self.ask("all('tr > :last-child').map((cell) => cell.textContent)")
        pdf = self.folder / "page.pdf"
        pdf.write_bytes(base64.b64decode(
            self.browser.execute_cdp_cmd("Page.printToPDF", {})["data"]))
        text = output_of("pdftotext", "-raw", pdf, "-")

        printed = "".join(text.split())
        self.assertEqual([c for c in last_cells if "".join(c.split()) not in printed], [])
        pages = text.split("\f")[:-1]
        self.assertGreater(sum("work-group 256" in page for page in pages), 1)
        for page in pages:
            last_line = page.splitlines()[-1]
            self.assertNotIn(last_line, headings)
            if "work-group 256" in page:  # the long table's header is on each of its pages
                self.assertIn("Settled", page)
        self.assertEqual(self.ask("all('details[open]').length"), 0)


if __name__ == "__main__":
    unittest.main()
