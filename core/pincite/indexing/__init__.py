"""Take files in: searchable first, embedded second."""
