"""The textbook methods. Each module's `search(task)` reports its results to the Task."""
