"""This package's catalogue of messages."""

from eos_core import Catalogue

tr = Catalogue(__name__)
