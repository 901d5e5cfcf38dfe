"""Numbers, amounts and dates, read from prose so that they compare by value."""
