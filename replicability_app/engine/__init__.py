"""Settings, scenes, pages and links, and `respond(page, request)`. It knows no host."""
