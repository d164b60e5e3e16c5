"""The local web app. Its routes only parse a request, call the library and format the result."""
