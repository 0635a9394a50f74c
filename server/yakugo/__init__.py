"""yakugo turns the Japanese words in English prose into the English that fits. See docs/python.md."""

import lazy_loader

from yakugo.version import VERSION

__version__ = VERSION
# `__init__.pyi` lists the API. Each part loads when it is first used, so that a short command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
