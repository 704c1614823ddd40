"""Resolved documents from marked-up text, so that tests don't depend on a model's decisions.

"[Ada|1] left. [She|1@0.4] ran." joins two mentions with confidence 0.4, and "[Acme|2:organization]" gives a
type. Each mention is linked to the one before it in its entity.
"""

import re
from dataclasses import replace

from antecede.document import Document, Link, Mention
from antecede.english.naming import completed
from antecede.english.usage import usage
from antecede.resolvers.assembly import Decisions, assemble

_MARK = re.compile(r"\[|\|(\d+)(?::(\w+))?(?:@([\d.]+))?\]")


def plain(source):
    return _MARK.sub("", source)


def marked(source, id=None):
    text = plain(source)
    opened, mentions, links, types, latest, removed = [], [], [], {}, {}, 0
    for mark in _MARK.finditer(source):
        offset = mark.start() - removed
        removed += len(mark[0])
        if mark[0] == "[":
            opened.append(offset)
            continue
        mention = completed(Mention(opened.pop(), offset), text)
        if mention.kind == "name" and mention.text.lower() in usage().common_words:
            mention = replace(mention, kind="description")
        mentions.append(mention)
        if mark[1] in latest:
            links.append(Link(mention.span, latest[mark[1]], float(mark[3] or 1)))
        if mark[2]:
            types[mention.span] = mark[2]
        latest[mark[1]] = mention.span
    return assemble(Document(text, id), Decisions(mentions, links, types), 0.0)
