"""The command line: one short module per command, which parses, calls and prints."""
