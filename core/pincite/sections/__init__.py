"""Key sections: found by heading, and given word for word."""
