"""The HTML reports. They only read tables."""
