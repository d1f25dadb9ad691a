"""Starts the Chromium on PATH, or else Playwright's own."""

from shutil import which


def launch(playwright, **options):
    # The headless shell opens a page in a third of the time.
    program = which("chromium-headless-shell") or which("chromium")
    return playwright.chromium.launch(executable_path=program, **options)
