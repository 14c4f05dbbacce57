"""What the Numba kernels are built from: a safe cache, bit operations and vectors."""
