"""The release."""

VERSION = "0.6.0"
