# SPDX-License-Identifier: MIT
"""usage: links.py FOLDER [PAGE...]

Fails if a Markdown page links to a file that is not in FOLDER, or to a heading that the file
lacks. With no PAGE, it reads each one in FOLDER.
"""
import pathlib
import re
import sys


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """The headings as GitHub names them, with a number on each that repeats."""
    names = []
    for heading in re.findall(r"^#+ +(.*)", prose(page), flags=re.M):
        heading = re.sub(r"\]\([^)]*\)", "", heading)
        name = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{name}-{names.count(name)}" if name in names else name
        names.append(name)


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r"\]\(([^)\s]+)", text) + re.findall(r"^\[[^]]+\]: +(\S+)", text, flags=re.M)
    return [link for link in found if not re.match(r"[a-z]+:", link)]


def fault(folder, page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    if not target.exists() or not target.is_relative_to(folder):
        return "there is no such file"
    if anchor and (target.suffix != ".md" or anchor not in anchors(target)):
        return "there is no such heading"
    return None


def main():
    folder = pathlib.Path(sys.argv[1]).resolve()
    pages = [folder / name for name in sys.argv[2:]] or sorted(folder.rglob("*.md"))
    found = [(page, link, fault(folder, page, link)) for page in pages for link in links(page)]
    if not found:
        sys.exit(f"there are no links in {folder}")
    sys.exit("\n".join(f"{page}: {link}: {why}" for page, link, why in found if why) or 0)


main()
