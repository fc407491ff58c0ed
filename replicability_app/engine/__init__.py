"""Settings, scenes, views and links, and `answer(kind, question)`. It knows no host."""
