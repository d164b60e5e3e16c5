"""The main path of Play and of published pages in Firefox and WebKit, through WebDriver."""

import contextlib
import datetime
import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import wordlace
from clue_cases import PUZZLE
from programs import find
from published import MADE, static_host

# Selenium's driver for WebKitGTK uses an argument that Selenium has deprecated.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


@contextlib.contextmanager
def firefox(_home):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox-esr", "/usr/bin/firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(find("geckodriver", "geckodriver, on conda-forge"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextlib.contextmanager
def webkit(home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find("MiniBrowser", "webkit2gtk-driver", "/usr/lib/*/*/MiniBrowser")
    options.add_argument("--automation")
    program = find("WebKitWebDriver", "webkit2gtk-driver")
    # WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
    command = [find("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
            own["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
            service = webdriver.WebKitGTKService(program, env=os.environ | own)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        with request.param(tmp_path_factory.mktemp("browser")) as driver:
            driver.set_window_size(1000, 760)
            yield driver


def element(driver, selector):
    return driver.find_element("css selector", selector)


def wait_for(driver, selector, text):
    def has_text(_):
        found = element(driver, selector)
        return text in (found.get_property("value") or found.get_property("innerText"))

    waiting = WebDriverWait(driver, 30, 0.05, [StaleElementReferenceException])
    waiting.until(has_text, f"{selector} lacks {text}")


def play_board(driver, puzzle):
    """Drag the first word, take a hint, reload, type the second, and open the review."""
    first, second = puzzle.reference
    wait_for(driver, "#message", "Use every letter")
    drag = ActionChains(driver, duration=0)
    for at, letter in enumerate(first):
        drag.move_to_element(element(driver, f"[data-letter={letter}] .dot"))
        if not at:
            drag.click_and_hold()
    drag.release().perform()
    wait_for(driver, "#word", first)
    element(driver, "#enter").click()
    wait_for(driver, "#chain", first)
    element(driver, "#hint").click()
    wait_for(driver, "#message", "1 more word")
    address = driver.current_url
    driver.get("about:blank")  # In Firefox, WebDriver's refresh would bypass a service worker.
    driver.get(address)
    wait_for(driver, "#chain", first)
    element(driver, "#word").send_keys(second[1:], Keys.ENTER)
    wait_for(driver, "#result-title", "Dead Reckoner")
    element(driver, "#reviewing summary").click()
    wait_for(driver, "#review", second)


def test_play(driver, server):
    driver.get(f"{server.url.rstrip('/')}/play#board={MADE.code}")
    play_board(driver, MADE)


def test_files_from_disk(driver, tmp_path):
    wordlace.publish(tmp_path / "board.html", MADE)
    driver.get((tmp_path / "board.html").as_uri())
    play_board(driver, MADE)
    wordlace.publish(tmp_path / "crossword.html", PUZZLE)
    driver.get((tmp_path / "crossword.html").as_uri())
    wait_for(driver, "h1", PUZZLE.title)
    ActionChains(driver).send_keys("mailborneevenslinestear").perform()
    wait_for(driver, ".solve .message", "Solved in")


def test_a_folder_from_disk_from_a_host_and_offline(driver, tmp_path):
    today = datetime.date.today()
    puzzle = wordlace.daily(today)
    wordlace.publish(tmp_path / "site", MADE, daily=(today, today))
    driver.get((tmp_path / "site" / "index.html").as_uri())
    wait_for(driver, "#about", "par")
    with static_host(tmp_path) as host:
        driver.get(f"{host}/site/")
        wait_for(driver, "#board", puzzle.board.letters[0])
        driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    driver.get("about:blank")
    driver.get(f"{host}/site/#board={MADE.code}")
    play_board(driver, MADE)
    wait_for(driver, "#share", f"{host}/site/#board={MADE.code}")
