"""A schemathesis hook that replaces every generated URL by a loopback or unparsable one."""

import os
import zlib

import schemathesis

SITE = os.environ["LOOPBACK_SITE"]
SAFE = [f"{SITE}/", f"{SITE}/moved", f"{SITE}/gone", f"{SITE}/a.png", "not a url", "", "http://[", "ftp://127.0.0.1/"]


def safe(value):
    return SAFE[zlib.crc32(ascii(value).encode()) % len(SAFE)]


def allowed(urls, options):
    """A crawler check takes one URL, which the document can say only in words."""
    return urls[:1] if options.get("asCrawlers") in (True, "true") else urls


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.query and "url" in case.query:
        urls = case.query["url"]
        case.query["url"] = [safe(url) for url in allowed(urls, case.query)] if isinstance(urls, list) else safe(urls)
    if isinstance(case.body, dict) and isinstance(case.body.get("urls"), list):
        # The server fetches nothing for an entry that is not a string.
        urls = allowed(case.body["urls"], case.body)
        case.body["urls"] = [safe(url) if isinstance(url, str) else url for url in urls]
    elif isinstance(case.body, (str, bytes)):
        case.body = case.body[:0]
