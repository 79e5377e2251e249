"""Starts the browser that the tests of pages drive."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def start_browser(downloads, *flags):
    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-background-networking", "disable-component-update",
                 "disable-sync", *flags):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                            {"behavior": "allow", "downloadPath": str(downloads)})
    return browser
