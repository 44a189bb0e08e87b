"""The usual way to filter a dataset: a loop over Protego, with a parser kept for each origin.

Arguments: a JSON object of each origin's body in base64, and a file of URLs.
It prints the seconds that the loop took, the URLs, and how many are disallowed.
"""
import base64
import json
import sys
import time
from urllib.parse import urlsplit

from protego import Protego

with open(sys.argv[1]) as file:
    parsers = {
        origin: Protego.parse(base64.b64decode(body).decode("utf-8-sig", "ignore"))
        for origin, body in json.load(file).items()
    }

urls = disallowed = 0
start = time.perf_counter()
with open(sys.argv[2], encoding="utf-8") as file:
    for line in file:
        url = line.rstrip("\n")
        parts = urlsplit(url)
        parser = parsers.get(f"{parts.scheme}://{parts.netloc}")
        urls += 1
        disallowed += parser is not None and not parser.can_fetch(url, "gptbot")
print(time.perf_counter() - start, urls, disallowed)
