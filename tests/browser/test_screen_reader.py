"""The page, used through its accessibility tree alone."""

from playwright.sync_api import expect

from olgame.storage.pack import load_pack


def test_chapter_1_is_finished_by_roles_and_labels(visitor, url, axe):
    page = visitor().new_page()
    page.goto(url)
    first_link = page.get_by_role("link").first
    expect(first_link).to_have_accessible_name("Play as plain text, for a screen reader")
    first_link.press("Enter")
    log, field = page.get_by_role("log"), page.get_by_role("textbox", name="Your move")
    expect(log).to_contain_text("1.1 You make the weather: 0 stars", timeout=40_000)
    expect(field).to_be_focused()

    def send(text):
        field.fill(text)
        field.press("Enter")

    chapter = [entry for entry in load_pack().entries if entry.number.startswith("1.")]
    for number, entry in enumerate(chapter, 1):
        send("next" if number > 1 else "c")
        expect(log.get_by_role("heading", name=entry.heading.title)).to_have_count(1)
        if number == 1:
            for line in ("7", "1", "v", "u"):
                send(line)
            expect(log.get_by_role("columnheader", name="you can get")).to_be_attached(
                timeout=40_000
            )
        for move in entry.source.exercise.solver.solve(60).moves:
            send(move)
        expect(log.get_by_text("3 of 3 stars")).to_have_count(number, timeout=20_000)
    expect(log).to_contain_text("Chapter complete")
    assert axe(page) == []
    assert page.url.endswith("#1.8")

    page.reload()
    expect(log.get_by_role("heading", name="Prove it")).to_be_attached(timeout=40_000)
    send("list")
    expect(log).to_contain_text("1.8 Prove it: Halving: 3 stars, unaided")
