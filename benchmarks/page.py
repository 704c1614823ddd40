"""How quickly a page opens and answers in headless Chromium, and a picture of it.

antecede resolve NOVEL --output novel.html
python benchmarks/page.py novel.html [--screenshot FILE]
"""

import argparse
import shutil
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

# Each action is timed until the frame that shows it has been drawn.
TIMED = """async action => {
    const start = performance.now();
    new Function(action)();
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""
HOVER = "document.querySelector('nav button%s').dispatchEvent(new MouseEvent('mouseover', {bubbles: true}))"
ACTIONS = {
    "light the longest chain": HOVER % "",
    "light another": HOVER % ":nth-child(2)",
    "jump to the middle": "scrollTo(0, document.body.scrollHeight / 2)",
    "scroll a screen": "scrollBy(0, innerHeight)",
    "go to a mention and show its reasons": "document.querySelector('nav button').click()",
    "go to the next": "document.querySelector('nav button').click()",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--screenshot", type=Path, help="only take a picture, with a pronoun chosen")
    arguments = parser.parse_args()
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1100, "height": 560}, device_scale_factor=1.5, offline=True
        )
        start = time.perf_counter()
        page.goto(arguments.page.resolve().as_uri())
        page.evaluate(TIMED, "")
        if arguments.screenshot:
            page.locator("[data-kind=pronoun]").nth(2).click()
            page.screenshot(path=arguments.screenshot)
            return
        print(f"open: {time.perf_counter() - start:.2f} s")
        for name, action in ACTIONS.items():
            print(f"{name}: {page.evaluate(TIMED, action):.0f} ms")
        mentions = page.evaluate("document.querySelectorAll('.m[tabindex]').length")
        print(f"{arguments.page.stat().st_size / 1e6:.1f} MB, {mentions:,} mentions")


if __name__ == "__main__":
    main()
