"""Answers JSON Lines of questions with a real library: python ask.py urllib|protego.

A question has agent and url, and body in base64 unless that is the last one's.
"""

import base64
import io
import json
import sys
import urllib.request
import urllib.robotparser


def read_urllib(body):
    # Its own reader decodes the body, and is handed it in place of a request.
    urllib.request.urlopen = lambda *_, **__: io.BytesIO(body)
    parser = urllib.robotparser.RobotFileParser("https://example.com/robots.txt")
    parser.read()
    return parser.can_fetch


def read_protego(body):
    from protego import Protego

    parser = Protego.parse(body.decode("utf-8-sig", "ignore"))  # as Scrapy decodes it
    return lambda agent, url: parser.can_fetch(url, agent)


read = {"urllib": read_urllib, "protego": read_protego}[sys.argv[1]]
for line in sys.stdin.buffer:
    question = json.loads(line)
    try:
        if "body" in question:
            can_fetch = None
            can_fetch = read(base64.b64decode(question["body"]))
        print("allow" if can_fetch(question["agent"], question["url"]) else "disallow")
    except ImportError:
        raise
    except Exception:
        print("error")
