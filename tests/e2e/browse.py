#!/usr/bin/env python3
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
"""browse.py PAGE TARGET: clicks the last cell of that row in Chromium, and prints what shows."""
import os
import pathlib
import shutil
import sys

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
             "disable-background-networking", "disable-component-update", "disable-dev-shm-usage",
             "host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE localhost , EXCLUDE 127.0.0.1"):
    options.add_argument("--" + flag)
if os.geteuid() == 0:
    options.add_argument("--no-sandbox")

with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
    browser.get(pathlib.Path(sys.argv[1]).resolve().as_uri())
    print(";".join(th.text for th in browser.find_elements(By.CSS_SELECTOR, "thead th")))
    cell = browser.find_element(By.XPATH, f"//tr[th='{sys.argv[2]}']/td[last()]")
    print("closed:", " ".join(cell.text.split()))
    cell.find_element(By.TAG_NAME, "summary").click()
    for name in ("error", "command"):
        print(f"{name}:", cell.find_element(By.CLASS_NAME, name).text)
    print("foreign elements:", len(browser.find_elements(By.CSS_SELECTOR, "script, i")))
    cell.find_element(By.TAG_NAME, "a").click()
    print("log:", browser.find_element(By.TAG_NAME, "body").text.splitlines()[0])
