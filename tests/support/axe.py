"""Checks a page, and the frames in it, against axe-core's rules."""

from importlib.resources import files

SOURCE = (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
# A frame is a page in its own right here: axe would not reach into one on another origin.
# To preload a shadow root's styles, axe would add inline ones, which the pages' policy refuses.
OPTIONS = "{iframes: false, resultTypes: ['violations'], preload: {assets: ['media']}}"
RUN = f"axe.run({OPTIONS}).then((found) => found.violations)"


def violations(page):
    """One line for each element that breaks a rule. Give a frame to check that alone."""
    lines = []
    for frame in getattr(page, "frames", [page]):
        if not frame.evaluate("'axe' in window"):
            frame.evaluate(f"() => {{ {SOURCE}\n}}")
        lines += [
            f"{rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in frame.evaluate(RUN)
            for node in rule["nodes"]
        ]
    return lines
