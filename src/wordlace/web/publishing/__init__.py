"""Publishes boards and crosswords as files that play in a browser with no server."""
