from batak_site.settings import *  # noqa: F403

FEATURES.insert(0, "tests.toy.faulty")  # noqa: F405
