"""The grid: many questions by many documents."""
