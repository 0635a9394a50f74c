"""Time every feature through the editor protocol, the command line and Python."""
