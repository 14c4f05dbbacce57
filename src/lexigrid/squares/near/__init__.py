"""Find the missing words that would each complete a grid."""
