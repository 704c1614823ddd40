"""Steps for worker processes, which can't import a test module."""

import os


def process_of(document):
    return document.text, os.getpid()


def die(document, spared):
    if os.getpid() != spared:
        os._exit(9)
