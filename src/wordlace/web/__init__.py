"""The local web app. Its routes parse, call the library and present: they hold no rule."""
