"""The page, in headless Chromium."""

import shutil
from dataclasses import replace

import pytest
from marked_text import marked

from antecede.display.html import render_page
from antecede.document import Candidate, Document, Entity, Mention

STORY = marked("[Ada|1] met [[her|1@0.9] brother|2]. [He|2@0.62] thanked [her|1].", id="story")
HOSTILE = '</script><img src=x onerror="window.hit=1"><!--&amp;'


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, which must then raise no error and fetch nothing."""
    page = browser.new_page(offline=True)
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.endswith("page.html") or problems.append(request.url))

    def call(content):
        (tmp_path / "page.html").write_text(content, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield call
    page.close()
    assert not problems


def lit(page):
    return page.locator(".m.lit").all_text_contents()


def test_hover_and_focus_light_a_chain(show):
    page = show(render_page([STORY]))
    assert page.locator("nav b").all_text_contents()[0] == "Ada"
    plain = page.locator("[data-m='0']").evaluate("node => getComputedStyle(node).backgroundColor")
    page.hover("[data-m='2']")
    assert lit(page) == ["Ada", "her", "her"]
    assert page.locator("[data-m='0']").evaluate("node => getComputedStyle(node).backgroundColor") != plain
    page.hover("nav [data-e='2']")
    assert lit(page) == ["her brother", "He"]
    page.hover("h1")
    assert lit(page) == []
    page.keyboard.press("Tab")
    assert lit(page) == ["Ada", "her", "her"]


def test_a_click_or_the_keyboard_shows_the_reasons(show):
    candidates = (Candidate(STORY.links[1].antecedent, 0.62, (("gender", 0.5),)), Candidate(None, 0.1))
    link = replace(STORY.links[1], rule="nearest subject", candidates=candidates)
    page = show(render_page([replace(STORY, links=(STORY.links[0], link))]))
    page.click("[data-m='3']")
    details = page.inner_text(".details")
    for words in ("Linked to her brother", "62% sure", "nearest subject", "gender 0.5", "(nothing earlier)"):
        assert words in details
    assert page.inner_text(".antecedent") == "her brother"
    page.focus("[data-m='0']")
    page.keyboard.press("ArrowRight")
    assert "90% sure" in page.inner_text(".details")
    page.keyboard.press("Escape")
    assert page.locator(".chosen").count() == 0


def test_nested_mentions_lie_visibly_inside_each_other(show):
    page = show(render_page([STORY]))
    outer, inner = (page.locator(f"[data-m='{number}']").bounding_box() for number in (1, 2))
    assert outer["y"] + 2 <= inner["y"] <= inner["y"] + inner["height"] <= outer["y"] + outer["height"] - 2


def test_a_key_shows_the_errors(show):
    response = marked("[Ada|1] met her [brother|2]. [He|1] thanked [her|2].", id="story")
    page = show(render_page([response], [STORY]))
    found = {
        kind: page.locator(f".m.{kind}").all_text_contents()
        for kind in ("missed", "spurious", "merged", "split")
    }
    assert found == {
        "missed": ["her brother", "her"],
        "spurious": ["brother"],
        "merged": ["He"],
        "split": ["her"],
    }
    assert "exact match, without singletons" in page.inner_text("header")
    page.click("[data-error=merged]")
    assert "The key keeps this apart from “Ada”" in page.inner_text(".details")


def test_markup_stays_text(show):
    document = marked(f"[{HOSTILE}|1] and [it|1]", id=HOSTILE)
    entity = replace(document.entities[0], name=HOSTILE, type=HOSTILE)
    link = replace(document.links[0], rule=HOSTILE, candidates=(Candidate(None, 1, ((HOSTILE, 1),)),))
    page = show(render_page([replace(document, entities=(entity,), links=(link,))]))
    page.click("[data-m='1']")
    assert page.text_content("article > div") == document.text
    assert page.text_content(".details").count(HOSTILE) == 4
    assert page.text_content("h1") == page.text_content("nav b") == HOSTILE
    assert (page.locator("img").count(), page.evaluate("window.hit")) == (0, None)


def test_crossing_mentions_and_long_texts_keep_every_character(show):
    text = "word \ud800 " * 3000
    spans = [(0, 11), (7, 18), (2900, 9000)]
    page = show(render_page([Document(text, entities=tuple(Entity((Mention(*span),)) for span in spans))]))
    text = text.replace("\ud800", "\ufffd")
    assert page.locator("article > div").count() > 3
    assert "".join(page.locator("article > div").all_text_contents()) == text
    for number, (start, end) in enumerate(spans):
        assert "".join(page.locator(f"[data-m='{number}']").all_text_contents()) == text[start:end]


def test_the_end_of_a_long_document_can_be_reached_and_used(show):
    document = marked(
        "".join(f"[Ada|{n % 300}] sang and [she|{n % 300}] left the room.\n\n" for n in range(3000))
    )
    page = show(render_page([document]))
    page.focus("[data-m='0']")
    page.keyboard.press("ArrowLeft")
    assert "20 of 20" in page.inner_text(".details")
    page.wait_for_timeout(200)  # the blocks on the way take their true height
    assert 0 <= page.locator(".chosen").bounding_box()["y"] < page.viewport_size["height"]
    assert len(lit(page)) == 20


def test_each_document_lights_its_own_chains(show):
    page = show(render_page([STORY, STORY]))
    page.locator("[data-m='3']").last.click()
    assert page.locator("section").first.locator(".lit").count() == 0
    assert "62% sure" in page.locator(".details").last.inner_text()


def test_a_notebook_gets_the_same_view(show):
    frame = show(f"<meta charset=utf-8>{STORY._repr_html_()}").frame_locator("iframe")
    frame.locator("[data-m='3']").click()
    assert "62% sure" in frame.locator(".details").inner_text()
