"""Speed and memory targets, each a ratio measured in one run. See docs/performance.md."""
